package org.uetmodel.security;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A key's settings and its own copies of the material under each association number, at one moment. */
public final class KeyState {
    private static final int EPOCH_LIFETIME = 16;

    private final KeySettings settings;
    private final @Nullable Association[] associations;

    private KeyState(KeySettings settings, @Nullable KeyMaterial an0, @Nullable KeyMaterial an1) {
        this.settings = settings;
        associations =
                new Association[] {an0 == null ? null : new Association(an0), an1 == null ? null : new Association(an1)
                };
    }

    static KeyState of(KeySettings settings, @Nullable KeyMaterial an0, @Nullable KeyMaterial an1) {
        return new KeyState(settings, an0, an1);
    }

    /** Returns a separate state, with these settings and, under each AN in the map, its material or none. */
    public KeyState with(KeySettings settings, Map<Integer, Optional<KeyMaterial>> changes) {
        if (!Set.of(0, 1).containsAll(changes.keySet())) {
            throw new IllegalArgumentException("an association number is 0 or 1");
        }
        return of(
                settings,
                changes.getOrDefault(0, material(0)).orElse(null),
                changes.getOrDefault(1, material(1)).orElse(null));
    }

    public KeySettings settings() {
        return settings;
    }

    public boolean isLoaded(int an) {
        return associations[an] != null;
    }

    public Set<KeyMaterial.Id> materialIds() {
        return Stream.of(0, 1)
                .flatMap(an -> material(an).stream())
                .map(KeyMaterial::id)
                .collect(Collectors.toUnmodifiableSet());
    }

    /** Equal and newer epochs are never stale. */
    public boolean isStale(int packetEpoch) {
        return (short) (settings.epoch() - packetEpoch) > EPOCH_LIFETIME;
    }

    /** Zeroes the material and every cached key that was derived from it. */
    public void wipe() {
        for (Association association : associations) {
            if (association != null) {
                association.wipe();
            }
        }
    }

    @Nullable
    Association association(int an) {
        return associations[an];
    }

    private Optional<KeyMaterial> material(int an) {
        return Optional.ofNullable(associations[an]).map(Association::material);
    }
}
