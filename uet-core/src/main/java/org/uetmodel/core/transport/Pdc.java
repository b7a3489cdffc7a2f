package org.uetmodel.core.transport;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.path.Peer;
import org.uetmodel.core.tables.KeyEntry;

/**
 * One end of a packet delivery context. It is bound to its FEP, its peer and its key or lack of one. RUDI and UUD have
 * none on the wire, but their source keeps one, for its window and its timer.
 */
final class Pdc extends Route {
    enum State {
        /** An initiator that has had no reply, or a target that waits for the Start_PSN that it asked for. */
        OPENING,
        OPEN,
        /** An initiator that has sent Close Command, or a target that is kept only to turn away late packets. */
        CLOSED
    }

    /** What the messages of an initiator's PDC have in common. */
    static final class Flow {
        @Nullable
        Authority sender;

        @Nullable
        Peer peer;

        int sdi;
        DeliveryMode mode = DeliveryMode.RUD;

        Flow set(Authority sender, Peer peer, @Nullable KeyEntry key, DeliveryMode mode) {
            this.sender = sender;
            this.peer = peer;
            sdi = key == null ? KeyEntry.CLEAR : key.sdi();
            this.mode = mode;
            return this;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Flow flow
                    && sender == flow.sender
                    && sdi == flow.sdi
                    && mode == flow.mode
                    && Objects.equals(peer, flow.peer);
        }

        @Override
        public int hashCode() {
            return 31 * Objects.hashCode(peer) + Objects.hashCode(sender) + sdi + mode.ordinal();
        }
    }

    /** How a SYN names a target's PDC. */
    record Origin(Peer peer, int peerId, int sdi) {}

    final DeliveryMode mode;
    final Tenant tenant;
    /** Null at the target. */
    final @Nullable Authority sender;

    int id;
    int peerId;
    int startPsn;
    int refusedStartPsn;
    int payloadMtu;
    State state = State.OPENING;
    long lastActive;
    /** The peer asked for a close. */
    boolean draining;

    boolean removed;
    long deadline;
    int timerIndex = -1;

    // Each is made when it is first needed, since most PDCs carry data one way.
    @Nullable
    SendWindow sending;

    @Nullable
    ReceiveWindow receiving;

    Pdc(Route route, DeliveryMode mode, Tenant tenant, @Nullable Authority sender) {
        super(route.peer);
        copy(route);
        this.mode = mode;
        this.tenant = tenant;
        this.sender = sender;
    }

    boolean isInitiator() {
        return sender != null;
    }

    boolean isOrdered() {
        return mode == DeliveryMode.ROD;
    }

    /** Whether its packets still carry SYN. */
    boolean isSyn() {
        return isInitiator() && peerId == 0;
    }

    ReceiveWindow receiving() {
        if (receiving == null) {
            receiving = new ReceiveWindow(startPsn);
        }
        return receiving;
    }

    SendWindow sending(TransportSettings settings) {
        if (sending == null) {
            sending = new SendWindow(startPsn, settings.congestionControl.get());
        }
        return sending;
    }

    Origin origin() {
        return new Origin(peer, peerId, sdi());
    }
}
