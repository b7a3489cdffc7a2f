package org.uetmodel.emu;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.uetmodel.wire.Encapsulation;
import org.uetmodel.wire.FrameWriter;
import org.uetmodel.wire.IpAddress;
import org.uetmodel.wire.RequestBuilder;

/** Makes small captures for tests. */
public final class Captures {
    private Captures() {}

    public static FrameWriter writer(int vlan) {
        return new FrameWriter(Encapsulation.DEFAULT)
                .vlans(vlan)
                .addresses(IpAddress.parse("10.0.0.1"), IpAddress.parse("10.0.0.2"));
    }

    /** A send that the example's job train takes. */
    public static byte[] train() {
        return new RequestBuilder().relative(2, 0, 5).toFrame(writer(100));
    }

    /** Classic pcap, with frame N at N seconds. */
    public static Path pcap(Path file, int linkType, List<byte[]> frames) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(24
                        + frames.stream().mapToInt(frame -> 16 + frame.length).sum())
                .order(LITTLE_ENDIAN);
        bytes.putInt(0xA1B2C3D4).putInt(0x0004_0002).putLong(0).putInt(65535).putInt(linkType);
        int second = 0;
        for (byte[] frame : frames) {
            bytes.putInt(++second)
                    .putInt(0)
                    .putInt(frame.length)
                    .putInt(frame.length)
                    .put(frame);
        }
        return Files.write(file, bytes.array());
    }

    public static Path pcap(Path file, RequestBuilder... requests) throws IOException {
        return pcap(
                file,
                1,
                Stream.of(requests).map(request -> request.toFrame(writer(0))).toList());
    }

    public static byte[] join(byte[]... parts) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        Stream.of(parts).forEach(all::writeBytes);
        return all.toByteArray();
    }
}
