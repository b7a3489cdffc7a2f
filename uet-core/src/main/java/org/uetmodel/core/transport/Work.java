package org.uetmodel.core.transport;

import static org.uetmodel.core.Errno.EINVAL;

import java.util.Objects;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.uetmodel.wire.AtomicExtension;
import org.uetmodel.wire.AtomicOp;
import org.uetmodel.wire.AtomicType;
import org.uetmodel.wire.Opcode;

/**
 * An operation to post. Posting copies it, so it can be reused at once; its buffer belongs to the NIC until the
 * completion. Atomic operands are little-endian in buffers and regions.
 */
public class Work {
    private static final MutableDirectBuffer EMPTY = new UnsafeBuffer(new byte[0]);

    Opcode opcode = Opcode.SEND;
    DeliveryMode mode = DeliveryMode.RUD;
    MutableDirectBuffer buffer = EMPTY;
    long id;
    long matchBits;
    long remoteOffset;
    int generation;
    int initiator;
    boolean hasHeaderData;
    long headerData;
    AtomicOp atomicOp = AtomicOp.SUM;
    AtomicType atomicType = AtomicType.UINT64;

    public final Work send(MutableDirectBuffer data) {
        return operation(Opcode.SEND, data, 0, 0);
    }

    public final Work taggedSend(MutableDirectBuffer data, long tag) {
        return operation(Opcode.TAGGED_SEND, data, tag, 0);
    }

    public final Work write(MutableDirectBuffer data, long key, long offset) {
        return operation(Opcode.WRITE, data, key, offset);
    }

    public final Work read(MutableDirectBuffer into, long key, long offset) {
        return operation(Opcode.READ, into, key, offset);
    }

    /** On as many elements as there are operands. */
    public final Work atomic(AtomicOp op, AtomicType type, MutableDirectBuffer operands, long key, long offset) {
        atomicOp = op;
        atomicType = type;
        return operation(Opcode.ATOMIC, operands, key, offset);
    }

    /**
     * On one element, whose old value replaces the first operand. A swap has two: the value to compare, or the mask, and
     * then the new value.
     */
    public final Work fetchingAtomic(
            AtomicOp op, AtomicType type, MutableDirectBuffer operands, long key, long offset) {
        return atomic(op, type, operands, key, offset).operation(Opcode.FETCHING_ATOMIC, operands, key, offset);
    }

    /** Comes back in the completion. */
    public final Work id(long id) {
        this.id = id;
        return this;
    }

    public final Work mode(DeliveryMode mode) {
        this.mode = mode;
        return this;
    }

    public final Work generation(int generation) {
        this.generation = Objects.checkIndex(generation, 256);
        return this;
    }

    /** The sender's rank. The caller picks it, so a receiver cannot trust it. */
    public final Work initiator(int initiator) {
        this.initiator = initiator;
        return this;
    }

    /** Goes to the target's completion, and gives a write one. Set it after the operation. */
    public final Work headerData(long headerData) {
        hasHeaderData = true;
        this.headerData = headerData;
        return this;
    }

    final boolean isSwap() {
        return opcode.isAtomic() && atomicOp.isSwap();
    }

    /** Throws EINVAL for what cannot be put on the wire. */
    final void check(int payloadMtu) {
        if (mode == DeliveryMode.UUD && (opcode != Opcode.SEND || buffer.capacity() > payloadMtu)) {
            throw EINVAL.because("UUD carries only an untagged send of one packet");
        }
        if (mode == DeliveryMode.RUDI && (hasHeaderData || (opcode != Opcode.WRITE && opcode != Opcode.READ))) {
            throw EINVAL.because("RUDI carries only reads, and writes without header data");
        }
        if (opcode.isAtomic()) {
            int size = atomicType.length();
            boolean fits = isSwap()
                    ? buffer.capacity() == 2 * size
                    : opcode == Opcode.ATOMIC ? buffer.capacity() % size == 0 : buffer.capacity() == size;
            if (!fits || size > AtomicExtension.SWAP_OPERAND_LENGTH) {
                throw EINVAL.because("the operands do not fit " + atomicOp + " on " + atomicType);
            }
        }
    }

    final void copy(Work other) {
        operation(other.opcode, other.buffer, other.matchBits, other.remoteOffset);
        mode = other.mode;
        id = other.id;
        generation = other.generation;
        initiator = other.initiator;
        hasHeaderData = other.hasHeaderData;
        headerData = other.headerData;
        atomicOp = other.atomicOp;
        atomicType = other.atomicType;
    }

    final void forgetBuffer() {
        buffer = EMPTY;
    }

    private Work operation(Opcode opcode, MutableDirectBuffer buffer, long matchBits, long remoteOffset) {
        this.opcode = opcode;
        this.buffer = buffer;
        this.matchBits = matchBits;
        this.remoteOffset = remoteOffset;
        hasHeaderData = false;
        headerData = 0;
        return this;
    }
}
