package org.uetmodel.wire;

/** The layout of the layers below UET. */
public final class Ip {
    public static final int ETHER_TYPE_V4 = 0x0800;
    public static final int ETHER_TYPE_V6 = 0x86DD;
    public static final int ETHER_TYPE_VLAN = 0x8100;
    public static final int ETHER_TYPE_OUTER_VLAN = 0x88A8;
    public static final int VLAN_ID_BITS = 12;
    public static final int VLAN_ID_MASK = 0xFFF;
    public static final int V4_LENGTH = 20;
    public static final int V6_LENGTH = 40;
    public static final int UDP = 17;
    public static final int UDP_LENGTH = 8;
    public static final int ENTROPY_LENGTH = 4;
    public static final int ECN_CONGESTED = 3;

    static final int V4_SOURCE_OFFSET = 12;
    static final int V6_SOURCE_OFFSET = 8;

    /** Of 0xFFFF, modulo 2^64. Multiplying by it takes the multiples of 0xFFFF, and only those, below 2^48. */
    private static final long INVERSE_OF_ALL_ONES = -0x0001_0001_0001_0001L;

    private Ip() {}

    /** Folds a sum of 16-bit or 32-bit words into the one's complement sum of the Internet checksum. */
    public static int foldChecksum(long sum) {
        long folded = (sum & 0xFFFF_FFFFL) + (sum >>> 32);
        folded = (folded & 0xFFFF) + (folded >>> 16);
        folded = (folded & 0xFFFF) + (folded >>> 16);
        return (int) ((folded & 0xFFFF) + (folded >>> 16));
    }

    /** Whether a sum of words that are not all zero folds to all ones, which is so if 0xFFFF divides it. */
    static boolean checksumHolds(long sum) {
        return (sum * INVERSE_OF_ALL_ONES) >>> 48 == 0;
    }

    static long sumOfHalves(long word) {
        return (word >>> 32) + (word & 0xFFFF_FFFFL);
    }
}
