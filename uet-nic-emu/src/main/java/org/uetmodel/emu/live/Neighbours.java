package org.uetmodel.emu.live;

import static java.nio.ByteOrder.BIG_ENDIAN;

import java.util.List;
import java.util.function.BiConsumer;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.uetmodel.core.path.Peer;
import org.uetmodel.core.steering.Arrival;
import org.uetmodel.core.steering.FrameBatch;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.core.transport.FrameSink;
import org.uetmodel.wire.Encapsulation;
import org.uetmodel.wire.Envelope;
import org.uetmodel.wire.FrameWriter;
import org.uetmodel.wire.Ip;
import org.uetmodel.wire.IpAddress;
import org.uetmodel.wire.MacAddress;

/** ARP and IPv6 neighbour discovery: it answers for the FEPs, and asks for peers. */
final class Neighbours {
    private static final int ETHER_TYPE_ARP = 0x0806;
    /** Ethernet, IPv4, and the lengths of their addresses. */
    private static final long ARP_HEADER = 0x0001_0800_0604_0000L;

    private static final int ARP_REQUEST = 1;
    private static final int ARP_REPLY = 2;
    private static final int ARP_LENGTH = 28;
    private static final int ICMPV6 = 58;
    private static final int SOLICITATION = 135;
    private static final int ADVERTISEMENT = 136;
    private static final int SOLICITED_AND_OVERRIDE = 0x6000_0000;
    private static final int DISCOVERY_LENGTH = 32;

    private final List<Fep> feps;
    private final FrameSink sink;
    private final BiConsumer<Peer, MacAddress> onAnswer;
    private final Envelope envelope = new Envelope(Encapsulation.DEFAULT);
    private final FrameWriter writer = new FrameWriter(Encapsulation.DEFAULT);
    private final UnsafeBuffer out = new UnsafeBuffer(new byte[128]);

    Neighbours(List<Fep> feps, FrameSink sink, BiConsumer<Peer, MacAddress> onAnswer) {
        this.feps = feps;
        this.sink = sink;
        this.onAnswer = onAnswer;
    }

    /** Looks at a whole Ethernet frame that is not UET. */
    void handle(FrameBatch batch, int frame) {
        DirectBuffer in = batch.buffer();
        Envelope.Outcome outcome = batch.parse(frame, envelope);
        int at = envelope.ipOffset();
        int room = batch.capturedEnd(frame) - at;
        int port = Arrival.port(batch.arrival(frame));
        if (outcome == Envelope.Outcome.OTHER
                && at >= batch.offset(frame) + 2
                && room >= ARP_LENGTH
                && in.getShort(at - 2, BIG_ENDIAN) == ETHER_TYPE_ARP
                && (in.getLong(at, BIG_ENDIAN) & ~0xFFFFL) == ARP_HEADER) {
            receive(
                    port,
                    in.getShort(at + 6, BIG_ENDIAN) == ARP_REQUEST,
                    IpAddress.read(false, in, at + 24),
                    IpAddress.read(false, in, at + 14),
                    MacAddress.read(in, at + 8));
        } else if (outcome == Envelope.Outcome.OTHER_IP
                && envelope.v6()
                && envelope.protocol() == ICMPV6
                && room >= Ip.V6_LENGTH + 24
                && in.getByte(at + 7) == (byte) 255) {
            int type = in.getByte(at + Ip.V6_LENGTH) & 0xFF;
            IpAddress target = IpAddress.read(true, in, at + Ip.V6_LENGTH + 8);
            long mac = MacAddress.read(in, batch.offset(frame) + MacAddress.LENGTH);
            if (type == SOLICITATION) {
                receive(port, true, target, envelope.source(), mac);
            } else if (type == ADVERTISEMENT) {
                receive(port, false, envelope.destination(), target, mac);
            }
        }
    }

    void ask(Peer peer) {
        IpAddress target = peer.address();
        if (target.v6()) {
            long suffix = target.low() & 0xFF_FFFF;
            sendDiscovery(
                    peer.fep(),
                    0x3333_FF00_0000L | suffix,
                    new IpAddress(true, 0xFF02L << 48, 0x1_FF00_0000L | suffix),
                    SOLICITATION,
                    target);
        } else {
            sendArp(peer.fep(), MacAddress.BROADCAST.bits(), ARP_REQUEST, target);
        }
    }

    private void receive(int port, boolean question, IpAddress ours, IpAddress theirs, long theirMac) {
        for (Fep fep : feps) {
            if (fep.port() != port
                    || fep.vlans() != envelope.vlans()
                    || !fep.ip().equals(ours)) {
                continue;
            }
            if (!question) {
                onAnswer.accept(new Peer(fep, theirs), new MacAddress(theirMac));
            } else if (!ours.v6()) {
                sendArp(fep, theirMac, ARP_REPLY, theirs);
            } else if ((theirs.high() | theirs.low()) != 0) {
                sendDiscovery(fep, theirMac, theirs, ADVERTISEMENT, ours);
            }
        }
    }

    private void sendArp(Fep fep, long toMac, int operation, IpAddress to) {
        int at = begin(fep, toMac, ETHER_TYPE_ARP);
        out.putLong(at, ARP_HEADER | operation, BIG_ENDIAN);
        MacAddress.write(out, at + 8, fep.mac().bits());
        fep.ip().write(out, at + 14);
        MacAddress.write(out, at + 18, operation == ARP_REPLY ? toMac : 0);
        to.write(out, at + 24);
        sink.send(fep.port(), out.byteArray(), at + ARP_LENGTH);
    }

    private void sendDiscovery(Fep fep, long toMac, IpAddress to, int type, IpAddress target) {
        int ip = begin(fep, toMac, Ip.ETHER_TYPE_V6);
        int at = ip + Ip.V6_LENGTH;
        out.putLong(ip, (6L << 60) | (DISCOVERY_LENGTH << 16) | (ICMPV6 << 8) | 255, BIG_ENDIAN);
        fep.ip().write(out, ip + 8);
        to.write(out, ip + 24);
        out.putInt(at, type << 24, BIG_ENDIAN);
        out.putInt(at + 4, type == ADVERTISEMENT ? SOLICITED_AND_OVERRIDE : 0, BIG_ENDIAN);
        target.write(out, at + 8);
        // The option that gives our link address, as the source's or as the target's.
        out.putLong(
                at + 24,
                ((type == ADVERTISEMENT ? 0x0201L : 0x0101L) << 48) | fep.mac().bits(),
                BIG_ENDIAN);
        long sum = DISCOVERY_LENGTH + ICMPV6;
        for (int word = ip + 8; word < at + DISCOVERY_LENGTH; word += 2) {
            sum += out.getChar(word, BIG_ENDIAN);
        }
        out.putShort(at + 2, (short) ~Ip.foldChecksum(sum), BIG_ENDIAN);
        sink.send(fep.port(), out.byteArray(), at + DISCOVERY_LENGTH);
    }

    private int begin(Fep fep, long toMac, int etherType) {
        return writer.macs(fep.mac().bits(), toMac).vlans(fep.vlans()).writeLinkHeader(out, 0, etherType);
    }
}
