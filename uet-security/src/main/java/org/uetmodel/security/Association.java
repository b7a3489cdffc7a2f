package org.uetmodel.security;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The material under one association number, with a cache of the packet keys derived from it. Any thread may read and
 * fill the cache; a lost race only costs a derivation.
 */
final class Association {
    static final int CACHE_SLOTS = 4096;

    private static final int WAYS = 4;

    private final KeyMaterial material;
    private final PacketKey direct;
    private final AtomicReference<@Nullable AtomicReferenceArray<@Nullable PacketKey>> cache = new AtomicReference<>();
    private volatile boolean wiped;

    Association(KeyMaterial material) {
        this.material = material.copy();
        direct = PacketKey.direct(this.material);
    }

    KeyMaterial material() {
        return material;
    }

    boolean isWiped() {
        return wiped;
    }

    /** Returns the cached key, or derives one and leaves the cache alone. */
    PacketKey packetKey(KeyContext context) {
        if (context.isDirect()) {
            return direct;
        }
        AtomicReferenceArray<@Nullable PacketKey> slots = cache.get();
        for (int way = 0; slots != null && way < WAYS; way++) {
            PacketKey cached = slots.get(slot(context, way));
            if (cached != null && cached.isFor(context)) {
                return cached;
            }
        }
        return PacketKey.derive(material, context);
    }

    /** Only for a key that sealed or authenticated a packet, so that forgeries cannot push good keys out. */
    void remember(PacketKey key, KeyContext context) {
        if (context.isDirect() || !key.markCached()) {
            return;
        }
        if (cache.get() == null) {
            cache.compareAndSet(null, new AtomicReferenceArray<>(CACHE_SLOTS));
        }
        AtomicReferenceArray<@Nullable PacketKey> slots = requireNonNull(cache.get());
        int victim = slot(context, context.generation() & (WAYS - 1));
        for (int way = 0; way < WAYS; way++) {
            PacketKey held = slots.get(slot(context, way));
            if (held == null || held.isOutdatedBy(context)) {
                victim = slot(context, way);
                break;
            }
        }
        slots.set(victim, key);
    }

    void wipe() {
        wiped = true;
        material.close();
        direct.destroy();
        AtomicReferenceArray<@Nullable PacketKey> slots = cache.getAndSet(null);
        for (int slot = 0; slots != null && slot < CACHE_SLOTS; slot++) {
            PacketKey key = slots.get(slot);
            if (key != null) {
                key.destroy();
            }
        }
    }

    /** By source alone, so that a sender that rekeys replaces its own old key. */
    private static int slot(KeyContext context, int way) {
        return (context.sourceHash() * WAYS + way) & (CACHE_SLOTS - 1);
    }
}
