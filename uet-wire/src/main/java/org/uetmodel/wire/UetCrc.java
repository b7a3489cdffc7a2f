package org.uetmodel.wire;

import static java.nio.ByteOrder.BIG_ENDIAN;

import java.util.zip.CRC32C;
import org.agrona.MutableDirectBuffer;

/**
 * The trailer of a clear packet: CRC-32C, big-endian, from the IP source address to the end of the payload, with the UDP
 * checksum taken as zero. One thread uses an instance at a time.
 */
public final class UetCrc {
    public static final int LENGTH = 4;

    private static final byte[] NO_CHECKSUM = new byte[2];

    private final CRC32C crc = new CRC32C();

    /** Checks a packet that lies wholly in the array. */
    public boolean matches(byte[] bytes, Envelope envelope) {
        int trailer = envelope.ipEnd() - LENGTH;
        int uet = envelope.uetOffset();
        if (trailer < uet) {
            return false;
        }
        CRC32C sum = crc;
        sum.reset();
        int from = envelope.sourceOffset();
        if (envelope.hasUdpChecksum()) {
            sum.update(bytes, from, uet - NO_CHECKSUM.length - from);
            sum.update(NO_CHECKSUM);
            from = uet;
        }
        sum.update(bytes, from, trailer - from);
        return (int) sum.getValue() == Bytes.getInt(bytes, envelope.ipEnd() - LENGTH);
    }

    /** Writes the trailer of a packet whose UDP checksum is zero. */
    void append(MutableDirectBuffer buffer, int sourceOffset, int trailer) {
        crc.reset();
        crc.update(Bytes.of(buffer), sourceOffset, trailer - sourceOffset);
        buffer.putInt(trailer, (int) crc.getValue(), BIG_ENDIAN);
    }
}
