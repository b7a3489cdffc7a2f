package org.uetmodel.core.steering;

import org.uetmodel.core.tables.Descriptor;
import org.uetmodel.core.tables.KeyEntry;
import org.uetmodel.core.tables.LabelRow;
import org.uetmodel.core.tables.Range;
import org.uetmodel.core.tables.Tables;
import org.uetmodel.wire.SesRequest;
import org.uetmodel.wire.UetHeaders;

/** Where each frame of a batch goes. A classifier fills it; it is final once the committer has taken the frame. */
public final class Decisions {
    /** In place of a version of the tables: nothing has been classified. */
    private static final long UNCLASSIFIED = -1;

    private static final int CRC_UNVERIFIED = 1 << 8;

    private final FrameBatch batch;
    /**
     * Two for each frame.
     *
     * <pre>
     * | label:32 | payload length:16 | unused:7 | CRC unverified:1 | reason:8 |
     * | queue slot:20 | job slot + 1:19 | SDI + 1:25 |
     * </pre>
     */
    private final long[] words;

    private final int[] jobIds;
    long version = UNCLASSIFIED;

    public Decisions(FrameBatch batch) {
        this.batch = batch;
        words = new long[2 * batch.capacity()];
        jobIds = new int[batch.capacity()];
    }

    public FrameBatch batch() {
        return batch;
    }

    /** Call it when the batch has new frames that no classifier will see before the committer. */
    public void forget() {
        version = UNCLASSIFIED;
    }

    public Reason reason(int frame) {
        return Reason.at((int) words[2 * frame] & 0xFF);
    }

    public boolean isDelivered(int frame) {
        return (byte) words[2 * frame] == Reason.OK.ordinal();
    }

    /** The matched job's slot, or {@link Tables#NO_JOB}. Slots are reused after a control call. */
    public int jobSlot(int frame) {
        return ((int) (words[2 * frame + 1] >>> 25) & 0x7_FFFF) - 1;
    }

    /** For a delivered frame. */
    public int queueSlot(int frame) {
        return (int) (words[2 * frame + 1] >>> 44);
    }

    /** The SDI in the TSS header, or {@link KeyEntry#CLEAR}. */
    public int sdi(int frame) {
        return ((int) words[2 * frame + 1] & 0x1FF_FFFF) - 1;
    }

    /** For a request that was not delivered: the JobID on the wire, which may have matched no job. */
    public int wireJobId(int frame) {
        return jobIds[frame];
    }

    /** For a request. */
    public int pidOnFep(int frame) {
        return (label(frame) >>> 12) & Range.MAX;
    }

    /** For a request. */
    public int resourceIndex(int frame) {
        return label(frame) & Range.MAX;
    }

    int label(int frame) {
        return (int) (words[2 * frame] >>> 32);
    }

    int payloadLength(int frame) {
        return (int) words[2 * frame] >>> 16;
    }

    boolean isCrcUnverified(int frame) {
        return (words[2 * frame] & CRC_UNVERIFIED) != 0;
    }

    public void set(int frame, Reason reason, Packet packet) {
        UetHeaders request = packet.headers;
        long label =
                Descriptor.label(request.get(SesRequest.OPCODE) & 0xF, request.pidOnFep(), request.resourceIndex());
        words[2 * frame] = (label << 32)
                | ((long) packet.payloadLength << 16)
                | (packet.crcUnverified ? CRC_UNVERIFIED : 0)
                | reason.ordinal();
        words[2 * frame + 1] =
                ((long) LabelRow.queueSlot(packet.cell) << 44) | ((packet.jobSlot + 1L) << 25) | (packet.sdi + 1);
        jobIds[frame] = request.jobId();
    }
}
