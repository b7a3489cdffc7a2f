package org.uetmodel.core.tables;

import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A device's hardware queues, by slot. A packet goes from the slot straight to the {@link Ring}. */
public final class Queues {
    private final Pool<QueueRing> queues = new Pool<>("queues", Tables.MAX_QUEUES);
    /** Null where no queue is open. */
    private volatile long[][] rings = new long[4][];

    /** Returns the queue in a slot that is known to be in use. */
    public QueueRing get(int slot) {
        return queues.get(slot);
    }

    public @Nullable QueueRing find(int slot) {
        return queues.find(slot);
    }

    /** Throws ENOSPC unless {@link #add} will succeed. */
    public void requireRoom() {
        queues.requireRoom();
    }

    public QueueRing add(String name, QueueSettings settings) {
        QueueRing queue = queues.add(slot -> new QueueRing(name, slot, settings));
        long[][] current = queue.slot() < rings.length ? rings : Arrays.copyOf(rings, 2 * queue.slot());
        current[queue.slot()] = queue.ring;
        rings = current;
        return queue;
    }

    /** For after the grace period. */
    public void free(int slot) {
        rings[slot] = null;
        queues.free(slot);
    }

    /** By slot, for {@link Ring#append}. It has every queue that a frame classified before this call can name. */
    public long[][] rings() {
        return rings;
    }

    /** For the queue's consumer. Passes on what is queued, and returns how many. */
    public int poll(int slot, Descriptor descriptor, Consumer<Descriptor> handler) {
        long[] ring = rings[slot];
        return ring == null ? 0 : Ring.poll(ring, descriptor, handler);
    }
}
