package org.uetmodel.core.verbs;

import static org.uetmodel.core.Errno.EINVAL;
import static org.uetmodel.core.Errno.EKEYREVOKED;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.tables.JobEntry;
import org.uetmodel.core.tables.JobTable;
import org.uetmodel.security.KeyMaterial;

/** The device's side of a job, which handles and exports keep alive. */
final class Job {
    final Device device;
    final JobTable.Placed placed;
    final @Nullable SharedKey key;
    final Set<Jkey> jkeys = new LinkedHashSet<>(2);
    final AtomicReferenceArray<@Nullable JobAddress> addresses;
    /** Material under which packets of an earlier job with this JobID may have been recorded. */
    final Set<KeyMaterial.Id> forbiddenMaterial;
    /** All that the key has held during this job's life. */
    final Set<KeyMaterial.Id> usedMaterial = new HashSet<>(0);

    private int references;

    Job(Device device, JobSpec spec) {
        this.device = device;
        key = spec.key() == null ? null : spec.key().key;
        addresses = new AtomicReferenceArray<>(spec.addressTableSize());
        forbiddenMaterial = key == null ? Set.of() : device.spentKeys.of(key.entry.sdi(), spec.jobId());
        placed = device.tables.jobs().add(spec.name(), spec.jobId(), spec.scope(), key == null ? null : key.entry);
        device.jobs.put(spec.name(), this);
        if (key != null) {
            key.attach(this);
        }
    }

    /** Throws unless the job can be made. */
    static void check(Context creator, JobSpec spec) {
        Device device = creator.device;
        Device.requireFreeName(device.jobs, "job", spec.name());
        device.tables.jobs().check(spec.jobId(), spec.scope());
        if (spec.key() != null) {
            spec.key().requireOpen();
            SharedKey key = spec.key().key;
            if (spec.key().owner.device != device) {
                throw EINVAL.because(spec.key() + " is on another device");
            }
            SpentKeys.requireFresh(
                    key.entry.domain().state(), device.spentKeys.of(key.entry.sdi(), spec.jobId()), spec.jobId());
        }
    }

    JobEntry entry() {
        return placed.entry();
    }

    void requireLive() {
        if (!entry().isLive()) {
            throw EKEYREVOKED.because("job " + entry().name() + " was revoked");
        }
    }

    void retain() {
        references++;
    }

    void release() {
        if (--references == 0 && entry().isLive()) {
            end();
        }
    }

    void end() {
        device.tables.retire(device.tables.jobs().remove(placed));
        device.jobs.remove(entry().name());
        for (Jkey jkey : jkeys) {
            jkey.endUsers();
        }
        if (key != null) {
            device.spentKeys.add(key.entry.sdi(), entry().jobId(), usedMaterial);
            key.detach(this);
        }
    }
}
