package org.uetmodel.wire;

import static java.nio.ByteOrder.BIG_ENDIAN;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The trailer of a clear packet: CRC-32C, big-endian, from the IP source address to the end of the payload, with the UDP
 * checksum taken as zero. One thread uses an instance at a time; it allocates only when it meets another direct buffer.
 */
public final class UetCrc {
    public static final int LENGTH = 4;

    private static final byte[] NO_CHECKSUM = new byte[2];

    private final CRC32C crc = new CRC32C();
    private @Nullable ByteBuffer shared;
    /** Our own position and limit in {@link #shared}, which other threads may be reading. */
    private ByteBuffer cursor = ByteBuffer.allocate(0);

    private byte[] copy = new byte[0];

    /** Checks a packet that lies wholly in the buffer. */
    public boolean matches(DirectBuffer buffer, Envelope envelope) {
        int trailer = envelope.ipEnd() - LENGTH;
        int uet = envelope.uetOffset();
        if (trailer < uet) {
            return false;
        }
        crc.reset();
        int from = envelope.sourceOffset();
        if (envelope.hasUdpChecksum()) {
            update(buffer, from, uet - NO_CHECKSUM.length);
            crc.update(NO_CHECKSUM);
            from = uet;
        }
        update(buffer, from, trailer);
        return (int) crc.getValue() == buffer.getInt(trailer, BIG_ENDIAN);
    }

    /** Writes the trailer of a packet whose UDP checksum is zero. */
    void append(MutableDirectBuffer buffer, int sourceOffset, int trailer) {
        crc.reset();
        update(buffer, sourceOffset, trailer);
        buffer.putInt(trailer, (int) crc.getValue(), BIG_ENDIAN);
    }

    @SuppressWarnings("ReferenceEquality") // The same buffer, not one with the same bytes.
    private void update(DirectBuffer buffer, int from, int to) {
        buffer.boundsCheck(from, to - from);
        byte[] array = buffer.byteArray();
        ByteBuffer direct = buffer.byteBuffer();
        if (array != null) {
            crc.update(array, buffer.wrapAdjustment() + from, to - from);
        } else if (direct != null) {
            if (direct != shared) {
                shared = direct;
                cursor = direct.duplicate();
            }
            int base = buffer.wrapAdjustment();
            crc.update(cursor.limit(base + to).position(base + from));
        } else {
            // Bare memory, which CRC32C cannot address.
            copy = copy.length < to - from ? new byte[2 * (to - from)] : copy;
            buffer.getBytes(from, copy, 0, to - from);
            crc.update(copy, 0, to - from);
        }
    }
}
