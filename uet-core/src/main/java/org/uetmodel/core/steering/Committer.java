package org.uetmodel.core.steering;

import java.util.function.Consumer;
import org.uetmodel.core.tables.Descriptor;
import org.uetmodel.core.tables.JobTable;
import org.uetmodel.core.tables.Pool;
import org.uetmodel.core.tables.QueueRing;
import org.uetmodel.core.tables.Readers;
import org.uetmodel.core.tables.Tables;

/**
 * Takes decisions in arrival order, counts them, and alone feeds the queues' rings. If the tables have changed since a
 * frame was classified, it classifies the frame again. A device has one, on one thread at a time.
 */
public final class Committer implements AutoCloseable {
    /** The most frames that one call takes. It bounds the wait of a control call, and the list of doorbells. */
    private static final int MAX_FRAMES = 256;

    private final Tables tables;
    private final Statistics statistics;
    private final Readers.Section section;
    private final Classifier classifier;
    private final Descriptor descriptor;
    private final Runnable onClose;
    /** The slots of the queues that the last commit found empty or full. */
    private final int[] doorbells = new int[MAX_FRAMES + 1];

    private int doorbellCount;
    /** As in {@link Classifier}. */
    @SuppressWarnings("UnusedVariable")
    private long prefetched;

    public Committer(Tables tables, Statistics statistics, Runnable onClose) {
        this.tables = tables;
        this.statistics = statistics;
        this.onClose = onClose;
        section = tables.readers().register();
        classifier = new Classifier(tables);
        descriptor = new Descriptor(tables.jobs());
    }

    /**
     * Commits some of the frames from {@code from} up to {@code to}, and returns the first that it did not take. That is
     * {@code from} itself if the frame's queue is full: nothing is lost, and the caller tries again once it has room.
     */
    public int commit(Decisions decisions, int from, int to) {
        doorbellCount = 0;
        int end = Math.min(to, from + MAX_FRAMES);
        section.enter();
        try {
            boolean current = decisions.version == tables.version();
            int next = from;
            int burstEnd = from;
            while (next == burstEnd && next < end) {
                burstEnd = current ? end : Math.min(end, next + Classifier.BURST);
                if (!current) {
                    classifier.classifyBurst(decisions, next, burstEnd - next);
                }
                next = deliver(decisions, next, burstEnd);
            }
            statistics.count(decisions, from, next);
            return next;
        } finally {
            section.leave();
        }
    }

    /** For a caller that consumes every queue: polls those that the last commit fed, and returns the count. */
    public int drain(Consumer<Descriptor> consumer) {
        int polled = 0;
        for (int i = 0; i < doorbellCount; i++) {
            QueueRing queue = tables.queues().find(doorbells[i]);
            if (queue != null) {
                polled += queue.poll(descriptor, consumer);
            }
        }
        doorbellCount = 0;
        return polled;
    }

    /** Classifies, commits and drains a whole batch on this thread. */
    public void steer(Decisions decisions, Consumer<Descriptor> consumer) {
        decisions.forget();
        int size = decisions.batch().size();
        int next = 0;
        while (next < size) {
            next = commit(decisions, next, size);
            drain(consumer);
        }
    }

    /** Returns the first frame whose queue is full, or {@code to}. */
    private int deliver(Decisions decisions, int from, int to) {
        JobTable jobs = tables.jobs();
        Pool<QueueRing> queues = tables.queues();
        if (jobs.size() > Classifier.JOBS_THAT_STAY_CACHED) {
            prefetch(decisions, from, to);
        }
        for (int frame = from; frame < to; frame++) {
            if (!decisions.isDelivered(frame)) {
                continue;
            }
            int jobSlot = decisions.jobSlot(frame);
            int queueSlot = decisions.queueSlot(frame);
            int length = decisions.payloadLength(frame);
            int ahead = queues.get(queueSlot)
                    .offer(
                            decisions.batch().frameNumber(frame),
                            length,
                            jobs.descriptorBits(jobSlot) | decisions.label(frame));
            doorbells[doorbellCount] = queueSlot;
            // Kept only if the ring was empty or full, with no branch to mispredict.
            doorbellCount += (ahead - 1) >>> 31;
            if (ahead < 0) {
                return frame;
            }
            jobs.countDelivered(jobSlot, length);
        }
        return to;
    }

    private void prefetch(Decisions decisions, int from, int to) {
        Pool<QueueRing> queues = tables.queues();
        long sum = 0;
        for (int frame = from; frame < to; frame++) {
            if (decisions.isDelivered(frame)) {
                sum += queues.get(decisions.queueSlot(frame)).touch();
            }
        }
        prefetched = sum;
    }

    @Override
    public void close() {
        classifier.close();
        section.close();
        onClose.run();
    }
}
