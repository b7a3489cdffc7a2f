package org.uetmodel.core.verbs;

import static org.uetmodel.core.Errno.EINVAL;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.uetmodel.core.tables.JobEntry;
import org.uetmodel.core.transport.Authority;

/** A protection domain's right to use a job. The NIC writes the JobID from it; it is never on the wire. */
public final class Jkey extends Resource {
    final ProtectionDomain domain;
    final Job job;

    final Authority authority = new Authority() {
        @Override
        public JobEntry job() {
            return job.entry();
        }

        @Override
        public boolean isValid() {
            return isOpen() && job.entry().isLive();
        }
    };

    private final Set<Resource> users = new LinkedHashSet<>(2);

    Jkey(ProtectionDomain domain, JobHandle handle) {
        super(domain.owner, "jkey of job", handle.name(), domain.owner.chargeObjects(1));
        this.domain = domain;
        job = handle.job;
        pin(domain);
        pin(handle);
        job.jkeys.add(this);
    }

    void requireUsableIn(ProtectionDomain user) {
        requireOpen();
        if (domain != user) {
            throw EINVAL.because(this + " belongs to another protection domain");
        }
        job.requireLive();
    }

    void endUsers() {
        for (Resource user : List.copyOf(users)) {
            user.jobEnded(this);
        }
    }

    @Override
    void addUser(Resource user) {
        super.addUser(user);
        users.add(user);
    }

    @Override
    void removeUser(Resource user) {
        super.removeUser(user);
        users.remove(user);
    }

    @Override
    void unpublish() {
        job.jkeys.remove(this);
        // A sender may be using it.
        owner.device.tables.accessRemoved();
    }
}
