package org.uetmodel.core.transport;

import org.jspecify.annotations.Nullable;
import org.uetmodel.wire.AtomicExtension;
import org.uetmodel.wire.Opcode;
import org.uetmodel.wire.ReturnCode;

/** A posted operation, from the post to its completion. Pooled. */
final class Message extends Work implements Outgoing {
    @Nullable
    WorkQueue queue;

    @Nullable
    Completion completion;

    boolean relative;
    int pidOnFep;
    int resourceIndex;
    int busyRetries;

    // Of the present attempt.
    int messageId;
    int nextOffset;
    boolean allSent;
    int packetsInFlight;
    int bytesAwaited;
    ReturnCode status = ReturnCode.OK;

    /** On the wire, where a swap has two operands of 16 bytes. */
    int length() {
        return isSwap() ? 2 * AtomicExtension.SWAP_OPERAND_LENGTH : buffer.capacity();
    }

    void beginAttempt(int messageId) {
        this.messageId = messageId;
        nextOffset = 0;
        allSent = false;
        status = ReturnCode.OK;
        bytesAwaited = opcode == Opcode.READ ? length() : opcode == Opcode.FETCHING_ATOMIC ? atomicType.length() : 0;
    }

    /** The first error is the message's. */
    void fail(ReturnCode code) {
        status = status == ReturnCode.OK ? code : status;
    }

    boolean isOver() {
        return allSent && packetsInFlight == 0 && (bytesAwaited <= 0 || status != ReturnCode.OK);
    }
}
