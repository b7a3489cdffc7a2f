package org.uetmodel.wire;

import static java.nio.ByteOrder.BIG_ENDIAN;

import java.util.Objects;
import org.agrona.MutableDirectBuffer;

/**
 * Writes the Ethernet frame around a UET packet: set the addresses, {@link #begin}, write the packet, then finish.
 * Settings last from frame to frame. Reusable, by one thread at a time.
 */
public final class FrameWriter {
    /** The most that the layers around a packet take: Ethernet, two tags, IPv6 and UDP. */
    public static final int MAX_ENVELOPE_LENGTH = 14 + 8 + Ip.V6_LENGTH + Ip.UDP_LENGTH;

    private static final int HOP_LIMIT = 64;
    private static final int DONT_FRAGMENT = 0x4000;

    private final Encapsulation encapsulation;
    private final UetCrc crc = new UetCrc();
    private long sourceMac;
    private long destinationMac;
    private IpAddress source = new IpAddress(false, 0, 0);
    private IpAddress destination = source;
    private int vlans;
    private int trafficClass;
    private int entropy;
    private boolean overUdp = true;
    private int ipOffset;

    public FrameWriter(Encapsulation encapsulation) {
        this.encapsulation = encapsulation;
    }

    /** Takes the {@link MacAddress#bits} of each. */
    public FrameWriter macs(long source, long destination) {
        sourceMac = source;
        destinationMac = destination;
        return this;
    }

    public FrameWriter addresses(IpAddress source, IpAddress destination) {
        if (source.v6() != destination.v6()) {
            throw new IllegalArgumentException(source + " cannot send to " + destination);
        }
        this.source = source;
        this.destination = destination;
        return this;
    }

    /** Takes the tags as {@link Envelope#vlans} gives them. */
    public FrameWriter vlans(int vlans) {
        this.vlans = vlans;
        return this;
    }

    public FrameWriter trafficClass(int dscp, int ecn) {
        trafficClass = (Objects.checkIndex(dscp, 64) << 2) | Objects.checkIndex(ecn, 4);
        return this;
    }

    public FrameWriter entropy(int entropy) {
        this.entropy = Objects.checkIndex(entropy, 1 << 16);
        return this;
    }

    /** The default; otherwise the packet goes directly over IP. */
    public FrameWriter overUdp(boolean overUdp) {
        this.overUdp = overUdp;
        return this;
    }

    /** Writes the link header, and returns the offset for the TSS or PDS header. */
    public int begin(MutableDirectBuffer buffer, int offset) {
        ipOffset = writeLinkHeader(buffer, offset, source.v6() ? Ip.ETHER_TYPE_V6 : Ip.ETHER_TYPE_V4);
        return transportOffset() + (overUdp ? Ip.UDP_LENGTH : Ip.ENTROPY_LENGTH);
    }

    /** Writes the MAC addresses, the tags and an EtherType, and returns the offset after them. */
    public int writeLinkHeader(MutableDirectBuffer buffer, int offset, int etherType) {
        MacAddress.write(buffer, offset, destinationMac);
        MacAddress.write(buffer, offset + MacAddress.LENGTH, sourceMac);
        int at = offset + 2 * MacAddress.LENGTH;
        at = writeTag(buffer, at, Ip.ETHER_TYPE_OUTER_VLAN, vlans >>> Ip.VLAN_ID_BITS);
        at = writeTag(buffer, at, Ip.ETHER_TYPE_VLAN, vlans & Ip.VLAN_ID_MASK);
        buffer.putShort(at, (short) etherType, BIG_ENDIAN);
        return at + 2;
    }

    /** Completes a frame whose packet ends at {@code end}, adds the CRC, and returns the new end. */
    public int finishWithCrc(MutableDirectBuffer buffer, int end) {
        finish(buffer, end + UetCrc.LENGTH);
        crc.append(buffer, ipOffset + (source.v6() ? Ip.V6_SOURCE_OFFSET : Ip.V4_SOURCE_OFFSET), end);
        return end + UetCrc.LENGTH;
    }

    /** Completes a frame whose packet, with any trailer, ends at {@code end}, and returns that. */
    public int finish(MutableDirectBuffer buffer, int end) {
        int transport = transportOffset();
        long length = (long) end - (source.v6() ? transport : ipOffset);
        if (length > 0xFFFF) {
            throw new IllegalArgumentException("an IP packet holds at most 65,535 bytes");
        }
        long protocol = overUdp ? Ip.UDP : encapsulation.ipProtocol();
        if (source.v6()) {
            buffer.putLong(
                    ipOffset,
                    (6L << 60) | ((long) trafficClass << 52) | (length << 16) | (protocol << 8) | HOP_LIMIT,
                    BIG_ENDIAN);
        } else {
            long first = (0x45L << 56) | ((long) trafficClass << 48) | (length << 32) | DONT_FRAGMENT;
            long middle = (HOP_LIMIT << 24) | (protocol << 16);
            int checksum = Ip.foldChecksum(Ip.sumOfHalves(first) + middle + source.low() + destination.low());
            buffer.putLong(ipOffset, first, BIG_ENDIAN);
            buffer.putInt(ipOffset + 8, (int) middle | (checksum ^ 0xFFFF), BIG_ENDIAN);
        }
        source.write(buffer, transport - 2 * source.length());
        destination.write(buffer, transport - source.length());
        buffer.putInt(transport, (entropy << 16) | (overUdp ? encapsulation.udpPort() : 0), BIG_ENDIAN);
        if (overUdp) {
            buffer.putInt(transport + 4, (end - transport) << 16, BIG_ENDIAN);
        }
        return end;
    }

    /** Of the frame that was begun last. */
    public int ipOffset() {
        return ipOffset;
    }

    private int transportOffset() {
        return ipOffset + (source.v6() ? Ip.V6_LENGTH : Ip.V4_LENGTH);
    }

    private static int writeTag(MutableDirectBuffer buffer, int at, int tpid, int vlan) {
        if (vlan == 0) {
            return at;
        }
        buffer.putInt(at, (tpid << 16) | vlan, BIG_ENDIAN);
        return at + 4;
    }
}
