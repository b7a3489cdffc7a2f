package org.uetmodel.core.tables;

import org.jspecify.annotations.Nullable;
import org.uetmodel.core.counters.Traffic;

/** A job, as the data plane sees it. Its counters stay readable after it has ended. */
public final class JobEntry implements Traffic {
    public static final int MAX_JOB_ID = 0xFF_FFFF;

    private final String name;
    private final int jobId;
    private final int slot;
    private final long word;
    private final @Nullable KeyEntry key;
    private final JobCounters counters;
    private volatile boolean ended;
    /** Once its slot may go to another job. */
    private volatile long @Nullable [] finalCounts;

    JobEntry(String name, int jobId, int slot, int serial, @Nullable KeyEntry key, JobCounters counters) {
        this.name = name;
        this.jobId = jobId;
        this.slot = slot;
        this.key = key;
        this.counters = counters;
        word = JobWord.of(slot, serial, key == null ? KeyEntry.CLEAR : key.sdi());
        counters.open(slot);
    }

    public String name() {
        return name;
    }

    public int jobId() {
        return jobId;
    }

    public int slot() {
        return slot;
    }

    public @Nullable KeyEntry key() {
        return key;
    }

    public boolean isLive() {
        return !ended;
    }

    @Override
    public long packets() {
        return read(JobCounters.PACKETS);
    }

    @Override
    public long bytes() {
        return read(JobCounters.BYTES);
    }

    /** The packets that matched the job and were then refused or dropped. */
    public long rejected() {
        return read(JobCounters.REJECTED);
    }

    /** Its {@link JobWord}. */
    long word() {
        return word;
    }

    void end() {
        ended = true;
    }

    /** For after the grace period. */
    void freezeCounters() {
        finalCounts = new long[] {packets(), bytes(), rejected()};
    }

    private long read(int counter) {
        // In this order, so that a value which is already the next job's is never returned.
        long live = counters.get(slot, counter);
        long[] frozen = finalCounts;
        return frozen == null ? live : frozen[counter];
    }
}
