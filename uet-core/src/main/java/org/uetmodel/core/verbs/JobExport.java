package org.uetmodel.core.verbs;

import static org.uetmodel.core.Errno.EINVAL;
import static org.uetmodel.core.Errno.EIO;

import org.uetmodel.core.quota.Charge;

/** The capability to import a job, as a file descriptor is in the verbs. It dies with its exporter, and costs nothing. */
public final class JobExport extends Resource {
    private final Job job;

    JobExport(Context owner, Job job) {
        super(owner, "export of job", job.entry().name(), Charge.NONE);
        this.job = job;
        job.retain();
    }

    Job jobFor(Device importer) {
        if (importer != owner.device) {
            throw EINVAL.because(this + " is for another device");
        }
        if (importer.contexts.get(owner.name()) != owner) {
            throw EIO.because("the process that exported job " + name() + " has exited");
        }
        requireOpen();
        job.requireLive();
        return job;
    }

    @Override
    void unpublish() {
        job.release();
    }
}
