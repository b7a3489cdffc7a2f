package org.uetmodel.perf;

import java.util.function.Consumer;
import org.uetmodel.core.steering.Committer;
import org.uetmodel.core.steering.Decisions;
import org.uetmodel.core.steering.FrameBatch;
import org.uetmodel.core.tables.Descriptor;

/** The whole path on one thread: every check, the counters, the ring, and a consumer that polls each descriptor. */
final class Steerer implements Consumer<Descriptor> {
    private final Workload workload;
    private final Committer committer;
    private final Decisions decisions = new Decisions(new FrameBatch(Workload.BATCH));
    private int next;
    long delivered;

    Steerer(Workload workload) {
        this.workload = workload;
        committer = workload.host.device().newCommitter();
    }

    void steer(int frames) {
        for (int left = frames; left > 0; left -= Workload.BATCH) {
            next = workload.load(decisions.batch(), next, Math.min(left, Workload.BATCH));
            committer.steer(decisions, this);
        }
    }

    @Override
    public void accept(Descriptor descriptor) {
        delivered++;
    }
}
