package org.uetmodel.core.tables;

import java.util.Collection;
import org.agrona.collections.IntHashSet;

/** The jobs that an absolute endpoint admits. Immutable. */
public final class Admission {
    private final boolean anyJob;
    private final boolean anonymous;
    private final IntHashSet jobSlots = new IntHashSet();

    /** @param anonymous whether to admit a request that matched no job */
    public Admission(boolean anyJob, boolean anonymous, Collection<JobEntry> jobs) {
        this.anyJob = anyJob;
        this.anonymous = anonymous;
        for (JobEntry job : jobs) {
            jobSlots.add(job.slot());
        }
    }

    public boolean admits(int jobSlot) {
        return jobSlot == Tables.NO_JOB ? anonymous : anyJob || jobSlots.contains(jobSlot);
    }
}
