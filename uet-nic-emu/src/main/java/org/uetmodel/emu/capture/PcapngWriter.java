package org.uetmodel.emu.capture;

import java.util.ArrayList;
import java.util.List;
import org.agrona.BitUtil;
import org.agrona.DirectBuffer;
import org.uetmodel.core.steering.Arrival;
import org.uetmodel.core.steering.FrameBatch;
import org.uetmodel.emu.io.Output;
import org.uetmodel.wire.LinkType;

/** Writes pcapng with nanosecond times. Port N is interface N - 1, so the file replays on the same ports. */
public final class PcapngWriter {
    private static final int OPTION_COMMENT = 1;
    private static final byte[] NO_COMMENT = {};
    /** Link type numbers by {@link LinkType}; the last is the first of those for private use. */
    private static final int[] LINK_TYPE_NUMBERS = {1, 113, 276, 101, 147};

    private final Output out;
    private final List<LinkType> interfaces = new ArrayList<>();
    /** The port and link type of the last frame, which nearly every frame repeats. */
    private int lastPort = -1;

    private LinkType lastLinkType = LinkType.OTHER;

    public PcapngWriter(Output out) {
        this.out = out;
        startSection();
    }

    /** Writes a whole Ethernet frame. */
    public void write(int port, long timestampNanos, DirectBuffer buffer, int offset, int length) {
        write(describe(port, LinkType.ETHERNET), timestampNanos, buffer, offset, length, length, NO_COMMENT);
    }

    public void write(FrameBatch batch, int frame) {
        write(batch, frame, NO_COMMENT);
    }

    public void write(FrameBatch batch, int frame, byte[] comment) {
        int arrival = batch.arrival(frame);
        write(
                describe(Arrival.port(arrival), Arrival.linkType(arrival)),
                batch.timestampNanos(frame),
                batch.buffer(),
                batch.offset(frame),
                batch.capturedLength(frame),
                batch.wireLength(frame),
                comment);
    }

    private void write(
            int interfaceId, long nanos, DirectBuffer buffer, int offset, int length, int wireLength, byte[] comment) {
        int commentLength = Math.min(comment.length, 0xFFFF);
        int blockLength =
                32 + BitUtil.align(length, 4) + (commentLength == 0 ? 0 : 8 + BitUtil.align(commentLength, 4));
        out.littleEndian(PcapngParser.ENHANCED_PACKET, blockLength);
        out.littleEndian(interfaceId, (int) (nanos >>> 32));
        out.littleEndian((int) nanos, length);
        out.littleEndian(wireLength);
        out.write(buffer, offset, length);
        out.padToWord(length);
        if (commentLength > 0) {
            out.littleEndian((commentLength << 16) | OPTION_COMMENT);
            out.write(comment, 0, commentLength);
            out.padToWord(commentLength);
            out.littleEndian(0);
        }
        out.littleEndian(blockLength);
    }

    /** Returns the port's interface. A section fixes each interface's link type, so another type takes a new section. */
    private int describe(int port, LinkType linkType) {
        int id = Math.max(0, port - 1);
        if (port == lastPort && linkType == lastLinkType) {
            return id;
        }
        lastPort = port;
        lastLinkType = linkType;
        if (id < interfaces.size() && interfaces.get(id) != linkType) {
            startSection();
        }
        while (interfaces.size() <= id) {
            interfaces.add(linkType);
            words(
                    PcapngParser.INTERFACE_DESCRIPTION,
                    32,
                    LINK_TYPE_NUMBERS[linkType.ordinal()],
                    Chunk.MAX_FRAME_LENGTH,
                    (1 << 16) | PcapngParser.OPTION_RESOLUTION,
                    9,
                    0,
                    32);
        }
        return id;
    }

    private void startSection() {
        interfaces.clear();
        words(PcapngParser.SECTION_HEADER, 28, PcapngParser.BYTE_ORDER_MAGIC, 1, -1, -1, 28);
    }

    private void words(int... words) {
        for (int word : words) {
            out.littleEndian(word);
        }
    }
}
