package org.uetmodel.security;

import org.jspecify.annotations.Nullable;

/** One process's key for one peer. */
public final class HandleKey extends SecureDomain {
    /** Copies the material. */
    public HandleKey(KeySettings settings, @Nullable KeyMaterial an0, @Nullable KeyMaterial an1) {
        super(settings, an0, an1);
    }
}
