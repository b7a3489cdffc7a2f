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
    static final int BURST = 64;

    static final int JOBS_THAT_STAY_CACHED = 256;

    private static final int CACHE_LINE = 64;

    /** One loop over the undecided packets, which are the first {@code live}. Returns how many are left. */
    private interface Step {
        int run(Decisions decisions, int live);
    }

    /** Called through an array so that the JIT compiles each alone, with few enough values to keep in registers. */
    private final Step[] steps = {
        this::checkEnvelopes, this::checkIntegrity, this::checkHeaders, this::prefetch, this::checkAddresses
    };

    private final Tables tables;
    private final Readers.Section section;
    private final FrameChecks frameChecks;
    private final AddressChecks addressChecks;
    private final Packet[] packets = new Packet[BURST];
    private final @Nullable LabelTable[] scratch = new LabelTable[BURST];
    /** Java has no prefetch instruction, and would drop a load whose value went nowhere. */
    @SuppressWarnings("UnusedVariable")
    private int prefetched;

    private int readAheadFrom;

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
        FrameBatch batch = decisions.batch();

        for (int i = 0; i < count; i++) {
            // The steps count down, and so meet the frames in the order of memory.
            packets[count - 1 - i].start(batch, from + i);
        }
        readAheadFrom = batch.capturedEnd(from + count - 1);
        int live = count;
        for (Step step : steps) {
            live = step.run(decisions, live);
        }
    }

    private int checkEnvelopes(Decisions decisions, int live) {
        byte[] bytes = decisions.batch().bytes();
        int left = live;
        for (int i = live - 1; i >= 0; i--) {
            Reason reason = frameChecks.checkEnvelope(bytes, packets[i]);
            if (reason != Reason.OK) {
                decide(decisions, i, reason, --left);
            }
        }
        return left;
    }

    private int checkIntegrity(Decisions decisions, int live) {
        FrameBatch batch = decisions.batch();
        int left = live;
        for (int i = live - 1; i >= 0; i--) {

            readAhead(batch.bytes());
            Reason reason = frameChecks.checkIntegrity(batch, packets[i]);
            if (reason != Reason.OK) {
                decide(decisions, i, reason, --left);
            }
        }
        return left;
    }

    private int checkHeaders(Decisions decisions, int live) {
        byte[] bytes = decisions.batch().bytes();
        int left = live;
        for (int i = live - 1; i >= 0; i--) {

            readAhead(bytes);
            Reason reason = frameChecks.checkHeaders(bytes, packets[i]);
            if (reason != Reason.OK) {
                decide(decisions, i, reason, --left);
            }
        }
        return left;
    }

    private int prefetch(Decisions decisions, int live) {
        if (tables.jobs().size() > JOBS_THAT_STAY_CACHED) {
            prefetched = addressChecks.prefetch(packets, live, scratch);
        }
        return live;
    }

    private int checkAddresses(Decisions decisions, int live) {

        for (int i = 0; i < live; i++) {
            Packet packet = packets[i];
            decisions.set(addressChecks.check(packet), packet);
        }
        return 0;
    }

    /**
     * Reads the next cache line after the burst, where the next frames usually are. Spread among the checks, the wait for
     * memory hides behind them.
     */
    private void readAhead(byte[] bytes) {
        int at = readAheadFrom;
        if (at < bytes.length - CACHE_LINE) {
            prefetched = bytes[at];
            readAheadFrom = at + CACHE_LINE;
        }
    }

    /** Records the packet's reason, and moves it behind the undecided ones. */
    private void decide(Decisions decisions, int i, Reason reason, int last) {
        Packet packet = packets[i];
        decisions.set(reason, packet);
        packets[i] = packets[last];
        packets[last] = packet;
    }

    @Override
    public void close() {
        section.close();
    }
}
