package org.uetmodel.core.tables;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/**
 * The counters of all jobs, side by side by slot. Kept in each job's own object, they would cost every packet a cache
 * miss and a TLB miss. Pages never move, so the committer can write while the control plane adds more.
 */
final class JobCounters {
    static final int PACKETS = 0;
    static final int BYTES = 1;
    static final int REJECTED = 2;

    private static final VarHandle CELL = MethodHandles.arrayElementVarHandle(long[].class);
    private static final int DESCRIPTOR_BITS = 3;
    private static final int JOB_LONGS = 4;
    private static final int PAGE_JOBS = 64;

    private volatile long[][] pages = {};

    /** Starts the counters of a new job in this slot. */
    void open(int slot, long descriptorBits) {
        long[][] current = pages;
        if (slot / PAGE_JOBS == current.length) {
            current = Arrays.copyOf(current, current.length + 1);
            current[slot / PAGE_JOBS] = new long[PAGE_JOBS * JOB_LONGS];
        }
        long[] page = current[slot / PAGE_JOBS];
        Arrays.fill(page, at(slot), at(slot) + JOB_LONGS, 0);
        page[at(slot) + DESCRIPTOR_BITS] = descriptorBits;
        pages = current;
    }

    long get(int slot, int counter) {
        return (long) CELL.getAcquire(page(slot), at(slot) + counter);
    }

    /** Plain writes, which the end of the batch publishes. */
    void add(int slot, int counter, long amount) {
        page(slot)[at(slot) + counter] += amount;
    }

    void countDelivered(int slot, int payloadLength) {
        long[] page = page(slot);
        page[at(slot) + PACKETS]++;
        page[at(slot) + BYTES] += payloadLength;
    }

    long descriptorBits(int slot) {
        return page(slot)[at(slot) + DESCRIPTOR_BITS];
    }

    private long[] page(int slot) {
        return pages[slot >>> 6];
    }

    private static int at(int slot) {
        return (slot & (PAGE_JOBS - 1)) * JOB_LONGS;
    }
}
