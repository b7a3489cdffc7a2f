package org.uetmodel.core.steering;

import static java.util.Objects.requireNonNull;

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
 * The checks from a frame's first byte to a well-formed, authentic request on one of our FEPs. They come in three steps,
 * each of which returns {@link Reason#OK} to go on, so that a burst can take each in a loop of its own. One thread uses it.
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

    /** Takes one frame through all three steps. */
    public Reason check(FrameBatch batch, int frame, Packet packet) {
        packet.start(batch, frame);
        Reason reason = checkEnvelope(batch.bytes(), packet);
        reason = reason == Reason.OK ? checkIntegrity(batch, packet) : reason;
        return reason == Reason.OK ? checkHeaders(batch.bytes(), packet) : reason;
    }

    /** The buffer that holds the PDS header of the packet that was checked last. */
    public DirectBuffer body(FrameBatch batch, Packet packet) {
        return packet.sdi == KeyEntry.CLEAR
                ? batch.buffer()
                : requireNonNull(opener).plaintext();
    }

    Reason checkEnvelope(byte[] bytes, Packet packet) {
        Envelope.Outcome outcome = packet.parse(
                bytes,
                packet.offset,
                packet.capturedEnd,
                Arrival.linkType(packet.arrival),
                Arrival.restoredVlan(packet.arrival));
        if (outcome != Envelope.Outcome.UET) {
            boolean cut = outcome == Envelope.Outcome.SHORT && packet.wireLength > packet.capturedEnd - packet.offset;
            return cut ? Reason.CAPTURE_CUT : Reason.NOT_UET;
        }
        int port = Arrival.port(packet.arrival);
        packet.fep = feps.find(port, packet.vlans(), packet.v6(), packet.destinationHigh(), packet.destinationLow());
        if (packet.fep == FepTable.NONE) {
            return isOutbound(port, packet) ? Reason.OUTBOUND : Reason.NO_FEP;
        }
        if (!packet.isPlainIp()) {
            return Reason.BAD_IP;
        }
        if (((trimmedDscps >>> packet.dscp()) & 1) != 0) {
            return Reason.TRIMMED;
        }
        if (packet.ipEnd() - packet.offset > packet.wireLength || !lengthsAgree(packet, packet.capturedEnd)) {
            return Reason.BAD_FRAME_LENGTH;
        }
        return Reason.OK;
    }

    Reason checkIntegrity(FrameBatch batch, Packet packet) {
        byte[] bytes = batch.bytes();
        int uet = packet.uetOffset();
        if (uet < packet.ipEnd()
                && uet < packet.capturedEnd
                && TssHeader.TYPE.in(bytes[uet], -7) == TssHeader.TYPE_CODE) {
            return checkSealed(batch.buffer(), packet);
        }
        if (crcLength == 0) {
            return Reason.OK;
        }
        if (packet.ipEnd() > packet.capturedEnd) {
            packet.crcUnverified = true;
            return Reason.OK;
        }
        return crc.matches(bytes, packet) ? Reason.OK : Reason.BAD_CRC;
    }

    Reason checkHeaders(byte[] bytes, Packet packet) {
        if (packet.sdi != KeyEntry.CLEAR) {
            // They were checked while the plaintext was at hand.
            return Reason.OK;
        }
        return checkHeaders(bytes, packet.uetOffset(), packet.ipEnd() - crcLength, packet.capturedEnd, packet);
    }

    private boolean isOutbound(int port, Packet packet) {
        return feps.find(port, packet.vlans(), packet.v6(), packet.sourceHigh(), packet.sourceLow()) != FepTable.NONE;
    }

    private static boolean lengthsAgree(Packet packet, int capturedEnd) {
        int ipPayload = packet.ipEnd() - packet.transportOffset();
        if (!packet.overUdp()) {
            return ipPayload >= 0;
        }
        return ipPayload >= Ip.UDP_LENGTH
                && (packet.udpLength() == ipPayload || capturedEnd - packet.transportOffset() < UDP_LENGTH_END);
    }

    private Reason checkSealed(DirectBuffer buffer, Packet packet) {
        boolean cut = packet.capturedEnd < packet.ipEnd();
        if (!tss.tryWrap(buffer, packet.uetOffset(), Math.min(packet.ipEnd(), packet.capturedEnd))) {
            return cut ? Reason.CAPTURE_CUT : Reason.BAD_HEADER;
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
        if (cut) {
            return Reason.CAPTURE_CUT;
        }
        if (opener == null) {
            opener = new Opener();
        }
        int length = opener.open(key, buffer, packet, tss);
        return length == Opener.FAILED
                ? Reason.AUTH_FAILED
                : checkHeaders(Bytes.of(opener.plaintext()), 0, length, length, packet);
    }

    private static Reason checkHeaders(byte[] bytes, int offset, int end, int capturedEnd, Packet packet) {
        UetHeaders.Completeness outcome = packet.parseHeaders(bytes, offset, Math.min(end, capturedEnd));
        if (outcome != UetHeaders.Completeness.WHOLE) {
            return outcome == UetHeaders.Completeness.SHORT && capturedEnd < end
                    ? Reason.CAPTURE_CUT
                    : Reason.BAD_HEADER;
        }
        packet.payloadLength = end - packet.payloadOffset();
        if (packet.hasSesRequest() && packet.get(SesRequest.VER) != 0) {
            return Reason.BAD_HEADER;
        }
        return packet.isRequest() ? Reason.OK : Reason.PDS;
    }
}
