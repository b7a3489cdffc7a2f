package org.uetmodel.core.tables;

import static java.util.Objects.requireNonNull;
import static org.uetmodel.core.Errno.ENOSPC;

import java.util.Arrays;
import java.util.function.IntFunction;
import org.agrona.collections.IntArrayQueue;
import org.jspecify.annotations.Nullable;

/**
 * Gives entries small numbers, so that packets and descriptors can name them without holding a reference. The writer
 * frees a slot only after a grace period, and the slot that has been free longest is reused first.
 */
public final class Pool<E> {
    private final String contents;
    private final int limit;
    private final IntArrayQueue freeSlots = new IntArrayQueue();
    private volatile @Nullable Object[] entries = new Object[4];
    private int slotsMade;
    private int size;

    Pool(String contents, int limit) {
        this.contents = contents;
        this.limit = limit;
    }

    /** Returns the entry in a slot that is known to be in use. */
    public E get(int slot) {
        return requireNonNull(find(slot));
    }

    @SuppressWarnings("unchecked")
    public @Nullable E find(int slot) {
        return (E) entries[slot];
    }

    /** A reader may see an old value. */
    public int size() {
        return size;
    }

    /** Throws ENOSPC unless {@link #add} will succeed. */
    public void requireRoom() {
        if (freeSlots.isEmpty() && slotsMade == limit) {
            throw ENOSPC.because("a device holds at most " + limit + " " + contents);
        }
    }

    public E add(IntFunction<E> entryForSlot) {
        requireRoom();
        int slot = freeSlots.isEmpty() ? slotsMade : freeSlots.peekInt();
        E entry = entryForSlot.apply(slot);
        if (slot == slotsMade) {
            slotsMade++;
        } else {
            freeSlots.pollInt();
        }
        @Nullable Object[] current = slot < entries.length ? entries : Arrays.copyOf(entries, 2 * slot);
        current[slot] = entry;
        // The volatile write publishes the entry before any table can name its slot.
        entries = current;
        size++;
        return entry;
    }

    public void free(int slot) {
        entries[slot] = null;
        freeSlots.addInt(slot);
        size--;
    }
}
