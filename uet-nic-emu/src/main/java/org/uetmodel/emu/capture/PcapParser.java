package org.uetmodel.emu.capture;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteOrder;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** The classic format: one file header, then a 16-byte header before each frame. */
final class PcapParser implements RecordParser {
    private static final int MICROSECOND_MAGIC = 0xA1B2_C3D4;
    private static final int NANOSECOND_MAGIC = 0xA1B2_3C4D;
    private static final int FILE_HEADER_LENGTH = 24;
    private static final int RECORD_HEADER_LENGTH = 16;

    private final ByteOrder order;
    private final int nanosPerTick;
    private final CaptureSettings settings;
    private @Nullable CaptureInterface link;

    private PcapParser(ByteOrder order, int magic, CaptureSettings settings) {
        this.order = order;
        this.settings = settings;
        nanosPerTick = magic == NANOSECOND_MAGIC ? 1 : 1000;
    }

    /** Takes the file's first four bytes, read as big-endian. Returns null if they are not pcap's. */
    static @Nullable PcapParser forMagic(int magic, CaptureSettings settings) {
        if (magic == MICROSECOND_MAGIC || magic == NANOSECOND_MAGIC) {
            return new PcapParser(BIG_ENDIAN, magic, settings);
        }
        int swapped = Integer.reverseBytes(magic);
        return swapped == MICROSECOND_MAGIC || swapped == NANOSECOND_MAGIC
                ? new PcapParser(LITTLE_ENDIAN, swapped, settings)
                : null;
    }

    @Override
    public long parse(Chunk chunk, int offset, int end) {
        int at = offset;
        if (link == null) {
            if (end - at < FILE_HEADER_LENGTH) {
                return at;
            }
            // The upper bits describe the FCS, which the IP length makes needless.
            link = new CaptureInterface(0, "", chunk.buffer.getInt(at + 20, order) & 0xFFFF, settings);
            at += FILE_HEADER_LENGTH;
        }
        UnsafeBuffer buffer = chunk.buffer;
        while (end - at >= RECORD_HEADER_LENGTH && !chunk.batch().isFull()) {
            int captured = RecordParser.checkFrameLength(at, buffer.getInt(at + 8, order));
            int frame = at + RECORD_HEADER_LENGTH;
            if (captured > end - frame) {
                break;
            }
            long nanos = Integer.toUnsignedLong(buffer.getInt(at, order)) * 1_000_000_000
                    + Integer.toUnsignedLong(buffer.getInt(at + 4, order)) * nanosPerTick;
            link.add(chunk, frame, captured, buffer.getInt(at + 12, order), nanos);
            at = frame + captured;
        }
        return at;
    }
}
