package org.uetmodel.core.tables;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/**
 * The counters of all jobs, side by side by slot, after those of no job. Kept in each job's own object, they would cost
 * every packet a cache miss. Pages never move, so the committer can write while the control plane adds more.
 */
public final class JobCounters {
    static final int PACKETS = 0;
    static final int BYTES = 1;
    static final int REJECTED = 2;

    private static final VarHandle CELL = MethodHandles.arrayElementVarHandle(long[].class);
    private static final int PAGE_BITS = 6;
    private static final int PAGE_LONGS = 4 << PAGE_BITS;

    private long[][] pages = {new long[PAGE_LONGS]};

    /** For the committer. Plain writes, which the end of its batch publishes. Takes {@link Tables#NO_JOB} too. */
    public void countDelivered(int slot, int payloadLength) {
        long[] page = page(slot);
        Words.add(page, at(slot, PACKETS), 1);
        Words.add(page, at(slot, BYTES), payloadLength);
    }

    /** As {@link #countDelivered}. */
    public void countRejected(int slot) {
        page(slot)[at(slot, REJECTED)]++;
    }

    /** Starts the counters of a new job in this slot. */
    void open(int slot) {
        long[][] current = pages;
        if ((slot + 1) >>> PAGE_BITS == current.length) {
            current = Arrays.copyOf(current, current.length + 1);
            current[current.length - 1] = new long[PAGE_LONGS];
        }
        for (int counter = PACKETS; counter <= REJECTED; counter++) {
            current[(slot + 1) >>> PAGE_BITS][at(slot, counter)] = 0;
        }
        VarHandle.releaseFence();
        pages = current;
    }

    long get(int slot, int counter) {
        return (long) CELL.getAcquire(page(slot), at(slot, counter));
    }

    private long[] page(int slot) {
        return pages[(slot + 1) >>> PAGE_BITS];
    }

    /** The two counters that every packet needs fill the first half of a page, and so the fewest cache lines. */
    private static int at(int slot, int counter) {
        int pair = 2 * ((slot + 1) & ((1 << PAGE_BITS) - 1));
        return pair + (counter == REJECTED ? PAGE_LONGS / 2 : counter);
    }
}
