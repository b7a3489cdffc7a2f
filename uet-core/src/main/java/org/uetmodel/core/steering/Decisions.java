package org.uetmodel.core.steering;

import org.uetmodel.core.tables.Descriptor;
import org.uetmodel.core.tables.KeyEntry;
import org.uetmodel.core.tables.LabelRow;
import org.uetmodel.core.tables.Tables;
import org.uetmodel.wire.SesRequest;

/** Where each frame of a batch goes. A classifier fills it; it is final once the committer has taken the frame. */
public final class Decisions {
    /** In place of a version of the tables: nothing has been classified. */
    private static final long UNCLASSIFIED = -1;

    private static final int OK = Reason.OK.ordinal();
    private static final int CRC_UNVERIFIED = 1 << 6;

    private final FrameBatch batch;
    /**
     * Two for each frame.
     *
     * <pre>
     * | label, as in a descriptor:32 | SDI + 1:25 | CRC unverified:1 | reason:6 |
     * | queue slot or JobID:24 | unused:7 | job slot + 1:17 | payload length:16 |
     * </pre>
     */
    private final long[] words;

    long version = UNCLASSIFIED;

    public Decisions(FrameBatch batch) {
        this.batch = batch;
        words = new long[2 * batch.capacity()];
    }

    public FrameBatch batch() {
        return batch;
    }

    /** Call it when the batch has new frames that no classifier will see before the committer. */
    public void forget() {
        version = UNCLASSIFIED;
    }

    public Reason reason(int frame) {
        return Reason.at((int) words[2 * frame] & (CRC_UNVERIFIED - 1));
    }

    public boolean isDelivered(int frame) {
        return ((int) words[2 * frame] & (CRC_UNVERIFIED - 1)) == OK;
    }

    /** The matched job's slot, or {@link Tables#NO_JOB}. Slots are reused after a control call. */
    public int jobSlot(int frame) {
        return ((int) (words[2 * frame + 1] >>> 16) & 0x1_FFFF) - 1;
    }

    /** For a delivered frame. */
    public int queueSlot(int frame) {
        return (int) (words[2 * frame + 1] >>> 40);
    }

    /** For a request that was not delivered: the JobID on the wire, which may have matched no job. */
    public int wireJobId(int frame) {
        return queueSlot(frame);
    }

    /** The SDI in the TSS header, or {@link KeyEntry#CLEAR}. */
    public int sdi(int frame) {
        return ((int) words[2 * frame] >>> 7) - 1;
    }

    /** For a request. */
    public int pidOnFep(int frame) {
        return Descriptor.pidOnFep(label(frame));
    }

    /** For a request. */
    public int resourceIndex(int frame) {
        return Descriptor.resourceIndex(label(frame));
    }

    /** Records what the checks, or the transport after them, made of a frame. */
    public void set(Reason reason, Packet packet) {
        int at = 2 * packet.frame;
        long[] out = words;
        long target = (long) (reason == Reason.OK ? LabelRow.queueSlot(packet.cell) : packet.jobId()) << 40;
        out[at + 1] = target + ((packet.jobSlot + 1L) << 16) + packet.payloadLength;
        int outcome = ((packet.sdi + 1) << 7) | (packet.crcUnverified ? CRC_UNVERIFIED : 0) | reason.ordinal();
        out[at] = ((long) Descriptor.label(packet.get(SesRequest.OPCODE), packet.labelWord()) << 32)
                | Integer.toUnsignedLong(outcome);
    }

    int label(int frame) {
        return (int) (words[2 * frame] >>> 32);
    }

    int payloadLength(int frame) {
        return (char) words[2 * frame + 1];
    }

    boolean isCrcUnverified(int frame) {
        return ((int) words[2 * frame] & CRC_UNVERIFIED) != 0;
    }

    /** Delivered, clear and whole. */
    boolean isPlainDelivery(int frame) {
        return (int) words[2 * frame] == OK;
    }
}
