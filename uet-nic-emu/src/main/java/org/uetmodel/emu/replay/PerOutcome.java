package org.uetmodel.emu.replay;

import java.util.HashMap;
import java.util.Map;
import org.agrona.collections.Long2ObjectHashMap;
import org.uetmodel.core.steering.Decisions;
import org.uetmodel.core.steering.FrameBatch;
import org.uetmodel.emu.config.Host;
import org.uetmodel.emu.pipeline.Observer;

/** An observer that works out what it needs once for each distinct outcome, and then only looks it up for a frame. */
public abstract class PerOutcome<T> implements Observer {
    private final Map<Host, Long2ObjectHashMap<T>> prepared = new HashMap<>();

    protected abstract T prepare(Outcome outcome);

    protected abstract void accept(T prepared, FrameBatch batch, int frame);

    /** Equal for frames with equal outcomes, until the tables change. */
    public static long keyOf(Decisions decisions, int frame) {
        long queue = decisions.isDelivered(frame) ? decisions.queueSlot(frame) : 0;
        return (queue << 32)
                | ((decisions.jobSlot(frame) + 1L) << 8)
                | decisions.reason(frame).ordinal();
    }

    @Override
    public final void observe(Host host, Decisions decisions, int from, int to) {
        Long2ObjectHashMap<T> known = prepared.computeIfAbsent(host, unused -> new Long2ObjectHashMap<>());
        for (int frame = from; frame < to; frame++) {
            long key = keyOf(decisions, frame);
            T value = known.get(key);
            if (value == null) {
                value = prepare(Outcome.of(host, decisions, frame));
                known.put(key, value);
            }
            accept(value, decisions.batch(), frame);
        }
    }

    @Override
    public final void tablesChanged(Host host) {
        prepared.remove(host);
    }
}
