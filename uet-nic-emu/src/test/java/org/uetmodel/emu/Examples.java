package org.uetmodel.emu;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.agrona.concurrent.UnsafeBuffer;
import org.uetmodel.emu.capture.PcapngWriter;
import org.uetmodel.emu.io.Output;
import org.uetmodel.wire.Encapsulation;
import org.uetmodel.wire.FrameWriter;
import org.uetmodel.wire.IpAddress;
import org.uetmodel.wire.MacAddress;
import org.uetmodel.wire.Opcode;
import org.uetmodel.wire.RequestBuilder;

/** Writes the captures that ship. Run its main method from the module's directory after changing one. */
public final class Examples {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final Output out = new Output("example", bytes);
    private final PcapngWriter capture = new PcapngWriter(out);
    private int frames;

    private Examples() {}

    public static void main(String[] arguments) throws IOException {
        Files.write(Path.of("examples/tenants.pcapng"), tenants());
    }

    public static byte[] tenants() {
        Examples story = new Examples();
        for (int round = 0; round < 5; round++) {
            story.send(100, request().relative(2, 0, 5));
            story.send(100, request().relative(3, 0, 4));
            story.send(100, request().relative(3, 0, 5));
            story.send(200, request().relative(2, 0, 5));
        }
        for (int round = 0; round < 3; round++) {
            story.send(100, request().absolute(2, 7, 1));
            story.send(100, request().absolute(3, 7, 1));
        }
        story.send(100, request().relative(2, 0, 5).opcode(Opcode.WRITE).memory(0x42, 0));
        story.send(100, request().relative(2, 0, 5).opcode(Opcode.WRITE).memory(0x42, 4090));
        story.send(100, request().relative(3, 0, 5).opcode(Opcode.WRITE).memory(0x42, 0));
        story.send(200, request().relative(3, 0, 4));
        story.send(100, request().relative(2, 0, 4));
        story.send(100, request().relative(9, 0, 5));
        story.out.flush();
        return story.bytes.toByteArray();
    }

    private static RequestBuilder request() {
        return new RequestBuilder().payload("hello, fabric!!!".getBytes(US_ASCII));
    }

    private void send(int vlan, RequestBuilder request) {
        IpAddress source = IpAddress.parse("10.0.0.1");
        IpAddress destination = IpAddress.parse("10.0.0.2");
        FrameWriter writer = new FrameWriter(Encapsulation.DEFAULT)
                .addresses(source, destination)
                .vlans(vlan)
                .entropy(0xC000 + frames)
                .macs(
                        MacAddress.derivedFrom(source).bits(),
                        MacAddress.derivedFrom(destination).bits());
        byte[] frame = request.psn(1000 + frames).toFrame(writer);
        capture.write(1, 1_798_761_600_000_000_000L + 1000L * frames++, new UnsafeBuffer(frame), 0, frame.length);
    }
}
