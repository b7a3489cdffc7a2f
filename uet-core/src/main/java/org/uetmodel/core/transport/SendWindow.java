package org.uetmodel.core.transport;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.agrona.collections.Int2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The packets of one direction that have no response yet, and what waits to be sent. */
final class SendWindow {
    /** One packet in flight. */
    static final class Slot {
        /** The length of the empty packet that ends a message early. */
        static final int MESSAGE_ERROR = -1;

        /** Null once it has its response. */
        @Nullable
        Outgoing content;

        int offset;
        int length;
        long deadline;
        int timeouts;
        int nacks;
        /** A SACK says that it arrived. */
        boolean arrived;
        /** Its deadline is the end of a wait that a NACK asked for. */
        boolean waiting;
    }

    final CongestionControl congestion;
    final Deque<Outgoing> pending = new ArrayDeque<>(2);
    /** Messages that the target had no room for, to send again at {@link #resumeAt}. */
    final List<Message> parked = new ArrayList<>(0);
    /** Those that wait for data, by message ID. */
    final Int2ObjectHashMap<Message> reads = new Int2ObjectHashMap<>();

    long resumeAt = Transport.NEVER;
    /** No new message starts until the target gives credit. */
    boolean held;

    /** The oldest PSN without a response, so CLEAR_PSN + 1. */
    int base;

    int next;
    /** Where go-back-N last started. */
    int roundPsn;

    int lastMessageId;
    /** The target keeps a response until CLEAR_PSN reaches this. */
    int clearWanted;

    boolean owesClear;

    private @Nullable Slot[] slots = new Slot[4];

    SendWindow(int startPsn, CongestionControl congestion) {
        this.congestion = congestion;
        base = startPsn;
        next = startPsn;
        roundPsn = startPsn - 1;
    }

    boolean isFull() {
        return next - base >= Math.min(congestion.window(), CongestionControl.MAX_WINDOW);
    }

    boolean isIdle() {
        return base == next && pending.isEmpty() && parked.isEmpty() && reads.isEmpty();
    }

    /** Returns null unless the PSN was sent and has no response. */
    @Nullable
    Slot inFlight(int psn) {
        Slot slot = psn - base >= 0 && psn - next < 0 ? slots[psn & (slots.length - 1)] : null;
        return slot == null || slot.content == null ? null : slot;
    }

    /** Gives the content the next PSN. */
    Slot add(Outgoing content, int offset, int length) {
        if (next - base == slots.length) {
            rearrange(2 * slots.length, 0);
        }
        int at = next++ & (slots.length - 1);
        Slot slot = slots[at];
        if (slot == null) {
            slot = new Slot();
            slots[at] = slot;
        }
        slot.content = content;
        slot.offset = offset;
        slot.length = length;
        slot.timeouts = 0;
        slot.nacks = 0;
        slot.arrived = false;
        return slot;
    }

    void remove(Slot slot) {
        slot.content = null;
        while (base != next && inFlight(base) == null) {
            base++;
        }
    }

    /** Moves every PSN on, for a new Start_PSN. */
    void renumber(int difference) {
        rearrange(slots.length, difference);
        base += difference;
        next += difference;
        roundPsn = base - 1;
    }

    /** Never 0, nor that of a read in progress. */
    int nextMessageId() {
        do {
            lastMessageId = lastMessageId % 0xFFFF + 1;
        } while (reads.containsKey(lastMessageId));
        return lastMessageId;
    }

    private void rearrange(int capacity, int difference) {
        @Nullable Slot[] moved = new Slot[capacity];
        for (int psn = base; psn != next; psn++) {
            moved[(psn + difference) & (capacity - 1)] = slots[psn & (slots.length - 1)];
        }
        slots = moved;
    }
}
