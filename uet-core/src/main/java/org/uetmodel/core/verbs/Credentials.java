package org.uetmodel.core.verbs;

import org.jspecify.annotations.Nullable;
import org.uetmodel.core.quota.Cgroup;

/**
 * Who opens a context.
 *
 * @param privileged may make jobs and job keys, write paths and address tables, and grant names
 * @param cgroup is charged for the context and its objects; a kernel user has none
 */
public record Credentials(boolean privileged, @Nullable Cgroup cgroup) {
    /** A launcher or other administrator. */
    public static final Credentials ADMIN = new Credentials(true, null);
    /** A user in the kernel, such as storage. It needs grants like any process. */
    public static final Credentials KERNEL = new Credentials(false, null);

    public static Credentials user(Cgroup cgroup) {
        return new Credentials(false, cgroup);
    }
}
