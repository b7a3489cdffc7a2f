package org.uetmodel.core.transport;

import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.path.NextHop;
import org.uetmodel.core.path.PathTable;
import org.uetmodel.core.path.Peer;
import org.uetmodel.core.steering.Arrival;
import org.uetmodel.core.steering.FrameBatch;
import org.uetmodel.core.steering.Packet;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.core.tables.JobEntry;
import org.uetmodel.core.tables.KeyEntry;
import org.uetmodel.core.tables.Tables;
import org.uetmodel.security.Sealer;
import org.uetmodel.wire.Ip;
import org.uetmodel.wire.LinkType;
import org.uetmodel.wire.MacAddress;
import org.uetmodel.wire.PdcHeader;
import org.uetmodel.wire.Pds;
import org.uetmodel.wire.PdsDatagram;
import org.uetmodel.wire.PdsRequest;
import org.uetmodel.wire.PdsType;

/** The packet that is being handled: what the checks found, where its bytes are, and the way back to its sender. */
final class Trigger {
    final Packet packet;
    /** Valid after {@link #route()}. */
    private final Route route;

    private final Tables tables;
    private final PathTable paths;
    private final PdsRequest sequenced = new PdsRequest();
    private final PdsDatagram datagram = new PdsDatagram();
    private FrameBatch batch = new FrameBatch(0);
    private int frame;

    DirectBuffer body = batch.buffer();
    int pdsOffset;
    PdsType type = PdsType.RUD_REQ;
    /** Or the packet ID, in RUDI. */
    int psn;

    int spdcid;
    boolean retransmitted;

    Trigger(Tables tables, PathTable paths) {
        this.tables = tables;
        this.paths = paths;
        packet = new Packet(tables.settings().encapsulation());
        Fep any = tables.feps().get(0);
        route = new Route(new Peer(any, any.ip()));
    }

    /** Takes a packet with a whole PDS header of this type. */
    void load(FrameBatch batch, int frame, DirectBuffer body, int pdsOffset, PdsType type) {
        this.batch = batch;
        this.frame = frame;
        this.body = body;
        this.pdsOffset = pdsOffset;
        this.type = type;
        retransmitted = header().is(Pds.RETX);
        psn = type.hasPdc()
                ? sequenced.getInt(PdcHeader.PSN)
                : type == PdsType.UUD_REQ ? 0 : datagram.wrap(body, pdsOffset).getInt(PdsDatagram.PKT_ID);
        spdcid = type.hasPdc() ? sequenced.getInt(PdcHeader.SPDCID) : 0;
    }

    /** For the fields that requests and control packets share, and the PDCIDs of any type. */
    PdsRequest header() {
        return sequenced.wrap(body, pdsOffset);
    }

    int dpdcid() {
        return header().getInt(PdcHeader.DPDCID);
    }

    boolean isCongestionMarked() {
        return packet.ecn() == Ip.ECN_CONGESTED;
    }

    /** Whether the payload is all there, and may be believed. */
    boolean isWhole() {
        return !packet.isCrcUnverified();
    }

    @Nullable
    JobEntry job() {
        return packet.jobSlot() == Tables.NO_JOB ? null : tables.jobs().get(packet.jobSlot());
    }

    /** Whether it came from the PDC's peer, under the PDC's protection. */
    boolean isFrom(Pdc pdc) {
        return pdc.isSourceOf(packet) && packet.sdi() == pdc.sdi();
    }

    /** By the path table, or else to the MAC address that the frame came from. */
    Route route() {
        if (!route.isSourceOf(packet)) {
            route.peer = new Peer(tables.feps().get(packet.fep()), packet.source());
            route.fep = packet.fep();
        }
        NextHop hop = paths.find(route.peer);
        boolean ethernet = Arrival.linkType(batch.arrival(frame)) == LinkType.ETHERNET;
        route.nextHopMac = hop != null
                ? hop.mac().bits()
                : ethernet
                        ? MacAddress.read(batch.buffer(), batch.offset(frame) + MacAddress.LENGTH)
                        : MacAddress.derivedFrom(route.peer.address()).bits();
        route.key = packet.sdi() == KeyEntry.CLEAR ? null : tables.key(packet.sdi());
        route.clientSsi = route.key == null ? Sealer.OWN_SSI : packet.ssi();
        route.overUdp = packet.overUdp();
        return route;
    }
}
