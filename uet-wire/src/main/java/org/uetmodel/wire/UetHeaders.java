package org.uetmodel.wire;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.util.Objects.requireNonNull;

import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The PDS and SES headers of a clear or opened packet: where each lies and, for an SES request of any size, its values.
 * Reusable, by one thread at a time.
 */
public final class UetHeaders {
    /** How far a packet could be parsed. */
    public enum Outcome {
        WHOLE,
        /** The PDS type or the next header is reserved. */
        RESERVED,
        /** The bytes end inside a header. */
        SHORT
    }

    // Codes, not enums: storing a reference for each packet costs a GC barrier.
    private int pdsType;
    private int nextHeader;
    private int sesOffset;
    private int payloadOffset;
    private long firstWord;
    private int label;
    private long requestLength;
    private long messageOffset;
    private long bufferOffset;
    private long matchBits;
    private int atomicWord;

    /** Reads nothing at or after {@code end}. The accessors are valid only after {@link Outcome#WHOLE}. */
    public Outcome parse(DirectBuffer buffer, int offset, int end) {
        if (end - offset < Pds.PROLOGUE_LENGTH) {
            return Outcome.SHORT;
        }
        long prologue = buffer.getShort(offset, BIG_ENDIAN);
        pdsType = Pds.TYPE.in(prologue, -6);
        nextHeader = pdsType == PdsType.CP.code() ? 0 : Pds.NEXT_HDR.in(prologue, -6);
        PdsType type = PdsType.of(pdsType);
        NextHeader next = NextHeader.of(nextHeader);
        if (type == null || next == null) {
            return Outcome.RESERVED;
        }
        sesOffset = offset + type.length();
        payloadOffset = sesOffset + next.length();
        if (payloadOffset > end) {
            return Outcome.SHORT;
        }
        return next.isRequest() ? parseRequest(buffer, sesOffset, end, next) : Outcome.WHOLE;
    }

    private Outcome parseRequest(DirectBuffer buffer, int at, int end, NextHeader size) {
        long first = buffer.getLong(at, BIG_ENDIAN);
        firstWord = first;
        label = buffer.getInt(at + 8, BIG_ENDIAN);
        if (size == NextHeader.REQUEST_STD) {
            long last = buffer.getLong(at + StandardRequest.MESSAGE_OFFSET.offset(), BIG_ENDIAN);
            messageOffset = is(SesRequest.SOM) ? 0 : last >>> 32;
            requestLength = last & 0xFFFF_FFFFL;
        } else {
            messageOffset = 0;
            requestLength = SmallRequest.REQUEST_LENGTH.in(first, 0);
        }
        Opcode opcode = opcode();
        if (opcode == null) {
            return Outcome.WHOLE;
        }
        int extension = payloadOffset;
        payloadOffset = extension + opcode.extensionLength();
        if (payloadOffset > end) {
            return Outcome.SHORT;
        }
        if (opcode.isRma()) {
            parseRma(buffer, at, size, opcode.isAtomic() ? buffer.getInt(extension, BIG_ENDIAN) : 0);
        }
        return Outcome.WHOLE;
    }

    private void parseRma(DirectBuffer buffer, int at, NextHeader size, int atomicWord) {
        this.atomicWord = atomicWord;
        boolean displaced = size == NextHeader.REQUEST_MEDIUM && is(SesRequest.HD);
        bufferOffset = displaced ? 0 : buffer.getLong(at + SesRequest.BUFFER_OFFSET.offset(), BIG_ENDIAN);
        matchBits = size == NextHeader.REQUEST_SMALL
                ? MemoryKey.OPTIMIZED | resourceIndex()
                : buffer.getLong(at + StandardRequest.MATCH_BITS.offset(), BIG_ENDIAN);
    }

    public PdsType pdsType() {
        return requireNonNull(PdsType.of(pdsType));
    }

    public NextHeader nextHeader() {
        return requireNonNull(NextHeader.of(nextHeader));
    }

    public int sesOffset() {
        return sesOffset;
    }

    /** Where the headers end, extensions included. */
    public int payloadOffset() {
        return payloadOffset;
    }

    /** Reads a field from the first eight bytes of an SES request. */
    public int get(Field<? super StandardRequest> field) {
        return field.in(firstWord, 0);
    }

    public boolean is(Field<SesRequest<?>> flag) {
        return get(flag) != 0;
    }

    /** Null if it is reserved. */
    public @Nullable Opcode opcode() {
        return Opcode.of(get(SesRequest.OPCODE));
    }

    public int jobId() {
        return get(SesRequest.JOB_ID);
    }

    public int pidOnFep() {
        return SesRequest.PID_ON_FEP.in(label, 4);
    }

    public int resourceIndex() {
        return SesRequest.RESOURCE_INDEX.in(label, 4);
    }

    public long requestLength() {
        return requestLength;
    }

    public long messageOffset() {
        return messageOffset;
    }

    /** For RMA. */
    public long bufferOffset() {
        return bufferOffset;
    }

    /** For RMA. The small header implies an optimized key. */
    public long memoryKey() {
        return matchBits;
    }

    /** For an RMA atomic. Null if it is reserved. */
    public @Nullable AtomicOp atomicOp() {
        return AtomicOp.of(AtomicExtension.ATOMIC_OPCODE.in(atomicWord, -4));
    }

    /** For an RMA atomic. Null if it is reserved. */
    public @Nullable AtomicType atomicType() {
        return AtomicType.of(AtomicExtension.ATOMIC_DATATYPE.in(atomicWord, -4));
    }

    /** For RMA: how many bytes of the region the message touches. A compare-and-swap touches one element. */
    public long extent() {
        AtomicOp op = atomicOp();
        if (op == null || !op.isSwap()) {
            return requestLength;
        }
        AtomicType type = atomicType();
        return type == null ? AtomicExtension.SWAP_OPERAND_LENGTH : type.length();
    }
}
