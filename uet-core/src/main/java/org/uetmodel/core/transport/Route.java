package org.uetmodel.core.transport;

import org.jspecify.annotations.Nullable;
import org.uetmodel.core.path.Peer;
import org.uetmodel.core.steering.Packet;
import org.uetmodel.core.tables.KeyEntry;
import org.uetmodel.security.Sealer;
import org.uetmodel.wire.IpAddress;

/** How packets reach one peer, and under what protection. */
class Route {
    Peer peer;
    int fep;
    long nextHopMac;

    @Nullable
    KeyEntry key;

    long clientSsi = Sealer.OWN_SSI;
    boolean overUdp;

    Route(Peer peer) {
        this.peer = peer;
    }

    final int sdi() {
        return key == null ? KeyEntry.CLEAR : key.sdi();
    }

    /** Whether the packet is from this peer, to this FEP. */
    final boolean isSourceOf(Packet packet) {
        IpAddress address = peer.address();
        return packet.fep() == fep && packet.sourceLow() == address.low() && packet.sourceHigh() == address.high();
    }

    final void copy(Route other) {
        peer = other.peer;
        fep = other.fep;
        nextHopMac = other.nextHopMac;
        key = other.key;
        clientSsi = other.clientSsi;
        overUdp = other.overUdp;
    }
}
