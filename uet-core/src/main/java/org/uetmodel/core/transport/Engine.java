package org.uetmodel.core.transport;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.uetmodel.core.path.NextHop;
import org.uetmodel.core.path.PathTable;
import org.uetmodel.core.tables.QueueRing;
import org.uetmodel.core.tables.Tables;

/** What the parts of a transport share. */
final class Engine {
    final Tables tables;
    final PathTable paths;
    final TransportSettings settings;
    final RandomGenerator random;
    final Emitter emitter;
    final PdcTable pdcs;
    final Trigger trigger;
    final Map<QueueRing, WorkQueue> queues = new LinkedHashMap<>();
    long now;

    Engine(Tables tables, PathTable paths, TransportSettings settings, RandomGenerator random, Emitter emitter) {
        this.tables = tables;
        this.paths = paths;
        this.settings = settings;
        this.random = random;
        this.emitter = emitter;
        pdcs = new PdcTable(settings, tables.jobs(), random.nextInt(0xFFFF));
        trigger = new Trigger(tables, paths);
    }

    WorkQueue queue(QueueRing ring) {
        WorkQueue queue = queues.get(ring);
        return queue != null ? queue : queues.computeIfAbsent(ring, WorkQueue::new);
    }

    /** The payload that fits the path to a peer. */
    int payloadMtu(Route route) {
        NextHop hop = paths.find(route.peer);
        return hop == null ? settings.payloadMtu : settings.payloadMtuWithin(hop.mtu());
    }
}
