package org.uetmodel.security;

import org.jspecify.annotations.Nullable;

/** A device-wide key that all the processes of a job share. */
public final class JobKey extends SecureDomain {
    /** Copies the material. */
    public JobKey(KeySettings settings, @Nullable KeyMaterial an0, @Nullable KeyMaterial an1) {
        super(settings, an0, an1);
    }
}
