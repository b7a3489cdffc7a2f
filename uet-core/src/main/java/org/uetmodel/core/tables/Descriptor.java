package org.uetmodel.core.tables;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.uetmodel.wire.Opcode;

/**
 * A delivered packet, as its queue's consumer sees it. Reused: valid only during the call that it is passed to.
 *
 * <pre>
 * | frame number:48 | payload length:16 |
 * | job serial:19 | job slot + 1:17 | opcode:4 | PIDonFEP:12 | resource index:12 |
 * </pre>
 */
public final class Descriptor {
    static final int MAX_JOB_SERIAL = (1 << 19) - 1;

    private final JobTable jobs;
    private long frameWord;
    private long labelWord;

    public Descriptor(JobTable jobs) {
        this.jobs = jobs;
    }

    /** Packs what the packet itself says. */
    public static int label(int opcode, int pidOnFep, int resourceIndex) {
        return (opcode << 24) | (pidOnFep << 12) | resourceIndex;
    }

    static long frameWord(long frameNumber, int payloadLength) {
        return (frameNumber << 16) | payloadLength;
    }

    static long labelWord(@Nullable JobEntry job, int label) {
        return job == null ? label : ((long) job.serial() << 45) | ((job.slot() + 1L) << 28) | label;
    }

    /** Returns false if the descriptor's job has ended. */
    boolean load(long frameWord, long labelWord) {
        this.frameWord = frameWord;
        this.labelWord = labelWord;
        return jobSlot() == Tables.NO_JOB || job() != null;
    }

    /** The number that the frame had in its batch, by which the consumer finds its bytes. */
    public long frameNumber() {
        return frameWord >>> 16;
    }

    public int payloadLength() {
        return (int) frameWord & 0xFFFF;
    }

    /** The matched job. Null if the request was anonymous, or the job has ended since the descriptor was polled. */
    public @Nullable JobEntry job() {
        return jobSlot() == Tables.NO_JOB ? null : jobs.findLive(jobSlot(), (int) (labelWord >>> 45));
    }

    public Opcode opcode() {
        return requireNonNull(Opcode.of(((int) labelWord >>> 24) & 0xF));
    }

    public int pidOnFep() {
        return ((int) labelWord >>> 12) & Range.MAX;
    }

    public int resourceIndex() {
        return (int) labelWord & Range.MAX;
    }

    private int jobSlot() {
        return ((int) (labelWord >>> 28) & 0x1_FFFF) - 1;
    }
}
