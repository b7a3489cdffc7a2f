package org.uetmodel.core.steering;

import org.jspecify.annotations.Nullable;
import org.uetmodel.core.tables.LabelTable;
import org.uetmodel.core.tables.Readers;
import org.uetmodel.core.tables.Tables;

/**
 * Runs the checks on batches. That changes nothing, so any number of classifiers can work at once, each on its own
 * thread. It takes no lock, and allocates nothing on clear traffic.
 */
public final class Classifier implements AutoCloseable {
    /** Few enough that the packets stay in the first-level cache, and enough for their table lookups to overlap. */
    static final int BURST = 32;

    private final Tables tables;
    private final Readers.Section section;
    private final FrameChecks frameChecks;
    private final AddressChecks addressChecks;
    private final Packet[] packets = new Packet[BURST];
    private final @Nullable LabelTable[] jobTables = new LabelTable[BURST];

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
            int size = decisions.batch().size();
            for (int from = 0; from < size; from += BURST) {
                classifyBurst(decisions, from, Math.min(BURST, size - from));
            }
        } finally {
            section.leave();
        }
    }

    /** The caller is inside a read-side section. */
    void classifyBurst(Decisions decisions, int from, int count) {
        int requests = checkFrames(decisions, from, count);
        matchJobs(requests);
        checkAddresses(decisions, from, requests);
    }

    /** Returns a bit for each frame that is a request. */
    private int checkFrames(Decisions decisions, int from, int count) {
        int requests = 0;
        for (int i = 0; i < count; i++) {
            Reason reason = frameChecks.check(decisions.batch(), from + i, packets[i]);
            if (reason == Reason.OK) {
                requests |= 1 << i;
            } else {
                decisions.set(from + i, reason, packets[i]);
            }
        }
        return requests;
    }

    private void matchJobs(int requests) {
        for (int rest = requests; rest != 0; rest &= rest - 1) {
            int i = Integer.numberOfTrailingZeros(rest);
            jobTables[i] = addressChecks.matchJob(packets[i]);
        }
    }

    private void checkAddresses(Decisions decisions, int from, int requests) {
        for (int rest = requests; rest != 0; rest &= rest - 1) {
            int i = Integer.numberOfTrailingZeros(rest);
            decisions.set(from + i, addressChecks.check(packets[i], jobTables[i]), packets[i]);
        }
    }

    @Override
    public void close() {
        section.close();
    }
}
