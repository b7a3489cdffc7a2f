package org.uetmodel.core.transport;

import static java.util.Objects.requireNonNull;

import org.uetmodel.core.tables.KeyEntry;
import org.uetmodel.wire.DataResponse;
import org.uetmodel.wire.NackCode;
import org.uetmodel.wire.NextHeader;
import org.uetmodel.wire.Opcode;
import org.uetmodel.wire.PdsAck;
import org.uetmodel.wire.PdsNack;
import org.uetmodel.wire.PdsType;
import org.uetmodel.wire.PlainResponse;
import org.uetmodel.wire.ResponseOpcode;
import org.uetmodel.wire.ReturnCode;
import org.uetmodel.wire.SesResponse;

/** What comes back to a source: ACKs, NACKs, RUDI responses and read data. Anything that does not fit is ignored. */
final class Replies {
    private final Engine engine;
    private final Source source;
    private final Trigger trigger;
    private final PdsAck ack = new PdsAck();
    private final PdsNack nack = new PdsNack();
    private final PlainResponse plain = new PlainResponse();
    private final DataResponse data = new DataResponse();

    Replies(Engine engine, Source source) {
        this.engine = engine;
        this.source = source;
        trigger = engine.trigger;
    }

    void onAck() {
        Pdc pdc = engine.pdcs.byId(trigger.dpdcid());
        SendWindow window = pdc == null ? null : pdc.sending;
        if (pdc == null
                || window == null
                || !pdc.mode.isConnected()
                || !trigger.isFrom(pdc)
                || trigger.spdcid == 0
                || (!pdc.isSyn() && trigger.spdcid != pdc.peerId)) {
            return;
        }
        int cack = trigger.psn;
        int psn = ack.wrap(trigger.body, trigger.pdsOffset).is(PdsAck.P) ? cack : ack.ackPsn();
        if (cack - window.next >= 0 || psn - window.next >= 0 || window.base - cack > 2 * ReceiveWindow.RANGE) {
            return;
        }
        establish(pdc);
        SendWindow.Slot slot = ack.is(PdsAck.P) ? null : window.inFlight(psn);
        if (slot != null) {
            respond(pdc, window, slot);
        }
        while (!pdc.removed && cack - window.base >= 0) {
            acknowledge(pdc, window, requireNonNull(window.inFlight(window.base)), ReturnCode.OK);
        }
        if (trigger.type != PdsType.ACK && window.base != window.next) {
            markArrived(window, ack.sackBase(), ack.get(PdsAck.SACK_BITMAP));
        }
        if (ack.get(PdsAck.REQ) == PdsAck.REQ_CLEAR) {
            window.clearWanted = window.owesClear && window.clearWanted - psn < 0 ? window.clearWanted : psn;
            window.owesClear = true;
        } else if (ack.get(PdsAck.REQ) == PdsAck.REQ_CLOSE) {
            drain(pdc);
        }
        source.pump(pdc);
    }

    void onRudiResponse() {
        Pdc pdc = engine.pdcs.byId(trigger.psn >>> 16);
        if (pdc != null
                && pdc.mode == DeliveryMode.RUDI
                && pdc.sending != null
                && trigger.isFrom(pdc)
                && trigger.packet.nextHeader().isResponse()) {
            SendWindow.Slot slot = pdc.sending.inFlight(rudiPsn(pdc.sending));
            if (slot != null) {
                pdc.lastActive = engine.now;
                respond(pdc, pdc.sending, slot);
                source.pump(pdc);
            }
        }
    }

    void onNack() {
        boolean rudi = nack.wrap(trigger.body, trigger.pdsOffset).is(PdsNack.NT);
        NackCode code = NackCode.of(nack.getInt(PdsNack.NACK_CODE));
        Pdc pdc = engine.pdcs.byId(rudi ? trigger.psn >>> 16 : trigger.dpdcid());
        SendWindow window = pdc == null ? null : pdc.sending;
        if (code == null || pdc == null || window == null || rudi != (pdc.mode == DeliveryMode.RUDI) || !mayNack(pdc)) {
            return;
        }
        int psn = rudi ? rudiPsn(window) : trigger.psn;
        SendWindow.Slot slot = window.inFlight(psn);
        if (slot == null) {
            return;
        }
        pdc.lastActive = engine.now;
        if (code.isFatal()) {
            pdc.state = Pdc.State.CLOSED;
            source.abort(pdc, ReturnCode.UNDELIVERABLE);
        } else if (code == NackCode.ROD_OOO) {
            int expected =
                    window.inFlight(nack.getInt(PdsNack.PAYLOAD)) != null ? nack.getInt(PdsNack.PAYLOAD) : window.base;
            if (expected - window.roundPsn > 0 && !requireNonNull(window.inFlight(expected)).waiting) {
                source.goBack(pdc, expected);
            }
        } else if (code != NackCode.EXP_NACK_NORMAL && slot.nacks++ >= Math.max(1, engine.settings.busyRetries)) {
            source.abort(pdc, ReturnCode.UNDELIVERABLE);
        } else {
            resend(pdc, window, psn, slot, code);
        }
    }

    /** Takes read data from the return direction. It must match a live read of this PDC. */
    void onReadData(Pdc pdc) {
        if (pdc.sending != null && trigger.packet.nextHeader() == NextHeader.RESPONSE_DATA) {
            Message read = pdc.sending.reads.get(
                    data.wrap(trigger.body, trigger.packet.sesOffset()).getInt(DataResponse.READ_REQUEST_MESSAGE_ID));
            if (read != null && read.opcode == Opcode.READ) {
                ReturnCode code = returnCode();
                read.fail(code == ReturnCode.OK ? takeData(read) : code);
                source.finishIfOver(pdc, read);
            }
        }
    }

    /** The first reply tells an initiator its peer's PDCID. */
    void establish(Pdc pdc) {
        pdc.lastActive = engine.now;
        if (pdc.isSyn()) {
            pdc.peerId = trigger.spdcid;
            pdc.state = Pdc.State.OPEN;
        }
    }

    /** The target asks for a close. New messages take a new PDC, unless that could reorder them. */
    void drain(Pdc pdc) {
        pdc.draining = pdc.isInitiator();
        if (pdc.draining && !pdc.isOrdered()) {
            engine.pdcs.retireFlow(pdc);
        }
    }

    private void resend(Pdc pdc, SendWindow window, int psn, SendWindow.Slot slot, NackCode code) {
        slot.arrived = false;
        switch (code) {
            case NEW_START_PSN -> {
                if (pdc.isSyn() && pdc.mode.isConnected()) {
                    window.renumber(nack.getInt(PdsNack.PAYLOAD) - pdc.startPsn);
                    pdc.startPsn = nack.getInt(PdsNack.PAYLOAD);
                    source.goBack(pdc, window.base);
                }
            }
            case TRIMMED, TRIMMED_LASTHOP, TRIMMED_ACK, PKT_NOT_RCVD, ACK_WITH_DATA, RCVR_INFER_LOSS -> {
                window.congestion.lost();
                source.transmit(pdc, psn, slot, true);
            }
            default -> {
                // The peer is alive, so the wait costs none of the retries for loss.
                slot.timeouts = 0;
                slot.waiting = true;
                slot.deadline = engine.now
                        + engine.settings.backOff(
                                code == NackCode.EXP_NACK_NORMAL ? Integer.MAX_VALUE : slot.nacks - 1);
                engine.pdcs.timers.wakeBy(pdc, slot.deadline);
            }
        }
    }

    private boolean mayNack(Pdc pdc) {
        boolean clearException = engine.settings.acceptClearNacks
                && trigger.spdcid == 0
                && trigger.packet.sdi() == KeyEntry.CLEAR
                && pdc.isSourceOf(trigger.packet);
        return (trigger.isFrom(pdc) || clearException)
                && (trigger.spdcid == 0 || pdc.isSyn() || trigger.spdcid == pdc.peerId);
    }

    private int rudiPsn(SendWindow window) {
        return window.base + (short) (trigger.psn - window.base);
    }

    /** Gives a packet the SES response in the trigger. */
    private void respond(Pdc pdc, SendWindow window, SendWindow.Slot slot) {
        NextHeader header = trigger.packet.nextHeader();
        ReturnCode code = ReturnCode.OK;
        if (slot.content instanceof Message message) {
            if (!header.isResponse()
                    || plain.wrap(trigger.body, trigger.packet.sesOffset()).get(SesResponse.OPCODE)
                            == ResponseOpcode.NO_RESPONSE.code()) {
                slot.arrived = pdc.mode.isConnected();
                return;
            }
            code = returnCode();
            if (code == ReturnCode.BAD_GENERATION) {
                requireNonNull(message.completion).generation = plain.getInt(PlainResponse.RI_GENERATION);
            } else if (code == ReturnCode.OK && header == NextHeader.RESPONSE_DATA) {
                code = takeData(message);
            }
        }
        acknowledge(pdc, window, slot, code);
    }

    private void acknowledge(Pdc pdc, SendWindow window, SendWindow.Slot slot, ReturnCode code) {
        window.congestion.acknowledged(Math.max(0, slot.length), PdsAck.M.read(trigger.body, trigger.pdsOffset) != 0);
        source.settle(pdc, slot, code);
    }

    /** A rebuilt default response may say NULL. */
    private ReturnCode returnCode() {
        ReturnCode code = ReturnCode.of(
                plain.wrap(trigger.body, trigger.packet.sesOffset()).getInt(SesResponse.RETURN_CODE));
        return code == null ? ReturnCode.DROPPED : code == ReturnCode.NULL ? ReturnCode.OK : code;
    }

    private ReturnCode takeData(Message message) {
        int length = data.wrap(trigger.body, trigger.packet.sesOffset()).getInt(DataResponse.PAYLOAD_LENGTH);
        long offset = data.get(DataResponse.MESSAGE_OFFSET);
        boolean fetch = message.opcode == Opcode.FETCHING_ATOMIC;
        if (!trigger.isWhole()
                || length > trigger.packet.payloadLength()
                || length > message.bytesAwaited
                || (fetch ? length != message.bytesAwaited : offset + length > message.nextOffset)) {
            return ReturnCode.OP_VIOLATION;
        }
        if (fetch) {
            Atomics.reverse(trigger.body, data.end(), message.buffer, 0, length);
        } else {
            message.buffer.putBytes((int) offset, trigger.body, data.end(), length);
        }
        message.bytesAwaited -= length;
        return ReturnCode.OK;
    }

    private static void markArrived(SendWindow window, int base, long bitmap) {
        for (long rest = bitmap; rest != 0; rest &= rest - 1) {
            SendWindow.Slot slot = window.inFlight(base + Long.numberOfTrailingZeros(rest));
            if (slot != null) {
                slot.arrived = true;
            }
        }
    }
}
