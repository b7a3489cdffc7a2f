package org.uetmodel.core.tables;

import static java.util.Objects.requireNonNullElse;

import java.util.stream.Stream;

/** A process, as the data plane sees it: the peers for which it holds a keyed handle. */
public final class ProcessEntry {
    private static final KeyEntry.OfHandle[] NO_KEYS = {};

    /** By a hash of the peer's address. */
    private final RcuLongMap<KeyEntry.OfHandle[]> handleKeys = new RcuLongMap<>();

    public boolean hasKeyFor(int fep, boolean v6, long high, long low) {
        for (KeyEntry.OfHandle key : bucket(hash(high, low))) {
            if (key.serves(fep, v6, high, low)) {
                return true;
            }
        }
        return false;
    }

    void add(KeyEntry.OfHandle key) {
        long hash = hash(key.peer().high(), key.peer().low());
        handleKeys.put(
                hash, Stream.concat(Stream.of(bucket(hash)), Stream.of(key)).toArray(KeyEntry.OfHandle[]::new));
    }

    void remove(KeyEntry.OfHandle key) {
        long hash = hash(key.peer().high(), key.peer().low());
        KeyEntry.OfHandle[] rest = Stream.of(bucket(hash))
                .filter(other -> other.sdi() != key.sdi())
                .toArray(KeyEntry.OfHandle[]::new);
        if (rest.length == 0) {
            handleKeys.remove(hash);
        } else {
            handleKeys.put(hash, rest);
        }
    }

    private KeyEntry.OfHandle[] bucket(long hash) {
        return requireNonNullElse(handleKeys.get(hash), NO_KEYS);
    }

    private static long hash(long high, long low) {
        return high * RcuLongMap.GOLDEN_RATIO + low;
    }
}
