package org.uetmodel.core.tables;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.agrona.collections.LongHashSet;

/**
 * The label table for each JobID and FEP, where the source does not matter. A route is one word in one of two adjacent
 * places, so a lookup is one cache miss and no branch. The few that find both places taken are left to the full table.
 */
final class RouteCache {
    private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(long[].class);
    private static final int TABLE_BITS = 20;
    private static final long MULTIPLIER = (RcuLongMap.GOLDEN_RATIO >>> TABLE_BITS) | 1;

    private final LongHashSet leftOut = new LongHashSet();
    /** Each is | key + 1:44 | table:20 |, or 0. */
    private long[] words = new long[2];

    private int size;

    /** Returns the table's slot, or {@link LabelTables#NONE} if it is not here. */
    int get(long key) {
        long[] current = words;
        long wanted = word(key, 0);
        long at = home(current, wanted);
        // Only the word with this key comes out small.
        long second = Words.get(current, at + 1) ^ wanted;
        long difference = (Words.get(current, at) ^ wanted) - second;
        long least = second + (difference & (difference >> 63));
        return (int) (least & ((least - (1 << TABLE_BITS)) >> 63));
    }

    void add(long key, int table) {
        size++;
        if (words.length <= Math.max(4 * size, Math.min(32 * size, 1024))) {
            long[] larger = new long[2 * words.length + 32];
            Long[] waiting = leftOut.toArray(new Long[0]);
            leftOut.clear();
            for (long word : words) {
                if (word != 0) {
                    place(larger, word);
                }
            }
            for (long word : waiting) {
                place(larger, word);
            }
            VarHandle.releaseFence();
            words = larger;
        }
        place(words, word(key, table));
    }

    void remove(long key, int table) {
        size--;
        long word = word(key, table);
        if (!replace(words, word, word, 0)) {
            leftOut.remove(word);
        }
    }

    private void place(long[] into, long word) {
        if (!replace(into, word, 0, word)) {
            leftOut.add(word);
        }
    }

    /** In whichever of a route's two places holds {@code old}. */
    private static boolean replace(long[] in, long route, long old, long replacement) {
        int at = (int) home(in, route & -(1L << TABLE_BITS));
        return WORD.compareAndSet(in, at, old, replacement) || WORD.compareAndSet(in, at + 1, old, replacement);
    }

    private static long word(long key, int table) {
        return ((key + 1) << TABLE_BITS) | table;
    }

    private static long home(long[] in, long keyBits) {
        return (((keyBits * MULTIPLIER) >>> 32) * (in.length - 1)) >>> 32;
    }
}
