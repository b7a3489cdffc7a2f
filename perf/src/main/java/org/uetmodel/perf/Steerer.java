package org.uetmodel.perf;

import java.util.List;
import java.util.function.Consumer;
import org.uetmodel.core.steering.Committer;
import org.uetmodel.core.steering.Decisions;
import org.uetmodel.core.steering.FrameBatch;
import org.uetmodel.core.tables.Descriptor;

/** The whole path on one thread: every check, the counters, the ring, and a consumer that polls each descriptor. */
final class Steerer implements Consumer<Descriptor> {
    private final List<FrameBatch> batches;
    private final Committer committer;
    private final Decisions decisions = new Decisions(new FrameBatch(Workload.BATCH));
    private int next;
    long delivered;

    Steerer(Workload workload) {
        batches = workload.batches();
        committer = workload.host.device().newCommitter();
    }

    /** Takes whole batches, going round to the first. */
    void steer(int frames) {
        for (int left = frames; left > 0; left -= decisions.batch().size()) {
            committer.steer(decisions.reuseFor(batches.get(next)), this);
            next = (next + 1) % batches.size();
        }
    }

    @Override
    public void accept(Descriptor descriptor) {
        delivered++;
    }
}
