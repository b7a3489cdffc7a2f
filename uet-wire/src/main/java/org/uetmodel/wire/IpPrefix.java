package org.uetmodel.wire;

/** The addresses that share the first {@code length} bits of {@code first}. */
public record IpPrefix(IpAddress first, int length) {
    public IpPrefix {
        if (length < 0 || length > 8 * first.length()) {
            throw new IllegalArgumentException(first + " cannot have a prefix of " + length + " bits");
        }
        int hostBits = 8 * first.length() - length;
        if ((first.high() & ones(hostBits - 64)) != 0 || (first.low() & ones(hostBits)) != 0) {
            throw new IllegalArgumentException(first + "/" + length + " has bits set after the prefix");
        }
    }

    /** Takes {@code 10.1.0.0/16}, or one address. */
    public static IpPrefix parse(String text) {
        int slash = text.indexOf('/');
        IpAddress first = IpAddress.parse(slash < 0 ? text : text.substring(0, slash));
        if (slash >= 0 && !text.substring(slash + 1).matches("\\d{1,3}")) {
            throw new IllegalArgumentException("'" + text + "' is not an IP prefix");
        }
        return new IpPrefix(first, slash < 0 ? 8 * first.length() : Integer.parseInt(text.substring(slash + 1)));
    }

    /** Every address of one family. */
    public static IpPrefix all(boolean v6) {
        return new IpPrefix(new IpAddress(v6, 0, 0), 0);
    }

    public IpAddress last() {
        int hostBits = 8 * first.length() - length;
        return new IpAddress(first.v6(), first.high() | ones(hostBits - 64), first.low() | ones(hostBits));
    }

    public boolean contains(IpAddress address) {
        int hostBits = 8 * first.length() - length;
        return address.v6() == first.v6()
                && (address.high() & ~ones(hostBits - 64)) == first.high()
                && (address.low() & ~ones(hostBits)) == first.low();
    }

    public boolean overlaps(IpPrefix other) {
        return contains(other.first) || other.contains(first);
    }

    @Override
    public String toString() {
        return first + "/" + length;
    }

    private static long ones(int count) {
        return count <= 0 ? 0 : -1L >>> (64 - Math.min(count, 64));
    }
}
