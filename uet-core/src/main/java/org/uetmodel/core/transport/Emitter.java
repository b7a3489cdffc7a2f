package org.uetmodel.core.transport;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.util.Objects.requireNonNull;

import org.agrona.BitUtil;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.path.Peer;
import org.uetmodel.core.steering.Egress;
import org.uetmodel.core.tables.KeyEntry;
import org.uetmodel.wire.AtomicExtension;
import org.uetmodel.wire.ControlType;
import org.uetmodel.wire.DataResponse;
import org.uetmodel.wire.NackCode;
import org.uetmodel.wire.NextHeader;
import org.uetmodel.wire.Opcode;
import org.uetmodel.wire.PdcHeader;
import org.uetmodel.wire.Pds;
import org.uetmodel.wire.PdsAck;
import org.uetmodel.wire.PdsControl;
import org.uetmodel.wire.PdsDatagram;
import org.uetmodel.wire.PdsNack;
import org.uetmodel.wire.PdsRequest;
import org.uetmodel.wire.PdsType;
import org.uetmodel.wire.PlainResponse;
import org.uetmodel.wire.ResponseOpcode;
import org.uetmodel.wire.ReturnCode;
import org.uetmodel.wire.SesRequest;
import org.uetmodel.wire.SesResponse;
import org.uetmodel.wire.SmallDataResponse;
import org.uetmodel.wire.StandardRequest;

/** Writes each kind of packet, and hands the frame to the sink. */
final class Emitter {
    /** The longest PDS and SES headers that this NIC sends with a payload. */
    static final int MAX_HEADERS = 12 + 44 + 4;
    /** The most data in one response, whose length field has 14 bits. */
    static final int MAX_RESPONSE_DATA = 8192;

    private static final int DSCP_CONTROL = 46;
    private static final int ECN_CAPABLE = 2;
    private static final int NOT_COMPUTED = 0xFFFF;
    /** So that the trigger is still in the bitmap once its base is rounded down to a multiple of 8. */
    private static final int SACK_LOOK_BACK = 56;
    /** The dynamic UDP ports. */
    private static final int FIRST_ENTROPY = 0xC000;

    private final TransportSettings settings;
    private final Egress egress;
    private final FrameSink sink;
    private final UnsafeBuffer frame = new UnsafeBuffer(new byte[0]);
    private final PdsDatagram datagram = new PdsDatagram();
    private final PdsNack nack = new PdsNack();
    private final PdsControl control = new PdsControl();
    private final AtomicExtension atomic = new AtomicExtension();
    private final DataResponse data = new DataResponse();
    private final SmallDataResponse smallData = new SmallDataResponse();

    Emitter(TransportSettings settings, Egress egress, FrameSink sink) {
        this.settings = settings;
        this.egress = egress;
        this.sink = sink;
    }

    @Nullable
    String refusal(@Nullable KeyEntry key, Peer peer) {
        return key == null ? null : egress.refusal(key, peer.address().v6());
    }

    void request(Pdc pdc, int psn, Message message, SendWindow.Slot slot, boolean again, boolean wantsAck) {
        int at = begin(pdc, false, entropy(pdc, psn, slot), slot.length);
        if (at < 0) {
            return;
        }
        if (pdc.mode.isConnected()) {
            at = sequenced(pdc, at, psn, NextHeader.REQUEST_STD, again, wantsAck);
        } else {
            datagram.begin(frame, at, pdc.mode.requestType, NextHeader.REQUEST_STD);
            at = (pdc.mode == DeliveryMode.UUD
                            ? datagram
                            : datagram.set(Pds.RETX, again).set(PdsDatagram.PKT_ID, (pdc.id << 16) | (psn & 0xFFFF)))
                    .end();
        }
        boolean aborted = slot.length == SendWindow.Slot.MESSAGE_ERROR;
        at = sesRequest(at, pdc, message, slot.offset, Math.max(0, slot.length), aborted);
        finish(pdc, aborted ? at : payload(at, message, slot.offset, slot.length));
    }

    /** A piece of a read, in the return direction. */
    void readReturn(Pdc pdc, int psn, Response response, SendWindow.Slot slot, boolean again) {
        int at = begin(pdc, false, entropy(pdc, psn, slot), response.dataLength);
        if (at >= 0) {
            finish(pdc, response(sequenced(pdc, at, psn, response.header(), again, true), response));
        }
    }

    void control(Pdc pdc, ControlType type, int psn, int payload, boolean again) {
        int at = begin(pdc, true, FIRST_ENTROPY | pdc.id, 0);
        if (at >= 0) {
            boolean wantsAck = type == ControlType.ACK_REQUEST || type == ControlType.CLOSE_COMMAND;
            control.begin(frame, at, type)
                    .set(Pds.RETX, again)
                    .set(PdsControl.AR, wantsAck)
                    .set(PdcHeader.PSN, psn)
                    .set(PdsControl.PAYLOAD, payload);
            finish(
                    pdc,
                    control.set(PdcHeader.SPDCID, pdc.id)
                            .set(PdcHeader.DPDCID, pdc.peerId)
                            .end());
        }
    }

    /** @param response null for a control packet */
    void ack(Pdc pdc, Trigger trigger, int psn, @Nullable Response response) {
        ReceiveWindow window = pdc.receiving();
        long own = PdsAck.ACK_PSN_OFFSET.into(psn - (long) window.cackPsn(), 0)
                | PdsAck.REQ.into(window.storedFor(psn) != null ? PdsAck.REQ_CLEAR : 0, 0);
        ack(pdc, trigger, response, settings.sack ? PdsType.ACK_CC : PdsType.ACK, own, psn - SACK_LOOK_BACK);
    }

    void probeAck(Pdc pdc, Trigger trigger, int opaque, int wantedBase) {
        ack(
                pdc,
                trigger,
                null,
                PdsType.ACK_CC,
                PdsAck.P.into(true, 0) | PdsAck.PROBE_OPAQUE.into(opaque, 0),
                wantedBase);
    }

    /** @param own the fields of the first word that differ between an ACK and a probe's */
    private void ack(Pdc pdc, Trigger trigger, @Nullable Response response, PdsType type, long own, int wantedBase) {
        ReceiveWindow window = pdc.receiving();
        window.unacknowledged = 0;
        int at = begin(pdc, true, trigger.packet.entropy(), response == null ? 0 : response.dataLength);
        if (at < 0) {
            return;
        }
        int cack = window.cackPsn();
        int base = (cack + Math.max(0, Math.min(wantedBase - cack, ReceiveWindow.RANGE)))
                & (trigger.type == PdsType.CP ? -1 : ~7);
        put(
                at,
                prologue(type, response == null ? NextHeader.NONE : response.header(), trigger.retransmitted)
                        | own
                        | PdsAck.M.into(trigger.isCongestionMarked(), 0)
                        | PdcHeader.PSN.into(cack, 0));
        put(
                at + 8,
                PdcHeader.SPDCID.into(pdc.id, 8)
                        | PdcHeader.DPDCID.into(pdc.peerId, 8)
                        | PdsAck.MPR.into(ReceiveWindow.RANGE / 128, 8)
                        | PdsAck.SACK_PSN_OFFSET.into(base - (long) cack, 8));
        if (type == PdsType.ACK_CC) {
            put(at + PdsAck.SACK_BITMAP.offset(), window.sack(base));
            put(
                    at + 24,
                    PdsAck.RCVD_BYTES.into((window.receivedBytes + 255) >>> 8, 24)
                            | PdsAck.OOO_COUNT.into(NOT_COMPUTED, 24));
        }
        finish(pdc, response == null ? at + type.length() : response(at + type.length(), response));
    }

    /** @param pdc null if there is none for the trigger */
    void nack(@Nullable Pdc pdc, Trigger trigger, NackCode code, int payload) {
        Route route = pdc != null ? pdc : trigger.route();
        int at = begin(route, true, trigger.packet.entropy(), 0);
        if (at >= 0) {
            nack.begin(frame, at, PdsType.NACK, NextHeader.NONE)
                    .set(PdsNack.M, trigger.isCongestionMarked())
                    .set(Pds.RETX, trigger.retransmitted)
                    .set(PdsNack.NT, !trigger.type.hasPdc());
            nack.set(PdsNack.NACK_CODE, code.code())
                    .set(PdcHeader.PSN, trigger.psn)
                    .set(PdcHeader.SPDCID, pdc == null ? 0 : pdc.id)
                    .set(PdcHeader.DPDCID, trigger.spdcid);
            finish(route, nack.set(PdsNack.PAYLOAD, payload).end());
        }
    }

    void rudiResponse(Trigger trigger, Response response) {
        Route route = trigger.route();
        int at = begin(route, !response.withData, trigger.packet.entropy(), response.dataLength);
        if (at >= 0) {
            datagram.begin(frame, at, PdsType.RUDI_RESP, response.header())
                    .set(PdsDatagram.M, trigger.isCongestionMarked())
                    .set(Pds.RETX, trigger.retransmitted);
            finish(route, response(datagram.set(PdsDatagram.PKT_ID, trigger.psn).end(), response));
        }
    }

    // The packets of every message are written a word at a time, since setting each field apart reads its word back.
    private int sequenced(Pdc pdc, int at, int psn, NextHeader next, boolean again, boolean wantsAck) {
        put(
                at,
                prologue(pdc.mode.requestType, next, again)
                        | PdsRequest.AR.into(wantsAck || again, 0)
                        | PdsRequest.SYN.into(pdc.isSyn(), 0)
                        | PdsRequest.CLEAR_PSN_OFFSET.into(pdc.sending(settings).base - 1L - psn, 0)
                        | PdcHeader.PSN.into(psn, 0));
        put(
                at + 8,
                PdcHeader.SPDCID.into(pdc.id, 8)
                        | PdcHeader.DPDCID.into(pdc.isSyn() ? psn - pdc.startPsn : pdc.peerId, 8));
        return at + pdc.mode.requestType.length();
    }

    private int sesRequest(int at, Pdc pdc, Message message, int offset, int length, boolean aborted) {
        boolean connectionless = pdc.mode == DeliveryMode.UUD;
        Opcode opcode = aborted
                ? Opcode.MSG_ERROR
                : connectionless && !settings.datagramAsSend ? Opcode.DATAGRAM_SEND : message.opcode;
        boolean first = offset == 0;
        put(
                at,
                SesRequest.OPCODE.into(opcode.code(), 0)
                        | SesRequest.REL.into(message.relative, 0)
                        | SesRequest.HD.into(first && message.hasHeaderData, 0)
                        | SesRequest.EOM.into(aborted || offset + length == message.length(), 0)
                        | SesRequest.SOM.into(first, 0)
                        | StandardRequest.MESSAGE_ID.into(connectionless ? 0 : message.messageId, 0)
                        | SesRequest.RI_GENERATION.into(message.generation, 0)
                        | SesRequest.JOB_ID.into(requireNonNull(pdc.tenant.job).jobId(), 0));
        put(
                at + 8,
                SesRequest.PID_ON_FEP.into(message.pidOnFep, 8)
                        | SesRequest.RESOURCE_INDEX.into(message.resourceIndex, 8));
        put(at + SesRequest.BUFFER_OFFSET.offset(), message.remoteOffset);
        put(at + 20, StandardRequest.INITIATOR.into(message.initiator, 20));
        put(at + StandardRequest.MATCH_BITS.offset(), message.matchBits);
        put(
                at + 32,
                first
                        ? message.headerData
                        : StandardRequest.PAYLOAD_LENGTH.into(length, 32)
                                | StandardRequest.MESSAGE_OFFSET.into(offset, 32));
        put(at + 40, StandardRequest.REQUEST_LENGTH.into(message.length(), 40));
        return at + NextHeader.REQUEST_STD.length();
    }

    private static long prologue(PdsType type, NextHeader next, boolean retransmitted) {
        return Pds.TYPE.into(type.code(), 0) | Pds.NEXT_HDR.into(next.code(), 0) | Pds.RETX.into(retransmitted, 0);
    }

    /** A word may run past its header, into bytes that are written next. */
    private void put(int at, long word) {
        frame.putLong(at, word, BIG_ENDIAN);
    }

    private int payload(int at, Message message, int offset, int length) {
        if (message.opcode == Opcode.READ) {
            return at;
        }
        if (!message.opcode.isAtomic()) {
            frame.putBytes(at, message.buffer, offset, length);
            return at + length;
        }
        int operands =
                atomic.begin(frame, at, message.atomicOp, message.atomicType).end();
        int size = message.atomicType.length();
        int stride = message.isSwap() ? AtomicExtension.SWAP_OPERAND_LENGTH : size;
        frame.setMemory(operands, length, (byte) 0);
        for (int element = 0; element < length / stride; element++) {
            Atomics.reverse(
                    message.buffer, offset + element * size, frame, operands + (element + 1) * stride - size, size);
        }
        return operands + length;
    }

    private int response(int at, Response response) {
        if (!response.withData) {
            put(
                    at,
                    SesResponse.OPCODE.into(
                                    (response.code == ReturnCode.OK
                                                    ? ResponseOpcode.DEFAULT_RESPONSE
                                                    : ResponseOpcode.RESPONSE)
                                            .code(),
                                    0)
                            | SesResponse.RETURN_CODE.into(response.code.code(), 0)
                            | PlainResponse.MESSAGE_ID.into(response.messageId, 0)
                            | PlainResponse.RI_GENERATION.into(response.generation, 0)
                            | SesResponse.JOB_ID.into(response.jobId, 0));
            put(at + 8, PlainResponse.MODIFIED_LENGTH.into(response.modifiedLength, 8));
            return at + NextHeader.RESPONSE.length();
        }
        int payload;
        if (response.small) {
            smallData
                    .begin(frame, at, ResponseOpcode.RESPONSE_W_DATA, response.code)
                    .set(SesResponse.JOB_ID, response.jobId);
            payload = smallData
                    .set(SmallDataResponse.PAYLOAD_LENGTH, response.dataLength)
                    .set(SmallDataResponse.ORIGINAL_REQUEST_PSN, response.requestPsn)
                    .end();
        } else {
            // The reference provider looks the read up by the response's own ID.
            data.begin(frame, at, ResponseOpcode.RESPONSE_W_DATA, response.code)
                    .set(SesResponse.JOB_ID, response.jobId)
                    .set(DataResponse.RESPONSE_MESSAGE_ID, response.messageId);
            data.set(DataResponse.READ_REQUEST_MESSAGE_ID, response.messageId)
                    .set(DataResponse.PAYLOAD_LENGTH, response.dataLength);
            payload = data.set(DataResponse.MODIFIED_LENGTH, response.modifiedLength)
                    .set(DataResponse.MESSAGE_OFFSET, response.messageOffset)
                    .end();
        }
        frame.putBytes(payload, response.data, 0, response.dataLength);
        return payload + response.dataLength;
    }

    /** ROD keeps to one path. The other modes spray, and a retry takes another. */
    private static int entropy(Pdc pdc, int psn, SendWindow.Slot slot) {
        return FIRST_ENTROPY | (pdc.isOrdered() ? pdc.id : (pdc.id + 257 * psn + slot.timeouts + slot.nacks) & 0xFFFF);
    }

    /** Returns the offset for the PDS header, or -1 if the route's key cannot seal. */
    private int begin(Route route, boolean controlClass, int entropy, int payloadLength) {
        if (refusal(route.key, route.peer) != null) {
            egress.countDiscard(route.peer);
            return -1;
        }
        if (frame.capacity() < Egress.MAX_OVERHEAD + MAX_HEADERS + Math.max(0, payloadLength)) {
            frame.wrap(
                    new byte
                            [Egress.MAX_OVERHEAD
                                    + MAX_HEADERS
                                    + BitUtil.findNextPositivePowerOfTwo(Math.max(64, payloadLength))]);
        }
        egress.writer()
                .overUdp(route.overUdp)
                .entropy(entropy)
                .trafficClass(controlClass ? DSCP_CONTROL : 0, controlClass ? 0 : ECN_CAPABLE);
        return egress.begin(frame, 0, route.peer, route.nextHopMac, route.key, route.clientSsi);
    }

    private void finish(Route route, int end) {
        sink.send(route.peer.fep().port(), frame.byteArray(), egress.finish(frame, end));
    }
}
