package org.uetmodel.core.steering;

import org.uetmodel.core.counters.Counters;
import org.uetmodel.core.counters.PortCounter;

/** The counters of one port. Port 0 stands for all the ports that have no FEP. */
public record PortStatistics(int port, Counters<PortCounter> counters, Counters<Reason> reasons) {
    /** The frames received, each of which has one reason. */
    public long frames() {
        long frames = 0;
        for (Reason reason : Reason.values()) {
            frames += reasons.get(reason);
        }
        return frames;
    }
}
