package org.uetmodel.core.verbs;

import java.util.Locale;

/** The resource types that a device can declare to the cgroup controller, beside the kernel's two. */
public enum DeviceResource {
    /** A job handle, made or imported. */
    JOB,
    /** A job key or a handle key. */
    KEY,
    QUEUE;

    /** The name in {@code rdma.max}. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
