package org.uetmodel.core.steering;

import org.uetmodel.core.tables.FepTable;
import org.uetmodel.core.tables.JobWord;
import org.uetmodel.core.tables.KeyEntry;
import org.uetmodel.core.tables.LabelRow;
import org.uetmodel.core.tables.LabelTables;
import org.uetmodel.core.tables.Tables;
import org.uetmodel.wire.Encapsulation;
import org.uetmodel.wire.UetHeaders;

/** What the checks have learnt about one frame. Reused: a value is valid only if the checks got as far as reading it. */
public final class Packet extends UetHeaders {
    int frame;
    int capturedEnd;
    /** Where the frame would end, had all of it been captured. It may wrap, so compare by subtracting. */
    int wireEnd;

    int arrival;
    int fep;
    /** Valid if it is marked as sealed. */
    int sealedSdi;
    /** The SSI of a sealed packet, or -1. */
    long ssi;

    /** Where the payload ends, by the IP length, in the array that holds the headers. */
    int payloadEnd;
    /** The flags of its {@link Decisions}. */
    int marks;

    /** A slot of {@link LabelTables}. */
    int jobTable;
    /** A {@link JobWord}. */
    long job;

    /** What {@link AddressChecks} knows of its PDS type and opcode. */
    int operation;

    long cell;
    /** If the job or the label is unknown: whether the JobID exists in another scope, or the PIDonFEP does. */
    boolean nearMiss;

    public Packet(Encapsulation encapsulation) {
        super(encapsulation);
    }

    /** The offset after the last byte of the frame that was captured. */
    public int capturedEnd() {
        return capturedEnd;
    }

    /** The position of the FEP, or {@link FepTable#NONE}. */
    public int fep() {
        return fep;
    }

    /** The SDI in the TSS header, or {@link KeyEntry#CLEAR}. */
    public int sdi() {
        return isSealed() ? sealedSdi : KeyEntry.CLEAR;
    }

    /** For a sealed packet: its SSI, or -1 if it has none. */
    public long ssi() {
        return ssi;
    }

    /** Counted from the IP length. */
    public int payloadLength() {
        return payloadEnd - payloadOffset();
    }

    public boolean isCrcUnverified() {
        return (marks & Decisions.CRC_UNVERIFIED) != 0;
    }

    /** The matched job's slot, or {@link Tables#NO_JOB}. */
    public int jobSlot() {
        return JobWord.slot(job);
    }

    /** The {@link LabelRow} cell of the label. */
    public long cell() {
        return cell;
    }

    boolean isSealed() {
        return (marks & Decisions.SEALED) != 0;
    }

    void start(FrameBatch batch, int frame) {
        this.frame = frame;
        arrival = batch.arrival(frame);
        wireEnd = batch.offset(frame) + batch.wireLength(frame);
        capturedEnd = batch.capturedEnd(frame);
        marks = 0;
        job = JobWord.NONE;
    }
}
