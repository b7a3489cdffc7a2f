package org.uetmodel.core.transport;

import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.path.Peer;
import org.uetmodel.core.tables.JobEntry;
import org.uetmodel.wire.Opcode;
import org.uetmodel.wire.ReturnCode;

/** The end of a posted operation, or an arrived message. Valid only during the call that it is passed to. */
public final class Completion {
    boolean received;
    long id;
    Opcode opcode = Opcode.SEND;
    ReturnCode status = ReturnCode.OK;

    @Nullable
    JobEntry job;

    @Nullable
    Peer peer;

    long length;
    long tag;
    long headerData;
    int initiator;
    int generation;

    /** The buffer that the message is going into. */
    @Nullable
    MutableDirectBuffer buffer;
    // For a posted buffer: its tag, the bits that need not match, and the one job that may use it.
    long matchTag;
    long ignoredBits;

    @Nullable
    JobEntry onlyJob;

    Completion() {}

    /** Whether a peer's message arrived, as opposed to one of ours ending. */
    public boolean isReceive() {
        return received;
    }

    /** Of the work or the posted buffer; 0 for a write with header data. */
    public long id() {
        return id;
    }

    public Opcode opcode() {
        return opcode;
    }

    /**
     * The target's return code; UNDELIVERABLE if PDS gave up, when the message may or may not have arrived; CANCELLED if
     * the job ended first.
     */
    public ReturnCode status() {
        return status;
    }

    /** The sender's job as the NIC matched it. Null if it matched none, or the message was cancelled. */
    public @Nullable JobEntry job() {
        return job;
    }

    /** Null for a buffer that no message used. */
    public @Nullable Peer peer() {
        return peer;
    }

    public long length() {
        return length;
    }

    public long tag() {
        return tag;
    }

    public long headerData() {
        return headerData;
    }

    public int initiator() {
        return initiator;
    }

    /** With BAD_GENERATION, the target's. */
    public int generation() {
        return generation;
    }
}
