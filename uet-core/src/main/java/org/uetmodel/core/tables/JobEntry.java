package org.uetmodel.core.tables;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.counters.Traffic;

/** A job, as the data plane sees it. */
public final class JobEntry extends Traffic {
    public static final int MAX_JOB_ID = 0xFF_FFFF;

    private static final VarHandle REJECTED = field(MethodHandles.lookup(), "rejected");

    private final String name;
    private final int jobId;
    private final int slot;
    private final long descriptorBits;
    private final @Nullable KeyEntry key;
    private volatile boolean ended;
    private long rejected;

    JobEntry(String name, int jobId, int slot, int serial, @Nullable KeyEntry key) {
        this.name = name;
        this.jobId = jobId;
        this.slot = slot;
        descriptorBits = Descriptor.jobBits(slot, serial);
        this.key = key;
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

    /** The packets that matched the job and were then refused or dropped. */
    public long rejected() {
        return (long) REJECTED.getOpaque(this);
    }

    /** For the committer. */
    public void countRejected() {
        REJECTED.setOpaque(this, rejected + 1);
    }

    /** Tells the job apart from earlier ones in its slot. */
    long descriptorBits() {
        return descriptorBits;
    }

    void end() {
        ended = true;
    }
}
