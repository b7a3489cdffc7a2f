package org.uetmodel.core.tables;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.agrona.BitUtil;
import org.jspecify.annotations.Nullable;

/**
 * A map with one writer and wait-free readers. A slot keeps its key until the arrays are replaced, so a reader can never
 * pair one key with another's value.
 */
public final class RcuLongMap<V> {
    private static final VarHandle VALUE = MethodHandles.arrayElementVarHandle(Object[].class);
    private static final int SMALL = 64;
    private static final Object REMOVED = new Object();
    static final long GOLDEN_RATIO = 0x9E37_79B9_7F4A_7C15L;

    private static final class Slots {
        final long[] keys;
        final int shift;
        final long multiplier;
        final @Nullable Object[] values;

        Slots(int capacity, long multiplier) {
            this.multiplier = multiplier;
            keys = new long[capacity];
            shift = Long.numberOfLeadingZeros(capacity - 1L);
            values = new Object[capacity];
        }

        int home(long key) {
            return (int) ((key * multiplier) >>> shift);
        }

        /** For the writer: the slot that has this key, or the free one where it belongs. */
        int slotOf(long key) {
            int slot = home(key);
            while (values[slot] != null && keys[slot] != key) {
                slot = slot + 1 & keys.length - 1;
            }
            return slot;
        }
    }

    private volatile Slots slots = new Slots(2, GOLDEN_RATIO);
    private int size;
    private int slotsUsed;

    @SuppressWarnings("unchecked")
    public @Nullable V get(long key) {
        Slots current = slots;
        long[] keys = current.keys;
        @Nullable Object[] values = current.values;
        for (int slot = current.home(key); ; slot = slot + 1 & keys.length - 1) {
            Object value = values[slot];
            VarHandle.acquireFence();
            if (value == null) {
                return null;
            }
            if (keys[slot] == key) {
                return value == REMOVED ? null : (V) value;
            }
        }
    }

    public void put(long key, V value) {
        if (2 * capacityFor(slotsUsed) > 3 * slots.keys.length) {
            rebuild(slots.multiplier);
        }
        // A small map is cheap to lay out again, and each of its keys carries much of the traffic.
        for (int tries = 0;
                size < SMALL && tries < 4 && slots.slotOf(key) != slots.home(key) && get(key) == null;
                tries++) {
            rebuild(slots.multiplier * GOLDEN_RATIO);
        }
        Slots current = slots;
        int slot = current.slotOf(key);
        Object old = current.values[slot];
        if (old == null) {
            current.keys[slot] = key;
            slotsUsed++;
        }
        if (old == null || old == REMOVED) {
            size++;
        }
        VALUE.setRelease(current.values, slot, (Object) value);
    }

    public void remove(long key) {
        if (get(key) != null) {
            VALUE.setRelease(slots.values, slots.slotOf(key), REMOVED);
            size--;
        }
    }

    /** Sparse, since every extra probe is a mispredicted branch on the packet path; the more so where it costs little. */
    private static int capacityFor(int entries) {
        return 4 * entries + Math.min(entries * Math.min(entries, 32), 1024);
    }

    private void rebuild(long multiplier) {
        Slots old = slots;
        Slots fresh = new Slots(BitUtil.findNextPositivePowerOfTwo(capacityFor(size + 1)), multiplier);
        for (int from = 0; from < old.keys.length; from++) {
            Object value = old.values[from];
            if (value != null && value != REMOVED) {
                int to = fresh.slotOf(old.keys[from]);
                fresh.keys[to] = old.keys[from];
                fresh.values[to] = value;
            }
        }
        slotsUsed = size;
        slots = fresh;
    }
}
