package org.uetmodel.emu.replay;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.agrona.collections.LongHashSet;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.steering.Decisions;
import org.uetmodel.core.steering.Reason;
import org.uetmodel.emu.config.Host;
import org.uetmodel.emu.pipeline.Observer;
import org.uetmodel.wire.Envelope;

/** For each reason other than delivery: its first frame and a few of the IDs involved, in bounded memory. */
public final class Problems implements Observer {
    static final int MAX_IDS = 4;

    /** Looking into a frame again is slow, so after this many of a reason only one in {@link #SAMPLING} is. */
    private static final int LOOKED_INTO = 2048;

    private static final int SAMPLING = 4096;

    /** What is known of one reason. */
    public static final class Problem {
        long firstFrame;
        long frames;
        final Set<String> ids = new LinkedHashSet<>();
        final LongHashSet idKeys = new LongHashSet();

        public long firstFrame() {
            return firstFrame;
        }

        /** The first few, and "..." if there were more. */
        public List<String> ids() {
            return ids.size() > MAX_IDS
                    ? Stream.concat(ids.stream().limit(MAX_IDS), Stream.of("..."))
                            .toList()
                    : List.copyOf(ids);
        }
    }

    private final Problem[] byReason = new Problem[Reason.values().length];
    private final Hints hints = new Hints();

    public Problems() {
        for (int i = 0; i < byReason.length; i++) {
            byReason[i] = new Problem();
        }
    }

    public Problem of(Reason reason) {
        return byReason[reason.ordinal()];
    }

    Hints hints() {
        return hints;
    }

    @Override
    public void observe(Host host, Decisions decisions, int from, int to) {
        for (int frame = decisions.skipPlainDeliveries(from, to);
                frame < to;
                frame = decisions.skipPlainDeliveries(frame + 1, to)) {
            if (!decisions.isDelivered(frame)) {
                note(host, decisions, frame);
            }
        }
    }

    private void note(Host host, Decisions decisions, int frame) {
        Reason reason = decisions.reason(frame);
        Problem problem = of(reason);
        if (problem.frames++ == 0) {
            problem.firstFrame = decisions.batch().frameNumber(frame);
        }
        boolean sampled = problem.frames <= LOOKED_INTO || problem.frames % SAMPLING == 0;
        Envelope envelope = sampled ? hints.examine(host, reason, decisions.batch(), frame) : null;
        if (problem.ids.size() <= MAX_IDS && problem.idKeys.add(idKey(reason, decisions, frame, envelope))) {
            String id = id(host, reason, decisions, frame, envelope);
            if (!id.isEmpty()) {
                problem.ids.add(id);
            }
        }
    }

    /** Differs when {@link #id} would, so that a repeated ID allocates nothing. */
    private static long idKey(Reason reason, Decisions decisions, int frame, @Nullable Envelope envelope) {
        return switch (Subject.of(reason)) {
            case NOTHING -> 0;
            case DESTINATION -> envelope == null ? 0 : envelope.destinationHigh() * 31 + envelope.destinationLow();
            case SOURCE -> envelope == null ? 0 : envelope.sourceHigh() * 31 + envelope.sourceLow();
            case SDI -> decisions.sdi(frame);
            case JOB_ID -> decisions.wireJobId(frame);
            case JOB_AND_SDI -> ((long) decisions.wireJobId(frame) << 32) + decisions.sdi(frame);
            case LABEL ->
                ((long) decisions.wireJobId(frame) << 24)
                        | (decisions.pidOnFep(frame) << 12)
                        | decisions.resourceIndex(frame);
        };
    }

    private static String id(Host host, Reason reason, Decisions decisions, int frame, @Nullable Envelope envelope) {
        String matched = Outcome.of(host, decisions, frame).job();
        String job = matched.isEmpty() ? "JobID " + decisions.wireJobId(frame) : matched;
        return switch (Subject.of(reason)) {
            case NOTHING -> "";
            case DESTINATION -> envelope == null ? "" : "to " + envelope.destination();
            case SOURCE -> envelope == null ? "" : "from " + envelope.source();
            case SDI -> "SDI " + decisions.sdi(frame);
            case JOB_ID -> job;
            case JOB_AND_SDI -> job + " under SDI " + decisions.sdi(frame);
            case LABEL -> job + " pid " + decisions.pidOnFep(frame) + " index " + decisions.resourceIndex(frame);
        };
    }

    /** What identifies the frames of a reason. */
    private enum Subject {
        NOTHING,
        DESTINATION,
        SOURCE,
        SDI,
        JOB_ID,
        JOB_AND_SDI,
        LABEL;

        static Subject of(Reason reason) {
            return switch (reason) {
                case NOT_UET, CAPTURE_CUT, PDS -> NOTHING;
                case OUTBOUND, NO_FEP -> DESTINATION;
                case BAD_IP, TRIMMED, BAD_FRAME_LENGTH, BAD_CRC, BAD_HEADER -> SOURCE;
                case UNKNOWN_SDI, STALE_EPOCH, AUTH_FAILED -> SDI;
                case JOB_OUT_OF_SCOPE, UNKNOWN_JOB, KEY_REQUIRED, BAD_OPCODE -> JOB_ID;
                case KEY_MISMATCH -> JOB_AND_SDI;
                default -> LABEL;
            };
        }
    }
}
