package org.uetmodel.core.transport;

import static java.util.Objects.requireNonNullElse;

import org.uetmodel.core.steering.Reason;
import org.uetmodel.core.tables.QueueSettings;
import org.uetmodel.wire.ControlType;
import org.uetmodel.wire.DataResponse;
import org.uetmodel.wire.NackCode;
import org.uetmodel.wire.NextHeader;
import org.uetmodel.wire.PdsControl;
import org.uetmodel.wire.PdsRequest;
import org.uetmodel.wire.PdsType;
import org.uetmodel.wire.ReturnCode;
import org.uetmodel.wire.SesResponse;

/** The receiving side of PDS: it finds or opens the PDC, keeps duplicates from SES, and acknowledges. */
final class Target {
    private static final int ACK_TRIGGER_BYTES = 16384;
    private static final int LEAST_BYTES_A_PACKET_COUNTS = 1024;
    /** What congestion control adds to a packet's UDP length. */
    private static final int NOMINAL_OVERHEAD = 40;

    private final Engine engine;
    private final Trigger trigger;
    private final Emitter emitter;
    private final Source source;
    private final Replies replies;
    private final Responder responder;
    private final PdcOpener opener;
    private final PdsControl control = new PdsControl();

    Target(Engine engine, Source source, Replies replies, Responder responder) {
        this.engine = engine;
        this.source = source;
        this.replies = replies;
        this.responder = responder;
        trigger = engine.trigger;
        emitter = engine.emitter;
        opener = new PdcOpener(engine, this::forget);
    }

    /** Takes an SES request with the result of its checks, which a duplicate outranks. */
    Reason onRequest(Reason checked) {
        if (!trigger.type.hasPdc()) {
            Reason reason = responder.handle(null, checked);
            if (trigger.type == PdsType.RUDI_REQ) {
                emitter.rudiResponse(trigger, responder.response);
            }
            return reason;
        }
        Pdc pdc = opener.findOrOpen();
        if (pdc == null) {
            return opener.failure;
        }
        ReceiveWindow window = pdc.receiving();
        Reason sequence = checkSequence(pdc, responder.response.reset(trigger.packet, trigger.psn));
        if (sequence != Reason.OK) {
            return sequence;
        }
        Tenant tenant = engine.pdcs.tenant(trigger.job());
        // The next packet in order always gets in, or messages that fill the job's share could never finish.
        if (!engine.pdcs.hasRoomForMessage(tenant)
                && !(trigger.psn == window.cackPsn() + 1 && (pdc.sending == null || pdc.sending.pending.isEmpty()))) {
            nack(pdc, NackCode.NO_SES_MSG_AVAIL);
            return Reason.NO_RESOURCE;
        }
        Reason reason = responder.handle(pdc, checked);
        if (reason == Reason.DISCONNECTED) {
            nack(pdc, NackCode.CLOSING);
            shut(pdc);
        } else if (reason == Reason.NO_ROOM) {
            nack(
                    pdc,
                    responder.ring().settings().policy() == QueueSettings.Policy.CREDIT
                            ? NackCode.EXP_NACK_NORMAL
                            : NackCode.NO_PKT_BUFFER);
        } else {
            accept(pdc, responder.response, tenant);
            Responder.prune(window, false);
            if (responder.readReturn != null) {
                source.post(pdc, responder.readReturn);
            }
        }
        return reason;
    }

    /** Takes a request of the return direction, which holds read data. */
    void onReadData() {
        Pdc pdc = opener.findExisting(true);
        if (pdc == null) {
            return;
        }
        Response response = responder.response.reset(
                (int) DataResponse.RESPONSE_MESSAGE_ID.read(trigger.body, trigger.packet.sesOffset()),
                (int) SesResponse.JOB_ID.read(trigger.body, trigger.packet.sesOffset()),
                trigger.packet.nextHeader() == NextHeader.RESPONSE_DATA
                        ? DataResponse.MODIFIED_LENGTH.read(trigger.body, trigger.packet.sesOffset())
                        : 0);
        if (checkSequence(pdc, response) == Reason.OK) {
            replies.establish(pdc);
            replies.onReadData(pdc);
            accept(pdc, response, pdc.tenant);
            source.pump(pdc);
        }
    }

    void onControl() {
        ControlType type =
                ControlType.of(control.wrap(trigger.body, trigger.pdsOffset).getInt(PdsControl.CTL_TYPE));
        boolean opens = type == ControlType.NOOP || type == ControlType.NEGOTIATION;
        boolean answered = opens
                || type == ControlType.ACK_REQUEST
                || type == ControlType.CLOSE_COMMAND
                || type == ControlType.CLOSE_REQUEST;
        Pdc pdc = type == null
                ? null
                : opens && control.is(PdsControl.SYN) ? opener.findOrOpen() : opener.findExisting(answered);
        if (type == null || pdc == null) {
            return;
        }
        int payload = control.getInt(PdsControl.PAYLOAD);
        switch (type) {
            case ACK_REQUEST -> answerAckRequest(pdc, payload & 0xFFFF);
            case CLEAR_COMMAND -> pdc.receiving().clear(payload);
            case CLEAR_REQUEST ->
                emitter.control(pdc, ControlType.CLEAR_COMMAND, 0, pdc.sending(engine.settings).base - 1, false);
            case PROBE -> emitter.probeAck(pdc, trigger, control.getInt(PdsControl.PROBE_OPAQUE), payload);
            case CREDIT -> source.resume(pdc);
            case CREDIT_REQUEST -> {}
            case NOOP, NEGOTIATION, CLOSE_COMMAND, CLOSE_REQUEST -> onNumberedControl(pdc, type);
        }
    }

    /** A trimmed request is not authenticated, so it is answered from its own bytes and touches no PDC. */
    void onTrimmed(boolean lastHop) {
        emitter.nack(null, trigger, lastHop ? NackCode.TRIMMED_LASTHOP : NackCode.TRIMMED, 0);
    }

    /** Takes no more packets on a target's PDC, and gives back what its messages hold. */
    void shut(Pdc pdc) {
        source.abort(pdc, ReturnCode.CANCELLED);
        Responder.prune(pdc.receiving(), true);
    }

    void forget(Pdc pdc) {
        shut(pdc);
        pdc.receiving().releaseResponses();
        engine.queues.values().forEach(queue -> queue.waiting.remove(pdc));
        engine.pdcs.remove(pdc);
    }

    private void onNumberedControl(Pdc pdc, ControlType type) {
        ReceiveWindow window = pdc.receiving();
        if (window.isTooNew(trigger.psn) || window.isTooOld(trigger.psn)) {
            return;
        }
        if (!window.has(trigger.psn)) {
            window.record(trigger.psn, null);
        }
        if (type == ControlType.CLOSE_COMMAND && !pdc.isInitiator()) {
            window.clear(trigger.psn);
            shut(pdc);
        }
        emitter.ack(pdc, trigger, trigger.psn, null);
        if (type == ControlType.CLOSE_REQUEST) {
            replies.drain(pdc);
            source.pump(pdc);
        }
    }

    private void answerAckRequest(Pdc pdc, int messageId) {
        if (!pdc.receiving().has(trigger.psn)) {
            nack(pdc, NackCode.PKT_NOT_RCVD);
        } else if (!pdc.receiving().isTooOld(trigger.psn)) {
            emitter.ack(
                    pdc,
                    trigger,
                    trigger.psn,
                    requireNonNullElse(
                            pdc.receiving().storedFor(trigger.psn), responder.response.reset(messageId, 0, 0)));
        }
    }

    /** Returns OK for a new packet that SES may have, and answers any other. */
    private Reason checkSequence(Pdc pdc, Response defaultResponse) {
        ReceiveWindow window = pdc.receiving();
        int psn = trigger.psn;
        int clearPsn = trigger.header().clearPsn();
        if (engine.settings.following && psn - clearPsn > 0) {
            window.skipTo(clearPsn);
        }
        if (window.isTooOld(psn)) {
            return Reason.OUT_OF_WINDOW;
        }
        window.clear(clearPsn);
        if (window.has(psn)) {
            emitter.ack(pdc, trigger, psn, requireNonNullElse(window.storedFor(psn), defaultResponse));
            return Reason.DUPLICATE;
        }
        if (pdc.state == Pdc.State.CLOSED) {
            nack(pdc, NackCode.CLOSING);
            return Reason.BAD_PDC;
        }
        if (window.isTooNew(psn)) {
            nack(pdc, NackCode.PSN_OOR_WINDOW);
            return Reason.OUT_OF_WINDOW;
        }
        if (pdc.isOrdered() && psn != window.expectedPsn()) {
            nack(pdc, NackCode.ROD_OOO);
            return Reason.OUT_OF_ORDER;
        }
        return Reason.OK;
    }

    private void accept(Pdc pdc, Response response, Tenant tenant) {
        ReceiveWindow window = pdc.receiving();
        Response stored = response.isGuaranteed() ? response.copy() : null;
        if (stored != null) {
            stored.tenant = tenant;
            tenant.messages++;
        }
        boolean urgent = stored != null
                || window.fillsGap(trigger.psn)
                || trigger.isCongestionMarked()
                || trigger.header().is(PdsRequest.AR)
                || trigger.header().is(PdsRequest.SYN);
        window.record(trigger.psn, stored);
        window.receivedBytes += (long) trigger.packet.ipEnd() - trigger.packet.transportOffset() + NOMINAL_OVERHEAD;
        window.unacknowledged += Math.max(trigger.packet.payloadLength(), LEAST_BYTES_A_PACKET_COUNTS);
        if (urgent || window.unacknowledged >= ACK_TRIGGER_BYTES) {
            emitter.ack(pdc, trigger, trigger.psn, response);
        }
    }

    private void nack(Pdc pdc, NackCode code) {
        emitter.nack(pdc, trigger, code, pdc.isOrdered() ? pdc.receiving().expectedPsn() : 0);
    }
}
