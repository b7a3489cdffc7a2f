package org.uetmodel.security;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Hands out the counters that make IVs unique. They are kept by key material, not by SDI or object, because the same
 * material may be loaded twice, or again after a restart.
 */
public interface CounterLease {
    /** Counters lie below this. A server adds it to its own, so the two directions of a client's key never meet. */
    long LIMIT = 1L << 47;

    /** Returns the first of {@code count} counters that it has never given out for this material. */
    long reserve(KeyMaterial.Id material, int count);

    /** Whether that holds across restarts too. A lease that cannot promise it seals only under test keys. */
    boolean isDurable();

    /** A lease that counts in memory, for simulators and offline tools. Threads may share it. */
    static CounterLease forTestKeys() {
        Map<KeyMaterial.Id, AtomicLong> next = new ConcurrentHashMap<>();
        return new CounterLease() {
            @Override
            public long reserve(KeyMaterial.Id material, int count) {
                return next.computeIfAbsent(material, unused -> new AtomicLong())
                        .getAndAdd(count);
            }

            @Override
            public boolean isDurable() {
                return false;
            }
        };
    }
}
