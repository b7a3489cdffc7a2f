package org.uetmodel.core.steering;

import java.util.Objects;
import org.uetmodel.core.tables.Descriptor;
import org.uetmodel.core.tables.JobWord;
import org.uetmodel.core.tables.KeyEntry;
import org.uetmodel.core.tables.LabelRow;
import org.uetmodel.core.tables.Tables;
import org.uetmodel.wire.SesRequest;

/** Where each frame of a batch goes. A classifier fills it; it is final once the committer has taken the frame. */
public final class Decisions {
    static final int CRC_UNVERIFIED = 1 << 6;
    static final int SEALED = 1 << 7;

    /** In place of a version of the tables: nothing has been classified. */
    private static final long UNCLASSIFIED = -1;

    private static final int OK = Reason.OK.ordinal();
    private static final int REASON_BITS = CRC_UNVERIFIED - 1;

    /**
     * Two for each frame.
     *
     * <pre>
     * | queue slot or JobID:32 | payload length:16 | unused:8 | sealed:1 | CRC unverified:1 | reason:6 |
     * | job and label, as in a {@link Descriptor} |
     * </pre>
     */
    final long[] words;
    /** Of the sealed frames. */
    private final int[] sdis;

    private FrameBatch batch;

    long version = UNCLASSIFIED;

    public Decisions(FrameBatch batch) {
        this.batch = batch;
        words = new long[2 * batch.capacity()];
        sdis = new int[batch.capacity()];
    }

    public FrameBatch batch() {
        return batch;
    }

    /** Call it when the batch has new frames that no classifier will see before the committer. */
    public void forget() {
        version = UNCLASSIFIED;
    }

    /** Starts again on another batch, of no greater capacity than the first. */
    public Decisions reuseFor(FrameBatch other) {
        Objects.checkIndex(other.capacity(), sdis.length + 1);
        batch = other;
        forget();
        return this;
    }

    public Reason reason(int frame) {
        return Reason.at((int) words[2 * frame] & REASON_BITS);
    }

    public boolean isDelivered(int frame) {
        return isDelivery(words[2 * frame]);
    }

    /** The matched job's slot, or {@link Tables#NO_JOB}. Slots are reused after a control call. */
    public int jobSlot(int frame) {
        return JobWord.slot(jobAndLabel(frame));
    }

    /** For a delivered frame. */
    public int queueSlot(int frame) {
        return queueSlotIn(words[2 * frame]);
    }

    /** For a request that was not delivered: the JobID on the wire, which may have matched no job. */
    public int wireJobId(int frame) {
        return queueSlot(frame);
    }

    /** The SDI in the TSS header, or {@link KeyEntry#CLEAR}. */
    public int sdi(int frame) {
        return (words[2 * frame] & SEALED) == 0 ? KeyEntry.CLEAR : sdis[frame];
    }

    /** For a request. */
    public int pidOnFep(int frame) {
        return Descriptor.pidOnFep((int) jobAndLabel(frame));
    }

    /** For a request. */
    public int resourceIndex(int frame) {
        return Descriptor.resourceIndex((int) jobAndLabel(frame));
    }

    /** Records what the checks, or the transport after them, made of a frame. */
    public void set(Reason reason, Packet packet) {
        if (reason == Reason.OK) {
            set(LabelRow.queueSlot(packet.cell), OK, packet);
        } else {
            set(packet.jobId(), reason.ordinal(), packet);
        }
    }

    private void set(int target, int reason, Packet packet) {
        int frame = packet.frame;
        int outcome = (packet.payloadLength() << 16) | packet.marks | reason;
        words[2 * frame] = ((long) target << 32) | Integer.toUnsignedLong(outcome);
        words[2 * frame + 1] =
                JobWord.identity(packet.job) | Descriptor.label(packet.get(SesRequest.OPCODE), packet.labelWord());
        if (packet.isSealed()) {
            sdis[frame] = packet.sealedSdi;
        }
    }

    private long jobAndLabel(int frame) {
        return words[2 * frame + 1];
    }

    static boolean isDelivery(long firstWord) {
        return ((int) firstWord & REASON_BITS) == OK;
    }

    static int queueSlotIn(long firstWord) {
        return (int) (firstWord >>> 32);
    }

    static int payloadLengthIn(long firstWord) {
        return (int) firstWord >>> 16;
    }

    boolean isCrcUnverified(int frame) {
        return (words[2 * frame] & CRC_UNVERIFIED) != 0;
    }

    /** Returns the first frame that is not delivered, clear and whole; or {@code to}. */
    public int skipPlainDeliveries(int from, int to) {
        int frame = from;
        while (frame < to && (byte) words[2 * frame] == OK) {
            frame++;
        }
        return frame;
    }
}
