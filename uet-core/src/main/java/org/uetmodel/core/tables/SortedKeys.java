package org.uetmodel.core.tables;

import java.util.Arrays;
import org.agrona.BitUtil;

/** Finds the last of some rising keys that is at most a given one: a jump by its leading bits, then a search with no branch. */
final class SortedKeys {
    private final long[] keys;
    private final int shift;
    /** For each stretch of keys, where to start. */
    private final int[] starts;
    /** How many keys a search must cover. */
    private final int span;

    /** Takes at least one key, and none that is negative. */
    SortedKeys(long[] keys) {
        this.keys = keys;
        int stretches = BitUtil.findNextPositivePowerOfTwo(2 * keys.length);
        shift = Math.max(
                0,
                Long.numberOfLeadingZeros(stretches - 1L) - Long.numberOfLeadingZeros(keys[keys.length - 1] - keys[0]));
        starts = new int[stretchOf(keys[keys.length - 1]) + 1];
        int widest = 1;
        int last = 0;
        for (int stretch = 0; stretch < starts.length; stretch++) {
            starts[stretch] = last;
            while (last + 1 < keys.length && stretchOf(keys[last + 1]) == stretch) {
                last++;
            }
            widest = Math.max(widest, last - starts[stretch] + 1);
        }
        span = widest;
        Arrays.setAll(starts, stretch -> Math.min(starts[stretch], keys.length - span));
    }

    /** Returns 0 for a key below them all. */
    int floor(long key) {
        int at = starts[stretchOf(Math.max(keys[0], Math.min(key, keys[keys.length - 1])))];
        for (int count = span; count > 1; count -= count >>> 1) {
            at += (count >>> 1) & ~(int) ((key - keys[at + (count >>> 1)]) >> 63);
        }
        return at;
    }

    private int stretchOf(long key) {
        return (int) ((key - keys[0]) >>> shift);
    }
}
