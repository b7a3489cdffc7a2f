package org.uetmodel.core.transport;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.uetmodel.wire.ControlType;
import org.uetmodel.wire.ReturnCode;

/** The sending side of PDS: it cuts messages into packets, keeps the window, and sends again what is lost. */
final class Source {
    private final Engine engine;
    private final TransportSettings settings;
    private final Emitter emitter;
    private final Deque<Message> spare = new ArrayDeque<>(2);
    private final Response scratch = new Response();

    Source(Engine engine) {
        this.engine = engine;
        settings = engine.settings;
        emitter = engine.emitter;
    }

    Message newMessage() {
        return spare.isEmpty() ? new Message() : spare.pop();
    }

    void post(Pdc pdc, Outgoing outgoing) {
        SendWindow window = pdc.sending(settings);
        if (outgoing instanceof Message message) {
            message.beginAttempt(window.nextMessageId());
            pdc.lastActive = window.isIdle() ? engine.now : pdc.lastActive;
        }
        window.pending.add(outgoing);
        pump(pdc);
    }

    /** Sends what the window has room for. */
    void pump(Pdc pdc) {
        SendWindow window = pdc.sending(settings);
        while (!pdc.removed && !window.isFull() && !window.pending.isEmpty()) {
            int psn = window.next;
            SendWindow.Slot slot;
            if (!(window.pending.peek() instanceof Message message)) {
                slot = window.add(window.pending.remove(), 0, 0);
            } else if (window.held && message.nextOffset == 0) {
                break;
            } else {
                slot = nextPacket(pdc, window, message);
            }
            transmit(pdc, psn, slot, false);
            if (pdc.mode == DeliveryMode.UUD || settings.following) {
                settle(pdc, slot, ReturnCode.OK);
            }
        }
        if (window.owesClear && window.base - window.clearWanted > 0 && !pdc.removed) {
            window.owesClear = false;
            emitter.control(pdc, ControlType.CLEAR_COMMAND, 0, window.base - 1, false);
        }
        if (pdc.draining && pdc.state != Pdc.State.CLOSED && window.isIdle() && !pdc.removed) {
            close(pdc);
        }
    }

    /** A packet has its response. */
    void settle(Pdc pdc, SendWindow.Slot slot, ReturnCode code) {
        Outgoing content = slot.content;
        SendWindow window = pdc.sending(settings);
        window.remove(slot);
        if (content instanceof Message message) {
            message.packetsInFlight--;
            if (code != ReturnCode.OK && slot.length != SendWindow.Slot.MESSAGE_ERROR) {
                message.fail(code);
            }
            finishIfOver(pdc, message);
        } else if (content instanceof ReadReturn piece) {
            piece.tenant().messages--;
        } else {
            engine.pdcs.remove(pdc);
        }
    }

    void finishIfOver(Pdc pdc, Message message) {
        if (!message.isOver()) {
            return;
        }
        SendWindow window = pdc.sending(settings);
        window.reads.remove(message.messageId, message);
        boolean held = message.status == ReturnCode.VENDOR_HELD;
        boolean busy = message.status == ReturnCode.NO_MATCH || message.status == ReturnCode.DISABLED_GEN;
        // Later messages of an ordered PDC have gone ahead, so there a refusal is final.
        if (pdc.mode == DeliveryMode.RUD && (held || (busy && message.busyRetries < settings.busyRetries))) {
            window.parked.add(message);
            window.held |= held;
            window.resumeAt = Math.min(
                    window.resumeAt, engine.now + settings.backOff(held ? Integer.MAX_VALUE : message.busyRetries++));
            engine.pdcs.timers.wakeBy(pdc, window.resumeAt);
        } else {
            complete(message, message.status);
        }
    }

    /** The target has room again, or the wait for that is over. */
    void resume(Pdc pdc) {
        SendWindow window = pdc.sending(settings);
        // A message that is half sent must finish first, since messages do not interleave.
        Outgoing started = window.pending.peek() instanceof Message message && message.nextOffset > 0
                ? window.pending.remove()
                : null;
        for (int i = window.parked.size() - 1; i >= 0; i--) {
            window.parked.get(i).beginAttempt(window.nextMessageId());
            window.pending.addFirst(window.parked.get(i));
        }
        if (started != null) {
            window.pending.addFirst(started);
        }
        window.parked.clear();
        window.held = false;
        window.resumeAt = Transport.NEVER;
        SendWindow.Slot oldest = window.inFlight(window.base);
        if (oldest != null && oldest.waiting && pdc.isOrdered()) {
            goBack(pdc, window.base);
        }
        pump(pdc);
    }

    /** Sends again every packet from this PSN that has no response. */
    void goBack(Pdc pdc, int from) {
        SendWindow window = pdc.sending(settings);
        window.roundPsn = from;
        for (int psn = from; psn != window.next; psn++) {
            SendWindow.Slot slot = window.inFlight(psn);
            if (slot != null) {
                transmit(pdc, psn, slot, true);
            }
        }
    }

    /** Acts on the timers of a PDC's sending side, and sets them again. */
    void expire(Pdc pdc) {
        SendWindow window = pdc.sending(settings);
        if (window.resumeAt <= engine.now) {
            resume(pdc);
        }
        boolean oldest = true;
        for (int psn = window.base; psn - window.next < 0 && !pdc.removed; psn++) {
            SendWindow.Slot slot = window.inFlight(psn);
            // On an ordered PDC the packets behind a gap are not lost, and go again with the oldest that is missing.
            if (slot != null && (oldest || slot.arrived || !pdc.isOrdered())) {
                oldest &= slot.arrived;
                if (slot.deadline <= engine.now && !retry(pdc, psn, slot)) {
                    abort(pdc, ReturnCode.UNDELIVERABLE);
                    return;
                }
            }
            if (slot != null) {
                engine.pdcs.timers.wakeBy(
                        pdc, slot.deadline > engine.now ? slot.deadline : engine.now + settings.timeoutNanos);
            }
        }
        if (window.resumeAt != Transport.NEVER) {
            engine.pdcs.timers.wakeBy(pdc, window.resumeAt);
        }
    }

    /** Starts an initiator's orderly close. */
    void close(Pdc pdc) {
        if (pdc.isSyn()) {
            engine.pdcs.remove(pdc);
            return;
        }
        engine.pdcs.retireFlow(pdc);
        pdc.state = Pdc.State.CLOSED;
        post(pdc, Outgoing.Close.COMMAND);
    }

    /** Ends all that the PDC is sending. An initiator is then gone; a target stays closed until it expires. */
    void abort(Pdc pdc, ReturnCode status) {
        SendWindow window = pdc.sending;
        if (window != null) {
            if (pdc.isInitiator() && !pdc.isSyn() && pdc.state != Pdc.State.CLOSED) {
                // Once only: if it is lost, the target's idle timer does the same.
                emitter.control(pdc, ControlType.CLOSE_COMMAND, window.next, 0, false);
            }
            cancelAll(window, status);
            pdc.sending = null;
        }
        pdc.state = Pdc.State.CLOSED;
        if (pdc.isInitiator()) {
            engine.pdcs.remove(pdc);
        }
    }

    void transmit(Pdc pdc, int psn, SendWindow.Slot slot, boolean again) {
        slot.waiting = false;
        slot.deadline = engine.now + settings.backOff(slot.timeouts);
        engine.pdcs.timers.wakeBy(pdc, slot.deadline);
        if (slot.content instanceof Message message) {
            boolean last = slot.length < 0 || slot.offset + slot.length == message.length();
            emitter.request(
                    pdc,
                    psn,
                    message,
                    slot,
                    again,
                    last || pdc.sending(settings).isFull());
        } else if (slot.content instanceof ReadReturn piece) {
            emitter.readReturn(pdc, psn, fetch(piece), slot, again);
        } else {
            emitter.control(pdc, ControlType.CLOSE_COMMAND, psn, 0, again);
        }
    }

    private void cancelAll(SendWindow window, ReturnCode status) {
        List<Outgoing> all = new ArrayList<>(window.parked);
        for (int psn = window.base; psn != window.next; psn++) {
            SendWindow.Slot slot = window.inFlight(psn);
            if (slot != null) {
                all.add(slot.content);
            }
        }
        all.addAll(window.reads.values());
        all.addAll(window.pending);
        for (Outgoing outgoing : all) {
            if (outgoing instanceof Message message && message.completion != null) {
                complete(message, status);
            } else if (outgoing instanceof ReadReturn piece) {
                piece.tenant().messages--;
            }
        }
    }

    /** Returns false if the packet has had all its retries. */
    private boolean retry(Pdc pdc, int psn, SendWindow.Slot slot) {
        if (!slot.waiting && slot.timeouts++ == settings.retries) {
            return false;
        }
        if (slot.arrived && slot.content instanceof Message message && message.bytesAwaited == 0) {
            slot.deadline = engine.now + settings.backOff(slot.timeouts);
            emitter.control(pdc, ControlType.ACK_REQUEST, psn, message.messageId, true);
            return true;
        }
        pdc.sending(settings).congestion.lost();
        if (pdc.isOrdered()) {
            goBack(pdc, psn);
        } else {
            transmit(pdc, psn, slot, true);
        }
        return true;
    }

    private SendWindow.Slot nextPacket(Pdc pdc, SendWindow window, Message message) {
        int offset = message.nextOffset;
        if (offset == 0 && message.bytesAwaited > 0) {
            window.reads.put(message.messageId, message);
        }
        boolean aborted = message.status != ReturnCode.OK && pdc.mode.isConnected();
        int length = aborted ? SendWindow.Slot.MESSAGE_ERROR : Math.min(pdc.payloadMtu, message.length() - offset);
        message.nextOffset += Math.max(0, length);
        message.packetsInFlight++;
        if (aborted || message.nextOffset == message.length()) {
            message.allSent = true;
            window.pending.remove();
        }
        return window.add(message, offset, length);
    }

    private Response fetch(ReadReturn piece) {
        Response header = piece.response();
        scratch.reset(header.messageId, header.jobId, header.modifiedLength);
        scratch.small = header.small;
        scratch.requestPsn = header.requestPsn;
        scratch.messageOffset = header.messageOffset;
        if (piece.isStillAllowed(engine.tables)) {
            piece.region().memory().read(piece.regionOffset(), scratch.carry(piece.length()), 0, piece.length());
        } else {
            scratch.carry(0);
            scratch.code = ReturnCode.CANCELLED;
        }
        return scratch;
    }

    private void complete(Message message, ReturnCode status) {
        Completion completion = requireNonNull(message.completion);
        completion.status = status;
        completion.length = status == ReturnCode.OK ? message.buffer.capacity() : 0;
        requireNonNull(message.queue).complete(completion);
        message.completion = null;
        message.packetsInFlight = 0;
        message.busyRetries = 0;
        message.forgetBuffer();
        spare.push(message);
    }
}
