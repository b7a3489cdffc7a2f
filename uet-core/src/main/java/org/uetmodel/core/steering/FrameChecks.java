package org.uetmodel.core.steering;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.VarHandle;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.tables.FepTable;
import org.uetmodel.core.tables.KeyEntry;
import org.uetmodel.core.tables.Tables;
import org.uetmodel.security.KeyState;
import org.uetmodel.security.Opener;
import org.uetmodel.wire.Bytes;
import org.uetmodel.wire.Envelope;
import org.uetmodel.wire.Ip;
import org.uetmodel.wire.SesRequest;
import org.uetmodel.wire.TssHeader;
import org.uetmodel.wire.UetCrc;
import org.uetmodel.wire.UetHeaders;

/**
 * The checks from a frame's first byte to a well-formed, authentic request on one of our FEPs. One thread uses it.
 */
public final class FrameChecks {
    private static final int UDP_LENGTH_END = 6;

    private final Tables tables;
    private final FepTable feps;
    private final long trimmedDscps;
    private final int crcLength;
    private final UetCrc crc = new UetCrc();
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

    public Reason check(FrameBatch batch, int frame, Packet packet) {
        packet.start(batch, frame);
        Reason reason = checkEnvelope(batch, frame, packet);
        return reason == Reason.OK ? checkContents(batch, packet) : reason;
    }

    private Reason checkContents(FrameBatch batch, Packet packet) {
        byte[] bytes = batch.bytes();
        int uet = packet.uetOffset();
        boolean cut = packet.capturedEnd < packet.ipEnd();
        if (uet < (cut ? packet.capturedEnd : packet.ipEnd()) && TssHeader.startsWith(bytes[uet])) {
            return checkSealed(batch.buffer(), packet);
        }
        packet.payloadEnd = packet.ipEnd() - crcLength;
        if (crcLength != 0) {
            if (cut) {
                packet.marks = Decisions.CRC_UNVERIFIED;
            } else if (!crc.matches(bytes, packet)) {
                return Reason.BAD_CRC;
            }
        }
        int end = cut ? Math.min(packet.payloadEnd, packet.capturedEnd) : packet.payloadEnd;
        return judge(packet.parseHeaders(bytes, packet.uetOffset(), end), packet);
    }

    /** The buffer that holds the PDS header of the packet that was checked last. */
    public DirectBuffer body(FrameBatch batch, Packet packet) {
        return packet.isSealed() ? requireNonNull(opener).plaintext() : batch.buffer();
    }

    private Reason checkEnvelope(FrameBatch batch, int frame, Packet packet) {
        Envelope.Outcome outcome = batch.parse(frame, packet);
        if (outcome != Envelope.Outcome.UET) {
            boolean cut = outcome == Envelope.Outcome.SHORT && packet.wireEnd - packet.capturedEnd > 0;
            return cut ? Reason.CAPTURE_CUT : Reason.NOT_UET;
        }
        // No instruction: it makes the JIT read the packet's fields again, and not spill the registers that held them.
        VarHandle.acquireFence();
        int port = Arrival.port(packet.arrival);
        packet.fep = feps.find(port, packet.vlans(), packet.v6(), packet.destinationHigh(), packet.destinationLow());
        if (packet.fep == FepTable.NONE) {
            return isOutbound(port, packet) ? Reason.OUTBOUND : Reason.NO_FEP;
        }
        if (!packet.isPlainIp()) {
            return Reason.BAD_IP;
        }
        if (trimmedDscps != 0 && ((trimmedDscps >>> packet.dscp()) & 1) != 0) {
            return Reason.TRIMMED;
        }
        if (packet.wireEnd - packet.ipEnd() < 0 || !lengthsAgree(packet)) {
            return Reason.BAD_FRAME_LENGTH;
        }
        return Reason.OK;
    }

    private boolean isOutbound(int port, Packet packet) {
        return feps.find(port, packet.vlans(), packet.v6(), packet.sourceHigh(), packet.sourceLow()) != FepTable.NONE;
    }

    private static boolean lengthsAgree(Packet packet) {
        int ipPayload = packet.ipEnd() - packet.transportOffset();
        if (!packet.overUdp()) {
            return ipPayload >= 0;
        }
        return ipPayload >= Ip.UDP_LENGTH
                && (packet.udpLength() == ipPayload || packet.capturedEnd - packet.transportOffset() < UDP_LENGTH_END);
    }

    private Reason checkSealed(DirectBuffer buffer, Packet packet) {
        boolean cut = packet.capturedEnd < packet.ipEnd();
        if (!tss.tryWrap(buffer, packet.uetOffset(), Math.min(packet.ipEnd(), packet.capturedEnd))) {
            return cut ? Reason.CAPTURE_CUT : Reason.BAD_HEADER;
        }
        packet.sealedSdi = tss.getInt(TssHeader.SDI);
        packet.marks = Decisions.SEALED;
        packet.ssi = tss.is(TssHeader.SP) ? tss.get(TssHeader.SSI) : -1;
        KeyEntry entry = tables.key(packet.sdi());
        KeyState key = entry == null ? null : entry.domain().state();
        if (key == null || !key.isLoaded(tss.getInt(TssHeader.AN))) {
            return Reason.UNKNOWN_SDI;
        }
        if (key.isStale(tss.epoch())) {
            return Reason.STALE_EPOCH;
        }
        if (cut) {
            return Reason.CAPTURE_CUT;
        }
        if (opener == null) {
            opener = new Opener();
        }
        int length = opener.open(key, buffer, packet, tss);
        if (length == Opener.FAILED) {
            return Reason.AUTH_FAILED;
        }
        packet.payloadEnd = length;
        return judge(packet.parseHeaders(Bytes.of(opener.plaintext()), 0, length), packet);
    }

    private static Reason judge(UetHeaders.Completeness headers, Packet packet) {
        if (headers != UetHeaders.Completeness.WHOLE) {
            boolean cut = headers == UetHeaders.Completeness.SHORT && packet.capturedEnd < packet.payloadEnd;
            return cut ? Reason.CAPTURE_CUT : Reason.BAD_HEADER;
        }
        if (packet.hasSesRequest() && packet.is(SesRequest.VER)) {
            return Reason.BAD_HEADER;
        }
        return packet.isRequest() ? Reason.OK : Reason.PDS;
    }
}
