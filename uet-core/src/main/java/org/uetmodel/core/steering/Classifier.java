package org.uetmodel.core.steering;

import java.lang.invoke.VarHandle;
import org.uetmodel.core.tables.Readers;
import org.uetmodel.core.tables.Tables;

/**
 * Runs the checks on batches. That changes nothing, so any number of classifiers can work at once, each on its own
 * thread. It takes no lock, and allocates nothing on clear traffic.
 */
public final class Classifier implements AutoCloseable {
    /**
     * Enough for the table lookups to overlap, and few enough that the hardware has fetched the next frames by then.
     * A bit of {@link #missed} stands for each.
     */
    static final int BURST = Integer.SIZE;

    private static final int JOBS_THAT_STAY_CACHED = 256;

    /**
     * Each is one loop over the burst. They are called through an array so that the JIT compiles each
     * alone, and they keep their state in fields: a loop with over a dozen live values spills them all.
     */
    private final Runnable[] steps = {
        this::checkFrames, this::lookUpJobs, this::checkAddresses, this::checkMissedAddresses
    };

    private final Tables tables;
    private final Readers.Section section;
    private final FrameChecks frameChecks;
    private final AddressChecks addressChecks;
    private final Packet[] packets = new Packet[BURST];
    private Decisions decisions = new Decisions(new FrameBatch(0));
    private int firstFrame;
    private int burstEnd;

    /** How many of the packets hold a well-formed request. The other frames are decided. */
    private int live;
    /** A bit for each that the flat tables could not place. */
    private int missed;
    /** As in {@link Committer}. */
    @SuppressWarnings("UnusedVariable")
    private int prefetched;

    public Classifier(Tables tables) {
        this.tables = tables;
        section = tables.readers().register();
        frameChecks = new FrameChecks(tables);
        addressChecks = new AddressChecks(tables);
        for (int i = 0; i < BURST; i++) {
            packets[i] = new Packet(tables.settings().encapsulation());
        }
    }

    /** Decides every frame of the batch. */
    public void classify(Decisions decisions) {
        section.enter();
        try {
            decisions.version = tables.version();
            classify(decisions, 0, decisions.batch().size());
        } finally {
            section.leave();
        }
    }

    /** The caller is inside a read-side section. */
    void classify(Decisions decisions, int from, int to) {
        this.decisions = decisions;
        for (firstFrame = from; firstFrame < to; firstFrame += BURST) {
            burstEnd = Math.min(to, firstFrame + BURST);
            for (Runnable step : steps) {
                step.run();
                // A step may use the slots that the one before read plainly.
                VarHandle.acquireFence();
            }
        }
    }

    private void checkFrames() {
        int kept = 0;
        FrameBatch batch = decisions.batch();
        for (int frame = firstFrame; frame < burstEnd; frame++) {
            Packet packet = packets[kept];
            Reason reason = frameChecks.check(batch, frame, packet);
            if (reason == Reason.OK) {
                kept++;
            } else {
                decisions.set(reason, packet);
            }
        }
        live = kept;
    }

    private void lookUpJobs() {
        for (int i = live - 1; i >= 0; i--) {
            addressChecks.lookUpJob(packets[i]);
        }
    }

    private void checkAddresses() {
        int missed = 0;
        for (int i = live - 1; i >= 0; i--) {
            Packet packet = packets[i];
            if (addressChecks.lookUpLabel(packet)) {
                decisions.set(addressChecks.judge(packet), packet);
            } else {
                missed |= 1 << i;
            }
        }
        this.missed = missed;
    }

    /** A row is at the end of a chain of cache misses, which overlap only in a short loop. */
    private void prefetchRows() {
        int sum = 0;
        for (int left = missed; left != 0; left &= left - 1) {
            sum += addressChecks.row(packets[Integer.numberOfTrailingZeros(left)]).length;
        }
        prefetched = sum;
    }

    /** Apart, since the calls of a search would cost the loop above its registers. */
    private void checkMissedAddresses() {
        if (tables.jobs().size() > JOBS_THAT_STAY_CACHED) {
            prefetchRows();
        }
        for (; missed != 0; missed &= missed - 1) {
            Packet packet = packets[Integer.numberOfTrailingZeros(missed)];
            addressChecks.search(packet);
            decisions.set(addressChecks.judge(packet), packet);
        }
    }

    @Override
    public void close() {
        section.close();
    }
}
