package org.uetmodel.core.verbs;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.uetmodel.core.tables.Descriptor;
import org.uetmodel.core.tables.QueueRing;
import org.uetmodel.core.tables.QueueSettings;
import org.uetmodel.core.tables.Tables;

/** A hardware queue. It belongs to a process and to no protection domain, so labels of several jobs may feed it. */
public final class Queue extends Resource {
    final QueueRing ring;

    private final Descriptor descriptor;
    /** For each job, "any" and "anonymous", how many endpoints let it feed this queue. */
    private final Map<Object, Integer> feeders = new HashMap<>(2);

    Queue(Context owner, String name, QueueSettings settings) {
        super(owner, "queue", name, owner.chargeFor(DeviceResource.QUEUE));
        ring = owner.device.tables.queues().add(owner.name() + "/" + name, settings);
        descriptor = new Descriptor(owner.device.tables.jobs());
        owner.queues.put(name, this);
        owner.device.descriptors += settings.depth();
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

    /** Counts an endpoint that comes (+1) or goes (-1). */
    void feed(Allow allow, int change) {
        List<Object> tenants = new ArrayList<>();
        for (Jkey jkey : allow.jobs()) {
            tenants.add(jkey.job);
        }
        if (allow.anonymous()) {
            tenants.add("anonymous");
        }
        if (allow.anyJob()) {
            tenants.add("any");
        }
        for (Object tenant : tenants) {
            feeders.merge(tenant, change, (count, more) -> count + more == 0 ? null : count + more);
        }
        ring.tenants(feeders.containsKey("any") ? Integer.MAX_VALUE : feeders.size());
    }

    @Override
    void unpublish() {
        owner.queues.remove(name());
        owner.device.descriptors -= ring.settings().depth();
        Tables tables = owner.device.tables;
        tables.retire(() -> tables.queues().free(ring.slot()));
    }
}
