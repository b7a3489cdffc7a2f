package org.uetmodel.security;

import org.jspecify.annotations.Nullable;

/**
 * A key that packets name by its SDI. The two kinds cannot stand in for each other. One thread at a time changes it;
 * any number read its {@link KeyState}.
 */
public abstract sealed class SecureDomain permits JobKey, HandleKey {
    private volatile KeyState state;

    SecureDomain(KeySettings settings, @Nullable KeyMaterial an0, @Nullable KeyMaterial an1) {
        state = KeyState.of(settings, an0, an1);
    }

    public final KeyState state() {
        return state;
    }

    /** Publishes a new state with the same SDI. Returns the old one, to wipe once no reader can hold it. */
    public final KeyState replace(KeyState next) {
        KeyState old = state;
        if (next.settings().sdi() != old.settings().sdi()) {
            throw new IllegalArgumentException("a key keeps its SDI");
        }
        state = next;
        return old;
    }
}
