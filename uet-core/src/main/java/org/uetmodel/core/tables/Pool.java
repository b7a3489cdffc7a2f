package org.uetmodel.core.tables;

import static java.util.Objects.requireNonNull;
import static org.uetmodel.core.Errno.ENOSPC;

import java.util.concurrent.atomic.AtomicReferenceArray;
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
    private volatile AtomicReferenceArray<@Nullable E> entries = new AtomicReferenceArray<>(4);
    private int slotsMade;

    Pool(String contents, int limit) {
        this.contents = contents;
        this.limit = limit;
    }

    /** Returns the entry in a slot that is known to be in use. */
    public E get(int slot) {
        return requireNonNull(entries.get(slot));
    }

    public @Nullable E find(int slot) {
        return entries.get(slot);
    }

    /** One more than the highest slot ever used. */
    public int extent() {
        return entries.length();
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
        if (slot == entries.length()) {
            grow();
        }
        entries.setRelease(slot, entry);
        return entry;
    }

    public void free(int slot) {
        entries.setRelease(slot, null);
        freeSlots.addInt(slot);
    }

    private void grow() {
        AtomicReferenceArray<@Nullable E> larger = new AtomicReferenceArray<>(2 * entries.length());
        for (int slot = 0; slot < entries.length(); slot++) {
            larger.setPlain(slot, entries.getPlain(slot));
        }
        entries = larger;
    }
}
