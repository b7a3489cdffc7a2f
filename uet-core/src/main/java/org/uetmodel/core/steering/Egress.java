package org.uetmodel.core.steering;

import static java.util.Objects.requireNonNull;

import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.counters.Counters;
import org.uetmodel.core.counters.KeyCounter;
import org.uetmodel.core.counters.PortCounter;
import org.uetmodel.core.path.Peer;
import org.uetmodel.core.tables.DeviceSettings;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.core.tables.KeyEntry;
import org.uetmodel.security.CounterLease;
import org.uetmodel.security.KeyState;
import org.uetmodel.security.Sealer;
import org.uetmodel.wire.Bytes;
import org.uetmodel.wire.Envelope;
import org.uetmodel.wire.FrameWriter;
import org.uetmodel.wire.LinkType;
import org.uetmodel.wire.TssHeader;
import org.uetmodel.wire.UetCrc;

/** Frames outgoing packets, with a CRC or under a key. One thread uses it, inside a read-side section. */
public final class Egress {
    /** The most that a frame adds to a packet. */
    public static final int MAX_OVERHEAD =
            FrameWriter.MAX_ENVELOPE_LENGTH + TssHeader.length(true) + TssHeader.ICV_LENGTH;

    private final boolean crc;
    private final Statistics statistics;
    private final FrameWriter writer;
    private final Envelope envelope;
    private final @Nullable CounterLease lease;
    private @Nullable Sealer sealer;
    private @Nullable KeyEntry key;
    private @Nullable KeyState keyState;
    private long clientSsi;
    private int port;
    private int start;

    public Egress(DeviceSettings settings, Statistics statistics, @Nullable CounterLease lease) {
        crc = settings.crc();
        this.statistics = statistics;
        this.lease = lease;
        writer = new FrameWriter(settings.encapsulation());
        envelope = new Envelope(settings.encapsulation());
    }

    /** For the entropy, the traffic class and the choice of UDP. */
    public FrameWriter writer() {
        return writer;
    }

    /** Returns why nothing can be sealed under this key now, or null if it can. */
    public @Nullable String refusal(KeyEntry key, boolean v6) {
        if (lease == null) {
            return "there is no counter lease to seal with";
        }
        if (sealer == null) {
            sealer = new Sealer(lease);
        }
        Sealer.Refusal refusal = sealer.refusal(key.domain().state(), v6);
        return refusal == null ? null : refusal.cause();
    }

    /**
     * Starts a frame, and returns the offset for the PDS header. A key must have no {@link #refusal}.
     *
     * @param clientSsi as for {@link Sealer#seal}
     */
    public int begin(
            MutableDirectBuffer buffer,
            int offset,
            Peer peer,
            long nextHopMac,
            @Nullable KeyEntry key,
            long clientSsi) {
        Fep fep = peer.fep();
        this.key = key;
        this.clientSsi = clientSsi;
        keyState = key == null ? null : key.domain().state();
        port = fep.port();
        start = offset;
        int at = writer.macs(fep.mac().bits(), nextHopMac)
                .vlans(fep.vlans())
                .addresses(fep.ip(), peer.address())
                .begin(buffer, offset);
        return keyState == null ? at : at + Sealer.headerLength(keyState, clientSsi);
    }

    public void countDiscard(Peer peer) {
        statistics.port(peer.fep().port()).counters().add(PortCounter.TX_DISCARDS, 1);
    }

    /** The length that the IP packet will have, if the UET packet ends at {@code end}. */
    public int ipLength(int end) {
        return end - writer.ipOffset() + (key != null ? TssHeader.ICV_LENGTH : crc ? UetCrc.LENGTH : 0);
    }

    /** Completes the frame around a packet that ends at {@code end}, and returns the frame's end. */
    public int finish(MutableDirectBuffer buffer, int end) {
        int frameEnd;
        if (key == null || keyState == null) {
            frameEnd = crc ? writer.finishWithCrc(buffer, end) : writer.finish(buffer, end);
        } else {
            frameEnd = writer.finish(buffer, end + TssHeader.ICV_LENGTH);
            envelope.parse(Bytes.of(buffer), start, frameEnd, LinkType.ETHERNET, 0);
            requireNonNull(sealer).seal(keyState, buffer, envelope, clientSsi);
            key.counters().add(KeyCounter.OUT_AUTH_PKTS, 1);
        }
        Counters<PortCounter> counters = statistics.port(port).counters();
        counters.add(PortCounter.TX_FRAMES, 1);
        counters.add(PortCounter.TX_BYTES, frameEnd - start);
        return frameEnd;
    }
}
