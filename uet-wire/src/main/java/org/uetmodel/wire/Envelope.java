package org.uetmodel.wire;

/**
 * The layers around a UET packet: link header, VLAN tags, IP, and UDP or the entropy header. Parsing copies their values
 * out, a word at a time, and reads nothing at or after the end of the frame. Reusable, by one thread at a time.
 */
public class Envelope {
    /** How far a frame could be parsed. */
    public enum Outcome {
        /** It is marked as UET. Every accessor is valid. */
        UET,
        /** It is IP, but not marked as UET. The accessors of the IP header are valid. */
        OTHER_IP,
        OTHER,
        /** The bytes end before it is clear whether the frame is UET. */
        SHORT
    }

    private static final int MORE_FRAGMENTS = 0x2000;
    private static final int FRAGMENT_OFFSET = 0x1FFF;
    /** Version 4, with no options. */
    private static final int PLAIN_V4 = 0x45;

    private static final int PORTS_LENGTH = 4;

    private final int udpPort;
    private final int ipProtocol;
    private int vlans;
    private int ipOffset;
    private int transportOffset;
    private int sourceOffset;
    private int uetOffset;
    private int ipEnd;
    private int protocol;
    /** The IP header's first four bytes. */
    private int versionWord;

    private boolean plainIp;
    private long sourceHigh;
    private long sourceLow;
    private long destinationHigh;
    private long destinationLow;
    /** The source and the destination port. Here and in the next, missing bytes are zero. */
    private int ports;
    /** The UDP length and checksum; zero without UDP. */
    private int udpWord;

    public Envelope(Encapsulation encapsulation) {
        udpPort = encapsulation.udpPort();
        ipProtocol = encapsulation.ipProtocol();
    }

    /** Packs two VLAN IDs, with 0 for no tag, as {@link #vlans} does. */
    public static int vlans(int outerVlan, int vlan) {
        return (outerVlan << Ip.VLAN_ID_BITS) | vlan;
    }

    /** @param restoredVlan an outermost tag that the frame has lost, or 0 */
    public final Outcome parse(byte[] bytes, int offset, int end, LinkType link, int restoredVlan) {
        int at = offset + link.length();
        if (link == LinkType.OTHER) {
            return Outcome.OTHER;
        }
        if (at >= end) {
            return at == end && link != LinkType.RAW_IP && !leadsToIp(etherType(bytes, offset, link))
                    ? Outcome.OTHER
                    : Outcome.SHORT;
        }
        int etherType = etherType(bytes, offset, link);
        int tags = restoredVlan;
        for (int count = Integer.signum(restoredVlan);
                etherType != Ip.ETHER_TYPE_V4 && isVlan(etherType);
                count++, at += 4) {
            if (count == 2) {
                return Outcome.OTHER;
            }
            if (end - at < 4) {
                return Outcome.SHORT;
            }
            int tag = Bytes.getInt(bytes, at);
            int vlan = (tag >>> 16) & Ip.VLAN_ID_MASK;
            tags = vlan == 0 ? tags : vlans(tags, vlan);
            etherType = tag & 0xFFFF;
        }
        vlans = tags;
        ipOffset = at;
        if (etherType == Ip.ETHER_TYPE_V4) {
            return parseV4(bytes, at, end);
        }
        return etherType == Ip.ETHER_TYPE_V6 ? parseV6(bytes, at, end) : Outcome.OTHER;
    }

    private static int etherType(byte[] bytes, int offset, LinkType link) {
        if (link == LinkType.RAW_IP) {
            return (bytes[offset] & 0xF0) == 0x60 ? Ip.ETHER_TYPE_V6 : Ip.ETHER_TYPE_V4;
        }
        // All reads are of one width, so that the JIT merges their bounds checks.
        return link == LinkType.LINUX_SLL2
                ? Bytes.getInt(bytes, offset) >>> 16
                : Bytes.getInt(bytes, offset + link.length() - 4) & 0xFFFF;
    }

    private static boolean isVlan(int etherType) {
        return etherType == Ip.ETHER_TYPE_VLAN || etherType == Ip.ETHER_TYPE_OUTER_VLAN;
    }

    private static boolean leadsToIp(int etherType) {
        return isVlan(etherType) || etherType == Ip.ETHER_TYPE_V4 || etherType == Ip.ETHER_TYPE_V6;
    }

    private Outcome parseV4(byte[] bytes, int at, int end) {
        if (end - at < Ip.V4_LENGTH) {
            return Outcome.SHORT;
        }
        sourceOffset = at + Ip.V4_SOURCE_OFFSET;
        sourceHigh = 0;
        destinationHigh = 0;
        destinationLow = Integer.toUnsignedLong(Bytes.getInt(bytes, at + 16));
        sourceLow = Integer.toUnsignedLong(Bytes.getInt(bytes, at + Ip.V4_SOURCE_OFFSET));
        long sum = sourceLow + destinationLow;
        int protocolWord = Bytes.getInt(bytes, at + 8);
        protocol = (protocolWord >>> 16) & 0xFF;
        sum += Integer.toUnsignedLong(protocolWord);
        int first = Bytes.getInt(bytes, at);
        versionWord = first;
        ipEnd = at + (first & 0xFFFF);
        sum += Integer.toUnsignedLong(first);
        int fragmentWord = Bytes.getInt(bytes, at + 4);
        plainIp = Ip.checksumHolds(sum + Integer.toUnsignedLong(fragmentWord));
        if (first >>> 24 == PLAIN_V4 && (fragmentWord & (MORE_FRAGMENTS | FRAGMENT_OFFSET)) == 0) {
            return parseTransport(bytes, at + Ip.V4_LENGTH, end);
        }
        plainIp = false;
        int headerLength = (first >>> 22) & 0x3C;
        return first >>> 28 != 4 || headerLength < Ip.V4_LENGTH || (fragmentWord & FRAGMENT_OFFSET) != 0
                ? Outcome.OTHER
                : parseTransport(bytes, at + headerLength, end);
    }

    private Outcome parseV6(byte[] bytes, int at, int end) {
        if (end - at < Ip.V6_LENGTH) {
            return Outcome.SHORT;
        }
        long first = Bytes.getLong(bytes, at);
        if (first >>> 60 != 6) {
            return Outcome.OTHER;
        }
        versionWord = (int) (first >>> 32);
        sourceOffset = at + Ip.V6_SOURCE_OFFSET;
        plainIp = true;
        ipEnd = at + Ip.V6_LENGTH + ((int) first >>> 16);
        sourceHigh = Bytes.getLong(bytes, at + 8);
        sourceLow = Bytes.getLong(bytes, at + 16);
        destinationHigh = Bytes.getLong(bytes, at + 24);
        destinationLow = Bytes.getLong(bytes, at + 32);
        protocol = (int) (first >>> 8) & 0xFF;
        return parseTransport(bytes, at + Ip.V6_LENGTH, end);
    }

    private Outcome parseTransport(byte[] bytes, int at, int end) {
        transportOffset = at;
        if (protocol != Ip.UDP) {
            uetOffset = at + Ip.ENTROPY_LENGTH;
            ports = wordBefore(end, bytes, at);
            udpWord = 0;
            return protocol == ipProtocol ? Outcome.UET : Outcome.OTHER_IP;
        }
        uetOffset = at + Ip.UDP_LENGTH;
        if (uetOffset <= end) {
            udpWord = Bytes.getInt(bytes, at + PORTS_LENGTH);
            ports = Bytes.getInt(bytes, at);
        } else {
            udpWord = wordBefore(end, bytes, at + PORTS_LENGTH);
            ports = wordBefore(end, bytes, at);
            if (end - at < PORTS_LENGTH) {
                return Outcome.SHORT;
            }
        }
        return destinationPort() == udpPort ? Outcome.UET : Outcome.OTHER_IP;
    }

    /** Reads four bytes, with zero for those at or after the end. */
    private static int wordBefore(int end, byte[] bytes, int at) {
        if (end - at >= Integer.BYTES) {
            return Bytes.getInt(bytes, at);
        }
        int word = 0;
        for (int i = 0; i < end - at; i++) {
            word |= (bytes[at + i] & 0xFF) << (24 - 8 * i);
        }
        return word;
    }

    /** The inner VLAN ID in the low 12 bits and the outer above it. A tag with ID 0 counts as none. */
    public final int vlans() {
        return vlans;
    }

    public final boolean v6() {
        return versionWord >>> 28 == 6;
    }

    /** False for an IPv4 header with options or a wrong checksum, and for a first fragment. */
    public final boolean isPlainIp() {
        return plainIp;
    }

    public final int dscp() {
        return trafficClass() >>> 2;
    }

    public final int ecn() {
        return trafficClass() & 3;
    }

    private int trafficClass() {
        return (versionWord >>> (v6() ? 20 : 16)) & 0xFF;
    }

    public final int protocol() {
        return protocol;
    }

    public final boolean overUdp() {
        return protocol == Ip.UDP;
    }

    public final long sourceHigh() {
        return sourceHigh;
    }

    public final long sourceLow() {
        return sourceLow;
    }

    public final long destinationHigh() {
        return destinationHigh;
    }

    public final long destinationLow() {
        return destinationLow;
    }

    public final IpAddress source() {
        return new IpAddress(v6(), sourceHigh, sourceLow);
    }

    public final IpAddress destination() {
        return new IpAddress(v6(), destinationHigh, destinationLow);
    }

    /** The UDP source port, or the value of the entropy header. */
    public final int entropy() {
        return ports >>> 16;
    }

    public final int destinationPort() {
        return ports & 0xFFFF;
    }

    public final int udpLength() {
        return udpWord >>> 16;
    }

    /** Whether there is a UDP checksum, which the CRC and the ICV must take as zero. */
    public final boolean hasUdpChecksum() {
        return (udpWord & 0xFFFF) != 0;
    }

    public final int ipOffset() {
        return ipOffset;
    }

    /** The first byte that the CRC and the ICV cover. */
    public final int sourceOffset() {
        return sourceOffset;
    }

    /** Where the UDP or entropy header starts. */
    public final int transportOffset() {
        return transportOffset;
    }

    /** Where the TSS or PDS header starts. */
    public final int uetOffset() {
        return uetOffset;
    }

    /** Where the IP header says that the packet ends. That may be past the frame. */
    public final int ipEnd() {
        return ipEnd;
    }
}
