package org.uetmodel.core.verbs;

import java.util.LinkedHashSet;
import java.util.Set;
import org.uetmodel.core.counters.Counters;
import org.uetmodel.core.counters.KeyCounter;
import org.uetmodel.core.tables.KeyEntry;
import org.uetmodel.security.JobKey;
import org.uetmodel.security.KeyState;

/** The device's side of a job key. It lives until its handle and all its jobs are gone. */
final class SharedKey {
    final KeyEntry.OfJobs entry;
    final Set<Job> jobs = new LinkedHashSet<>();

    private final Device device;
    private boolean held = true;

    SharedKey(Device device, String name, JobKey key) {
        this.device = device;
        entry = new KeyEntry.OfJobs(key.state().settings().sdi(), name, key, new Counters<>(KeyCounter.values()));
        device.jobKeys.put(name, this);
        device.tables.add(entry);
    }

    void attach(Job job) {
        jobs.add(job);
        job.usedMaterial.addAll(entry.domain().state().materialIds());
    }

    void detach(Job job) {
        jobs.remove(job);
        removeIfUnused();
    }

    void releaseHandle() {
        held = false;
        removeIfUnused();
    }

    /** Throws unless every job of the key may have this state's material. */
    void admit(KeyState next) {
        for (Job job : jobs) {
            SpentKeys.requireFresh(next, job.forbiddenMaterial, job.entry().jobId());
        }
        for (Job job : jobs) {
            job.usedMaterial.addAll(next.materialIds());
        }
    }

    private void removeIfUnused() {
        if (!held && jobs.isEmpty()) {
            device.jobKeys.remove(entry.name());
            device.tables.remove(entry);
        }
    }
}
