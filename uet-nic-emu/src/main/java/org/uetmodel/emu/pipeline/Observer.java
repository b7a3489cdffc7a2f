package org.uetmodel.emu.pipeline;

import org.uetmodel.core.steering.Decisions;
import org.uetmodel.emu.config.Host;

/** Sees each frame's final decision, in order, on the committer's thread and before the next control call. */
@FunctionalInterface
public interface Observer {
    void observe(Host host, Decisions decisions, int from, int to);

    /** The tables have changed, so a slot may now name another job or queue. */
    default void tablesChanged(Host host) {}
}
