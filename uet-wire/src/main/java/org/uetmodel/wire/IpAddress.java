package org.uetmodel.wire;

import static java.nio.ByteOrder.BIG_ENDIAN;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.regex.Pattern;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/** An IPv6 address in two halves, or an IPv4 address in the low 32 bits of {@code low}. */
public record IpAddress(boolean v6, long high, long low) {
    private static final Pattern IPV4 = Pattern.compile("((25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)(\\.(?!$)|$)){4}");
    private static final Pattern IPV6 = Pattern.compile("[0-9a-fA-F]*:[0-9a-fA-F:.]+");
    private static final long IPV4_MAPPED = 0xFFFF_0000_0000L;

    public IpAddress {
        if (!v6 && (high != 0 || low >>> 32 != 0)) {
            throw new IllegalArgumentException("an IPv4 address has 32 bits");
        }
    }

    /** Takes a literal in any spelling. Never looks up a name. */
    public static IpAddress parse(String text) {
        boolean v6 = IPV6.matcher(text).matches();
        String problem = "'" + text + "' is not an IP address";
        if (!v6 && !IPV4.matcher(text).matches()) {
            throw new IllegalArgumentException(problem);
        }
        try {
            ByteBuffer bytes = ByteBuffer.wrap(
                    InetAddress.getByName(v6 ? "[" + text + "]" : text).getAddress());
            return bytes.capacity() == 16
                    ? new IpAddress(true, bytes.getLong(), bytes.getLong())
                    : new IpAddress(v6, 0, Integer.toUnsignedLong(bytes.getInt()) | (v6 ? IPV4_MAPPED : 0));
        } catch (UnknownHostException e) {
            throw new IllegalArgumentException(problem, e);
        }
    }

    public static IpAddress read(boolean v6, DirectBuffer buffer, int offset) {
        return v6
                ? new IpAddress(true, buffer.getLong(offset, BIG_ENDIAN), buffer.getLong(offset + 8, BIG_ENDIAN))
                : new IpAddress(false, 0, Integer.toUnsignedLong(buffer.getInt(offset, BIG_ENDIAN)));
    }

    /** In bytes. */
    public int length() {
        return v6 ? 16 : 4;
    }

    public void write(MutableDirectBuffer buffer, int offset) {
        if (v6) {
            buffer.putLong(offset, high, BIG_ENDIAN);
            buffer.putLong(offset + 8, low, BIG_ENDIAN);
        } else {
            buffer.putInt(offset, (int) low, BIG_ENDIAN);
        }
    }

    /** Dotted decimal, or the short form of RFC 5952. */
    @Override
    public String toString() {
        if (!v6) {
            return (low >>> 24) + "." + ((low >>> 16) & 0xFF) + "." + ((low >>> 8) & 0xFF) + "." + (low & 0xFF);
        }
        StringBuilder groups = new StringBuilder(":");
        for (int group = 0; group < 8; group++) {
            groups.append(Long.toHexString(((group < 4 ? high : low) >>> (48 - 16 * (group % 4))) & 0xFFFF))
                    .append(':');
        }
        for (int zeros = 8; zeros >= 2; zeros--) {
            int at = groups.indexOf(":" + "0:".repeat(zeros));
            if (at >= 0) {
                int after = at + 2 * zeros + 1;
                return groups.substring(Math.min(1, at), at) + "::"
                        + groups.substring(after, Math.max(after, groups.length() - 1));
            }
        }
        return groups.substring(1, groups.length() - 1);
    }
}
