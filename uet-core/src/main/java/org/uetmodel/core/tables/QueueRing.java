package org.uetmodel.core.tables;

import java.util.function.Consumer;
import org.uetmodel.core.counters.Traffic;

/** A hardware queue, as the data plane sees it. Its counters stay readable after it is closed. */
public final class QueueRing implements Traffic {
    final long[] ring;

    private final String name;
    private final int slot;
    private final QueueSettings settings;
    private volatile int tenants;

    QueueRing(String name, int slot, QueueSettings settings) {
        this.name = name;
        this.slot = slot;
        this.settings = settings;
        ring = Ring.ofDepth(settings.depth());
    }

    /** As {@code process/queue}. */
    public String name() {
        return name;
    }

    public int slot() {
        return slot;
    }

    public QueueSettings settings() {
        return settings;
    }

    /** How many jobs can feed it, with the requests of no job as one. {@link Integer#MAX_VALUE} if any job can. */
    public int tenants() {
        return tenants;
    }

    public void tenants(int tenants) {
        this.tenants = tenants;
    }

    @Override
    public long packets() {
        return Ring.packets(ring);
    }

    @Override
    public long bytes() {
        return Ring.bytes(ring);
    }

    /** For the transport, which has completions in place of descriptors. */
    public void count(int payloadLength) {
        Ring.countBypassed(ring, payloadLength);
    }

    /** For the consumer. */
    public void countDiscarded() {
        Ring.countDiscarded(ring);
    }

    /** The descriptors that were still queued when their job ended. */
    public long discarded() {
        return Ring.discarded(ring);
    }

    /** For the consumer. Passes on what is queued, apart from the descriptors of ended jobs, and returns how many. */
    public int poll(Descriptor descriptor, Consumer<Descriptor> handler) {
        return Ring.poll(ring, descriptor, handler);
    }
}
