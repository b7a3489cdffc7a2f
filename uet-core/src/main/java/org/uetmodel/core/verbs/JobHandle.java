package org.uetmodel.core.verbs;

import static org.uetmodel.core.Errno.EINVAL;

import java.util.Optional;
import org.uetmodel.core.quota.Charge;
import org.uetmodel.core.tables.JobEntry;

/** A context's hold on a job, from making it or importing it. */
public final class JobHandle extends Resource {
    final Job job;

    JobHandle(Context owner, Job job, Charge charge) {
        super(owner, "job", job.entry().name(), charge);
        this.job = job;
        job.retain();
    }

    /** The job's name, JobID and counters, which stay readable after it ends. */
    public JobEntry entry() {
        return job.entry();
    }

    /** Returns a capability to hand to another process. */
    public JobExport export() {
        return call("export_job", name(), () -> {
            job.requireLive();
            return new JobExport(owner, job);
        });
    }

    /**
     * Privileged. Ends the job at once, with its endpoints and regions, and takes it off every allow list. Returns once
     * no reader can deliver for it. Its handles and jkeys can then only be closed.
     */
    public void revoke() {
        run("revoke", () -> {
            owner.requirePrivilege();
            job.requireLive();
            job.end();
        });
    }

    /** Privileged, since it redirects every member. Replaces any entry at the index. */
    public void insertAddress(int index, JobAddress address) {
        run("insert_address", () -> {
            requireWritable(index);
            Destination.requireInScope(job, address.peer(), EINVAL);
            job.addresses.set(index, address);
        });
    }

    /** Privileged. */
    public void removeAddress(int index) {
        run("remove_address", () -> {
            requireWritable(index);
            job.addresses.set(index, null);
            owner.device.tables.accessRemoved();
        });
    }

    public Optional<JobAddress> address(int index) {
        requireOpen();
        return Optional.ofNullable(job.addresses.get(Destination.checkIndex(job, index)));
    }

    private void requireWritable(int index) {
        owner.requirePrivilege();
        job.requireLive();
        Destination.checkIndex(job, index);
    }

    @Override
    void unpublish() {
        job.release();
    }
}
