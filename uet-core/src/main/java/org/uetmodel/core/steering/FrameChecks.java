package org.uetmodel.core.steering;

import static java.util.Objects.requireNonNull;

import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.tables.FepTable;
import org.uetmodel.core.tables.KeyEntry;
import org.uetmodel.core.tables.Tables;
import org.uetmodel.security.KeyState;
import org.uetmodel.security.Opener;
import org.uetmodel.wire.Envelope;
import org.uetmodel.wire.Ip;
import org.uetmodel.wire.SesRequest;
import org.uetmodel.wire.TssHeader;
import org.uetmodel.wire.UetCrc;
import org.uetmodel.wire.UetHeaders;

/** The checks from a frame's first byte to a well-formed, authentic request on one of our FEPs. One thread uses it. */
public final class FrameChecks {
    private static final int UDP_LENGTH_END = 6;

    private final Tables tables;
    private final FepTable feps;
    private final long trimmedDscps;
    private final int crcLength;
    private final TssHeader tss = new TssHeader();
    /** Made on first use, since a cipher is slow to load and most simulated NICs never need one. */
    private @Nullable Opener opener;

    public FrameChecks(Tables tables) {
        this.tables = tables;
        feps = tables.feps();
        long dscps = 0;
        for (int dscp : tables.settings().trimmedDscps()) {
            dscps |= 1L << dscp;
        }
        trimmedDscps = dscps;
        crcLength = tables.settings().crc() ? UetCrc.LENGTH : 0;
    }

    /** Returns {@link Reason#OK} for a request that {@link AddressChecks} must now resolve. */
    public Reason check(FrameBatch batch, int frame, Packet packet) {
        packet.fep = FepTable.NONE;
        packet.sdi = KeyEntry.CLEAR;
        packet.crcUnverified = false;
        packet.jobSlot = Tables.NO_JOB;
        DirectBuffer buffer = batch.buffer();
        int offset = batch.offset(frame);
        int capturedEnd = offset + batch.capturedLength(frame);
        int arrival = batch.arrival(frame);
        Envelope envelope = packet.envelope;

        Envelope.Outcome outcome = batch.parse(frame, envelope);
        if (outcome != Envelope.Outcome.UET) {
            boolean cut = outcome == Envelope.Outcome.SHORT && batch.wireLength(frame) > capturedEnd - offset;
            return cut ? Reason.CAPTURE_CUT : Reason.NOT_UET;
        }
        int port = Arrival.port(arrival);
        int fep =
                feps.find(port, envelope.vlans(), envelope.v6(), envelope.destinationHigh(), envelope.destinationLow());
        if (fep == FepTable.NONE) {
            return isOutbound(port, envelope) ? Reason.OUTBOUND : Reason.NO_FEP;
        }
        packet.fep = fep;
        if (!envelope.isPlainIp()) {
            return Reason.BAD_IP;
        }
        if (((trimmedDscps >>> envelope.dscp()) & 1) != 0) {
            return Reason.TRIMMED;
        }
        int ipEnd = envelope.ipEnd();
        if (ipEnd - offset > batch.wireLength(frame) || !lengthsAgree(envelope, capturedEnd)) {
            return Reason.BAD_FRAME_LENGTH;
        }
        int uet = envelope.uetOffset();
        if (uet < Math.min(ipEnd, capturedEnd) && TssHeader.TYPE.in(buffer.getByte(uet), -7) == TssHeader.TYPE_CODE) {
            return checkSealed(buffer, capturedEnd, packet);
        }
        if (crcLength != 0) {
            if (ipEnd > capturedEnd) {
                packet.crcUnverified = true;
            } else if (!batch.crc().matches(buffer, envelope)) {
                return Reason.BAD_CRC;
            }
        }
        return checkHeaders(buffer, uet, ipEnd - crcLength, capturedEnd, packet);
    }

    /** The buffer that holds the PDS header of the packet that was checked last. */
    public DirectBuffer body(FrameBatch batch, Packet packet) {
        return packet.sdi == KeyEntry.CLEAR
                ? batch.buffer()
                : requireNonNull(opener).plaintext();
    }

    private boolean isOutbound(int port, Envelope envelope) {
        return feps.find(port, envelope.vlans(), envelope.v6(), envelope.sourceHigh(), envelope.sourceLow())
                != FepTable.NONE;
    }

    private static boolean lengthsAgree(Envelope envelope, int capturedEnd) {
        int ipPayload = envelope.ipEnd() - envelope.transportOffset();
        if (!envelope.overUdp()) {
            return ipPayload >= 0;
        }
        return ipPayload >= Ip.UDP_LENGTH
                && (envelope.udpLength() == ipPayload || capturedEnd - envelope.transportOffset() < UDP_LENGTH_END);
    }

    private Reason checkSealed(DirectBuffer buffer, int capturedEnd, Packet packet) {
        Envelope envelope = packet.envelope;
        int ipEnd = envelope.ipEnd();
        if (!tss.tryWrap(buffer, envelope.uetOffset(), Math.min(ipEnd, capturedEnd))) {
            return capturedEnd < ipEnd ? Reason.CAPTURE_CUT : Reason.BAD_HEADER;
        }
        packet.sdi = tss.getInt(TssHeader.SDI);
        packet.ssi = tss.is(TssHeader.SP) ? tss.get(TssHeader.SSI) : -1;
        KeyEntry entry = tables.key(packet.sdi);
        KeyState key = entry == null ? null : entry.domain().state();
        if (key == null || !key.isLoaded(tss.getInt(TssHeader.AN))) {
            return Reason.UNKNOWN_SDI;
        }
        if (key.isStale(tss.epoch())) {
            return Reason.STALE_EPOCH;
        }
        if (capturedEnd < ipEnd) {
            return Reason.CAPTURE_CUT;
        }
        if (opener == null) {
            opener = new Opener();
        }
        int length = opener.open(key, buffer, envelope, tss);
        return length == Opener.FAILED
                ? Reason.AUTH_FAILED
                : checkHeaders(opener.plaintext(), 0, length, length, packet);
    }

    private static Reason checkHeaders(DirectBuffer buffer, int offset, int end, int capturedEnd, Packet packet) {
        UetHeaders headers = packet.headers;
        UetHeaders.Outcome outcome = headers.parse(buffer, offset, Math.min(end, capturedEnd));
        if (outcome != UetHeaders.Outcome.WHOLE) {
            boolean cut = outcome == UetHeaders.Outcome.SHORT && capturedEnd < end;
            return cut ? Reason.CAPTURE_CUT : Reason.BAD_HEADER;
        }
        packet.payloadLength = end - headers.payloadOffset();
        if (headers.nextHeader().isRequest() && headers.get(SesRequest.VER) != 0) {
            return Reason.BAD_HEADER;
        }
        return packet.isRequest() ? Reason.OK : Reason.PDS;
    }
}
