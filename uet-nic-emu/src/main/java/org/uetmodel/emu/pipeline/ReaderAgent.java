package org.uetmodel.emu.pipeline;

import java.util.ArrayDeque;
import java.util.Deque;
import org.agrona.concurrent.Agent;
import org.jctools.queues.atomic.SpscAtomicArrayQueue;

/** Fills slots of its own for the worker on its thread. */
final class ReaderAgent implements Agent {
    static final int SLOTS = 4;

    private final SharedSource source;
    private final SpscAtomicArrayQueue<Slot> filled;
    private final SpscAtomicArrayQueue<Slot> committed = new SpscAtomicArrayQueue<>(SLOTS);
    /** A stack, since the slot that came back last is the likeliest to be in the cache. */
    private final Deque<Slot> free = new ArrayDeque<>();

    private int slotsMade;

    ReaderAgent(SharedSource source, SpscAtomicArrayQueue<Slot> filled) {
        this.source = source;
        this.filled = filled;
    }

    @Override
    public int doWork() {
        for (Slot slot = committed.poll(); slot != null; slot = committed.poll()) {
            free.push(slot);
        }
        if (free.isEmpty() && slotsMade < SLOTS) {
            slotsMade++;
            free.push(new Slot(committed));
        }
        if (free.isEmpty() || !source.tryFill(free.element())) {
            return 0;
        }
        filled.add(free.pop());
        return 1;
    }

    @Override
    public String roleName() {
        return "uet-reader";
    }
}
