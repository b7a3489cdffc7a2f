package org.uetmodel.core.tables;

/**
 * A region, as the data plane sees it.
 *
 * @param length unsigned
 * @param jobSlot the one job that may use it, or {@link #ANY}
 * @param resourceIndex the one index that reaches it, or {@link #ANY}
 * @param anonymous whether a request that matched no job may use it
 */
public record RegionEntry(
        long key,
        long length,
        boolean readable,
        boolean writable,
        int jobSlot,
        int resourceIndex,
        boolean anonymous,
        Memory memory) {
    public static final int ANY = -1;

    public boolean admits(int matchedJobSlot, int index) {
        boolean job = matchedJobSlot == Tables.NO_JOB ? anonymous : jobSlot == ANY || jobSlot == matchedJobSlot;
        return job && (resourceIndex == ANY || resourceIndex == index);
    }

    /** Without wrap-around. */
    public boolean holds(long offset, long extent) {
        return Long.compareUnsigned(offset, length) <= 0 && Long.compareUnsigned(extent, length - offset) <= 0;
    }
}
