package org.uetmodel.core.transport;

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
    static final int MAX_HEADERS = 52 + 8;
    /** The most data in one response, whose length field has 14 bits. */
    static final int MAX_RESPONSE_DATA = 8192;

    private static final int DSCP_CONTROL = 46;
    private static final int ECN_CAPABLE = 2;
    /** The dynamic UDP ports. */
    private static final int FIRST_ENTROPY = 0xC000;

    private final TransportSettings settings;
    private final Egress egress;
    private final FrameSink sink;
    private final UnsafeBuffer frame = new UnsafeBuffer(new byte[0]);
    private final PdsRequest request = new PdsRequest();
    private final PdsDatagram datagram = new PdsDatagram();
    private final PdsAck ack = new PdsAck();
    private final PdsNack nack = new PdsNack();
    private final PdsControl control = new PdsControl();
    private final StandardRequest standard = new StandardRequest();
    private final AtomicExtension atomic = new AtomicExtension();
    private final PlainResponse plain = new PlainResponse();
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
        int at = beginAck(pdc, trigger, response, settings.sack, psn - 56);
        if (at >= 0) {
            ack.set(PdsAck.ACK_PSN_OFFSET, psn - pdc.receiving().cackPsn())
                    .set(PdsAck.REQ, pdc.receiving().storedFor(psn) != null ? PdsAck.REQ_CLEAR : 0);
            finish(pdc, response == null ? at : response(at, response));
        }
    }

    void probeAck(Pdc pdc, Trigger trigger, int opaque, int wantedBase) {
        int at = beginAck(pdc, trigger, null, true, wantedBase);
        if (at >= 0) {
            finish(pdc, ack.set(PdsAck.P, true).set(PdsAck.PROBE_OPAQUE, opaque).end());
        }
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

    private int beginAck(Pdc pdc, Trigger trigger, @Nullable Response response, boolean withSack, int wantedBase) {
        ReceiveWindow window = pdc.receiving();
        window.unacknowledged = 0;
        int at = begin(pdc, true, trigger.packet.entropy(), response == null ? 0 : response.dataLength);
        if (at < 0) {
            return at;
        }
        int cack = window.cackPsn();
        ack.begin(
                frame,
                at,
                withSack ? PdsType.ACK_CC : PdsType.ACK,
                response == null ? NextHeader.NONE : response.header());
        ack.set(PdsAck.M, trigger.isCongestionMarked())
                .set(Pds.RETX, trigger.retransmitted)
                .set(PdcHeader.PSN, cack)
                .set(PdcHeader.SPDCID, pdc.id)
                .set(PdcHeader.DPDCID, pdc.peerId);
        if (withSack) {
            int base = (cack + Math.max(0, Math.min(wantedBase - cack, ReceiveWindow.RANGE)))
                    & (trigger.type == PdsType.CP ? -1 : ~7);
            ack.set(PdsAck.MPR, ReceiveWindow.RANGE / 128)
                    .set(PdsAck.SACK_PSN_OFFSET, base - cack)
                    .set(PdsAck.SACK_BITMAP, window.sack(base));
            ack.set(PdsAck.RCVD_BYTES, ((window.receivedBytes + 255) >>> 8) & PdsAck.RCVD_BYTES.mask())
                    .set(PdsAck.OOO_COUNT, 0xFFFF);
        }
        return ack.end();
    }

    private int sequenced(Pdc pdc, int at, int psn, NextHeader next, boolean again, boolean wantsAck) {
        request.begin(frame, at, pdc.mode.requestType, next)
                .set(Pds.RETX, again)
                .set(PdsRequest.AR, wantsAck || again)
                .set(PdsRequest.SYN, pdc.isSyn());
        request.set(PdsRequest.CLEAR_PSN_OFFSET, pdc.sending(settings).base - 1 - psn)
                .set(PdcHeader.PSN, psn)
                .set(PdcHeader.SPDCID, pdc.id);
        return request.set(PdcHeader.DPDCID, pdc.isSyn() ? psn - pdc.startPsn : pdc.peerId)
                .end();
    }

    private int sesRequest(int at, Pdc pdc, Message message, int offset, int length, boolean aborted) {
        boolean asDatagram = pdc.mode == DeliveryMode.UUD && !settings.datagramAsSend;
        standard.begin(frame, at, aborted ? Opcode.MSG_ERROR : asDatagram ? Opcode.DATAGRAM_SEND : message.opcode);
        standard.set(SesRequest.REL, message.relative)
                .set(SesRequest.EOM, aborted || offset + length == message.length())
                .set(StandardRequest.MESSAGE_ID, pdc.mode == DeliveryMode.UUD ? 0 : message.messageId);
        standard.set(SesRequest.RI_GENERATION, message.generation)
                .set(SesRequest.JOB_ID, requireNonNull(pdc.sender).job().jobId())
                .set(SesRequest.PID_ON_FEP, message.pidOnFep)
                .set(SesRequest.RESOURCE_INDEX, message.resourceIndex);
        standard.set(SesRequest.BUFFER_OFFSET, message.remoteOffset)
                .set(StandardRequest.INITIATOR, message.initiator)
                .set(StandardRequest.MATCH_BITS, message.matchBits)
                .set(StandardRequest.REQUEST_LENGTH, message.length());
        if (offset == 0) {
            return standard.set(SesRequest.SOM, true)
                    .set(SesRequest.HD, message.hasHeaderData)
                    .set(StandardRequest.HEADER_DATA, message.headerData)
                    .end();
        }
        return standard.set(StandardRequest.PAYLOAD_LENGTH, length)
                .set(StandardRequest.MESSAGE_OFFSET, offset)
                .end();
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
            plain.begin(
                    frame,
                    at,
                    response.code == ReturnCode.OK ? ResponseOpcode.DEFAULT_RESPONSE : ResponseOpcode.RESPONSE,
                    response.code);
            plain.set(PlainResponse.MESSAGE_ID, response.messageId)
                    .set(PlainResponse.RI_GENERATION, response.generation)
                    .set(SesResponse.JOB_ID, response.jobId);
            return plain.set(PlainResponse.MODIFIED_LENGTH, response.modifiedLength)
                    .end();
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
