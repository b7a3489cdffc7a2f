package org.uetmodel.core.tables;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.uetmodel.wire.Opcode;

/**
 * A delivered packet, as its queue's consumer sees it. Reused: valid only during the call that it is passed to.
 *
 * <pre>
 * | frame number:48 | payload length:16 |
 * | the upper part of a {@link JobWord}:36 | PIDonFEP:12 | opcode:4 | resource index:12 |
 * </pre>
 */
public final class Descriptor {
    /** The PIDonFEP and the resource index in an SES request, without the reserved bits before each. */
    static final int LABEL_BITS = 0x0FFF_0FFF;

    private final JobTable jobs;
    private long frameWord;
    private long labelWord;

    public Descriptor(JobTable jobs) {
        this.jobs = jobs;
    }

    /** Packs what the packet itself says. */
    public static int label(int opcode, int labelWord) {
        return (labelWord & LABEL_BITS) | ((opcode & 0xF) << 12);
    }

    public static int pidOnFep(int label) {
        return (label >>> 16) & Range.MAX;
    }

    public static int resourceIndex(int label) {
        return label & Range.MAX;
    }

    public static long frameWord(long frameNumber, int payloadLength) {
        return (frameNumber << 16) | payloadLength;
    }

    /** Returns false if the descriptor's job has ended. */
    boolean load(long frameWord, long labelWord) {
        this.frameWord = frameWord;
        this.labelWord = labelWord;
        return jobSlot() == Tables.NO_JOB || jobs.isLive(jobSlot(), JobWord.serial(labelWord));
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
        JobEntry job = jobSlot() == Tables.NO_JOB ? null : jobs.find(jobSlot());
        return job != null && JobWord.identity(job.word()) == JobWord.identity(labelWord) ? job : null;
    }

    public Opcode opcode() {
        return requireNonNull(Opcode.of(((int) labelWord >>> 12) & 0xF));
    }

    public int pidOnFep() {
        return pidOnFep((int) labelWord);
    }

    public int resourceIndex() {
        return resourceIndex((int) labelWord);
    }

    private int jobSlot() {
        return JobWord.slot(labelWord);
    }
}
