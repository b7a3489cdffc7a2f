package org.uetmodel.core.steering;

import java.util.function.Consumer;
import org.uetmodel.core.tables.Descriptor;
import org.uetmodel.core.tables.JobCounters;
import org.uetmodel.core.tables.JobWord;
import org.uetmodel.core.tables.Queues;
import org.uetmodel.core.tables.Readers;
import org.uetmodel.core.tables.Ring;
import org.uetmodel.core.tables.Tables;

/**
 * Takes decisions in arrival order, counts them, and alone feeds the queues' rings. If the tables have changed since a
 * frame was classified, it classifies the frame again. A device has one, on one thread at a time.
 */
public final class Committer implements AutoCloseable {
    /** The most frames that one call takes. It bounds the wait of a control call, and the list of doorbells. */
    private static final int MAX_FRAMES = 256;

    private static final int RINGS_THAT_STAY_CACHED = 256;

    private final Tables tables;
    private final Queues queues;
    private final Statistics statistics;
    private final Readers.Section section;
    private final Classifier classifier;
    private final Descriptor descriptor;
    private final Runnable onClose;
    /** The slots of the queues that the last commit found empty or full. */
    private final int[] doorbells = new int[MAX_FRAMES + 1];

    private int doorbellCount;
    /** Java has no prefetch instruction, and would drop a load whose value went nowhere. */
    @SuppressWarnings("UnusedVariable")
    private long prefetched;

    public Committer(Tables tables, Statistics statistics, Runnable onClose) {
        this.tables = tables;
        queues = tables.queues();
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
            int partEnd = from;
            while (next == partEnd && next < end) {
                // A little at a time, since what follows a full ring is classified in vain.
                partEnd = current ? end : Math.min(end, next + 2 * Classifier.BURST);
                if (!current) {
                    classifier.classify(decisions, next, partEnd);
                }
                next = deliver(decisions, next, partEnd);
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
            polled += queues.poll(doorbells[i], descriptor, consumer);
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
        long[] words = decisions.words;
        JobCounters counters = tables.jobs().counters();
        long[][] rings = queues.rings();
        if (rings.length > RINGS_THAT_STAY_CACHED) {
            prefetch(rings, words, from, to);
        }
        long firstWord = Descriptor.frameWord(decisions.batch().frameNumber(0), 0);
        for (int frame = from; frame < to; frame++) {
            long decision = words[2 * frame];
            if (!Decisions.isDelivery(decision)) {
                continue;
            }
            doorbells[doorbellCount] = Decisions.queueSlotIn(decision);
            long[] ring = rings[Decisions.queueSlotIn(decision)];
            int queued = Ring.queued(ring);
            if (!Ring.hasRoom(ring, queued)) {
                doorbellCount++;
                return frame;
            }
            // The doorbell is kept only if the ring was empty, with no branch to mispredict.
            doorbellCount += (queued - 1) >>> 31;
            Ring.append(
                    ring,
                    queued,
                    firstWord + Descriptor.frameWord(frame, Decisions.payloadLengthIn(decision)),
                    words[2 * frame + 1]);
            counters.countDelivered(JobWord.slot(words[2 * frame + 1]), Decisions.payloadLengthIn(decision));
        }
        return to;
    }

    /** The shorter a loop, the more of its cache misses are in flight at once. */
    private void prefetch(long[][] rings, long[] words, int from, int to) {
        long sum = 0;
        for (int frame = from; frame < to; frame++) {
            if (Decisions.isDelivery(words[2 * frame])) {
                sum += Ring.touch(rings[Decisions.queueSlotIn(words[2 * frame])]);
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
