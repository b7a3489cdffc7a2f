package org.uetmodel.emu.traffic;

import static java.util.Objects.requireNonNullElse;

import org.agrona.DirectBuffer;
import org.uetmodel.wire.PdcHeader;
import org.uetmodel.wire.Pds;
import org.uetmodel.wire.PdsAck;
import org.uetmodel.wire.PdsNack;
import org.uetmodel.wire.PdsType;
import org.uetmodel.wire.ReturnCode;
import org.uetmodel.wire.SesResponse;
import org.uetmodel.wire.UetHeaders;

/** The PDS numbers by which a reply finds its request. Reusable. */
final class Exchange {
    private final PdsAck ack = new PdsAck();

    /** A hash of the two hosts, the source's PDCID and the SDI. Two that differ collide once in 2^64. */
    long conversation;
    /** Of the request, or of the one that a reply is for; the packet ID in RUDI. */
    int psn;

    int cackPsn;
    /** Whether a reply is about one request, as all but a probe's ACK are. */
    boolean namesRequest;

    boolean retransmitted;

    /** Takes a packet with whole headers. Returns false if it is neither a request nor a reply. */
    boolean load(UetHeaders packet, DirectBuffer body, int sdi) {
        PdsType type = packet.pdsType();
        if (type == PdsType.CP || type == PdsType.UUD_REQ) {
            retransmitted = false;
            return false;
        }
        boolean request = type.isRequest();
        boolean rudi = !type.hasPdc() || (type.isNack() && PdsNack.NT.read(body, packet.pdsOffset()) != 0);
        ack.wrap(body, packet.pdsOffset());
        cackPsn = ack.getInt(PdcHeader.PSN);
        namesRequest = !type.isAck() || !ack.is(PdsAck.P);
        psn = type.isAck() ? ack.ackPsn() : cackPsn;
        retransmitted = request && ack.is(Pds.RETX);
        long from = mix(packet.sourceHigh(), packet.sourceLow());
        long to = mix(packet.destinationHigh(), packet.destinationLow());
        long pdcid = rudi ? 0 : ack.get(request ? PdcHeader.SPDCID : PdcHeader.DPDCID);
        conversation = mix(
                mix(request ? from : to, request ? to : from),
                (((long) packet.vlans() << 16) | pdcid) ^ ((long) sdi << 40));
        return true;
    }

    long key() {
        return mix(conversation, psn);
    }

    static long mix(long a, long b) {
        long mixed = (a * 0x9E37_79B9_7F4A_7C15L + b) * 0xBF58_476D_1CE4_E5B9L;
        return mixed ^ (mixed >>> 29);
    }

    /** The return code in a packet with an SES response. */
    static int returnCode(UetHeaders packet, DirectBuffer body) {
        return (int) SesResponse.RETURN_CODE.read(body, packet.sesOffset());
    }

    static String returnCodeName(int code) {
        return requireNonNullElse(ReturnCode.of(code), "0x" + Integer.toHexString(code))
                .toString();
    }
}
