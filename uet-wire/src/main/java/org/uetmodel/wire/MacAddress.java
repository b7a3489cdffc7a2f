package org.uetmodel.wire;

import static java.nio.ByteOrder.BIG_ENDIAN;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/** An Ethernet address, in the low 48 bits. */
public record MacAddress(long bits) {
    public static final int LENGTH = 6;
    public static final MacAddress BROADCAST = new MacAddress(0xFFFF_FFFF_FFFFL);

    public MacAddress {
        if (bits >>> 48 != 0) {
            throw new IllegalArgumentException("a MAC address has 48 bits");
        }
    }

    public static MacAddress parse(String text) {
        if (!text.matches("\\p{XDigit}{2}([:-]\\p{XDigit}{2}){5}")) {
            throw new IllegalArgumentException("'" + text + "' is not a MAC address");
        }
        return new MacAddress(Long.parseLong(text.replaceAll("[:-]", ""), 16));
    }

    /** A locally administered address that follows from an IP address. */
    public static MacAddress derivedFrom(IpAddress address) {
        return new MacAddress(0x0200_0000_0000L | (address.low() & 0xFFFF_FFFFL));
    }

    /** Reads the bits of an address, without allocating. */
    public static long read(DirectBuffer buffer, int offset) {
        return ((buffer.getShort(offset, BIG_ENDIAN) & 0xFFFFL) << 32)
                | Integer.toUnsignedLong(buffer.getInt(offset + 2, BIG_ENDIAN));
    }

    public static void write(MutableDirectBuffer buffer, int offset, long bits) {
        buffer.putShort(offset, (short) (bits >>> 32), BIG_ENDIAN);
        buffer.putInt(offset + 2, (int) bits, BIG_ENDIAN);
    }

    @Override
    public String toString() {
        return HexFormat.ofDelimiter(":")
                .formatHex(ByteBuffer.allocate(8).putLong(bits).array(), 2, 8);
    }
}
