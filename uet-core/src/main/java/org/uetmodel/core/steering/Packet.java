package org.uetmodel.core.steering;

import org.uetmodel.core.tables.FepTable;
import org.uetmodel.core.tables.KeyEntry;
import org.uetmodel.core.tables.LabelRow;
import org.uetmodel.core.tables.Tables;
import org.uetmodel.wire.Encapsulation;
import org.uetmodel.wire.UetHeaders;

/** What the checks have learnt about one frame. Reused: a value is valid only if the checks got as far as reading it. */
public final class Packet extends UetHeaders {

    int frame;
    int offset;
    int capturedEnd;
    int wireLength;
    int arrival;
    int fep;
    int sdi;
    /** The SSI of a sealed packet, or -1. */
    long ssi;

    int payloadLength;
    boolean crcUnverified;
    int jobSlot;
    long cell;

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
        return sdi;
    }

    /** For a sealed packet: its SSI, or -1 if it has none. */
    public long ssi() {
        return ssi;
    }

    /** Counted from the IP length. */
    public int payloadLength() {
        return payloadLength;
    }

    public boolean isCrcUnverified() {
        return crcUnverified;
    }

    /** The matched job's slot, or {@link Tables#NO_JOB}. */
    public int jobSlot() {
        return jobSlot;
    }

    /** The {@link LabelRow} cell of the label. */
    public long cell() {
        return cell;
    }

    void start(FrameBatch batch, int frame) {
        this.frame = frame;
        offset = batch.offset(frame);
        capturedEnd = batch.capturedEnd(frame);
        wireLength = batch.wireLength(frame);
        arrival = batch.arrival(frame);
        sdi = KeyEntry.CLEAR;
        crcUnverified = false;
        jobSlot = Tables.NO_JOB;
    }
}
