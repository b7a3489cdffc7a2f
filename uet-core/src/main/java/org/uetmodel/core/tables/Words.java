package org.uetmodel.core.tables;

import java.lang.invoke.VarHandle;
import org.agrona.UnsafeApi;

/**
 * Reads and writes the NIC's own tables without the JVM's null and bounds checks, which would cost the packet path 7%.
 * Only for an index that is known to lie in the array, and never for a frame's bytes. The tests run with assertions on,
 * and so check every access.
 */
final class Words {
    private static final long BASE = UnsafeApi.arrayBaseOffset(long[].class);

    private Words() {}

    static long get(long[] words, long index) {
        return UnsafeApi.getLong(words, offset(words, index));
    }

    static long getAcquire(long[] words, long index) {
        long word = get(words, index);
        VarHandle.acquireFence();
        return word;
    }

    static void set(long[] words, long index, long word) {
        UnsafeApi.putLong(words, offset(words, index), word);
    }

    static void setRelease(long[] words, long index, long word) {
        VarHandle.releaseFence();
        set(words, index, word);
    }

    static void add(long[] words, long index, long amount) {
        set(words, index, get(words, index) + amount);
    }

    private static long offset(long[] words, long index) {
        assert index >= 0 && index < words.length;
        return BASE + index * Long.BYTES;
    }
}
