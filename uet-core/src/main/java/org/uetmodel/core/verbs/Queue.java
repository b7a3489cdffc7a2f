package org.uetmodel.core.verbs;

import java.util.function.Consumer;
import org.uetmodel.core.tables.Descriptor;
import org.uetmodel.core.tables.QueueRing;
import org.uetmodel.core.tables.QueueSettings;
import org.uetmodel.core.tables.Tables;

/** A hardware queue. It belongs to a process and to no protection domain, so labels of several jobs may feed it. */
public final class Queue extends Resource {
    final QueueRing ring;

    private final Descriptor descriptor;

    Queue(Context owner, String name, QueueSettings settings) {
        super(owner, "queue", name, owner.chargeFor(DeviceResource.QUEUE));
        ring = owner.device.tables.queues().add(slot -> new QueueRing(owner.name() + "/" + name, slot, settings));
        descriptor = new Descriptor(owner.device.tables.jobs());
        owner.queues.put(name, this);
    }

    /** The queue's full name, settings and counters, which stay readable after it is closed. */
    public QueueRing ring() {
        return ring;
    }

    /** Passes on the queued descriptors and returns how many. It never waits. One thread polls at a time. */
    public int poll(Consumer<Descriptor> consumer) {
        requireOpen();
        return ring.poll(descriptor, consumer);
    }

    @Override
    void unpublish() {
        owner.queues.remove(name());
        Tables tables = owner.device.tables;
        tables.retire(() -> tables.queues().free(ring.slot()));
    }
}
