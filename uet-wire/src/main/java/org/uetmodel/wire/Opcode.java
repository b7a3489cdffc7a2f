package org.uetmodel.wire;

import org.jspecify.annotations.Nullable;

/** What an SES request does. */
public enum Opcode implements CodePoint {
    NO_OP(0x00, 0),
    WRITE(0x01, 0),
    READ(0x02, 0),
    ATOMIC(0x03, AtomicExtension.LENGTH),
    FETCHING_ATOMIC(0x04, AtomicExtension.LENGTH),
    SEND(0x05, 0),
    RENDEZVOUS_SEND(0x06, RendezvousExtension.LENGTH),
    DATAGRAM_SEND(0x07, 0),
    DEFERRABLE_SEND(0x08, 0),
    TAGGED_SEND(0x09, 0),
    RENDEZVOUS_TSEND(0x0A, RendezvousExtension.LENGTH),
    DEFERRABLE_TSEND(0x0B, 0),
    DEFERRABLE_RTR(0x0C, 0),
    TSEND_ATOMIC(0x0D, AtomicExtension.LENGTH),
    TSEND_FETCH_ATOMIC(0x0E, AtomicExtension.LENGTH),
    MSG_ERROR(0x0F, 0);

    private static final @Nullable Opcode[] BY_CODE = CodePoint.table(values(), 6);

    private final int code;
    private final int extensionLength;

    Opcode(int code, int extensionLength) {
        this.code = code;
        this.extensionLength = extensionLength;
    }

    /** Takes any value of the field, and returns null if it has no name. */
    public static @Nullable Opcode of(int code) {
        return BY_CODE[code];
    }

    @Override
    public int code() {
        return code;
    }

    /** The bytes of the extension that follows the request header. */
    public int extensionLength() {
        return extensionLength;
    }

    public boolean isRma() {
        return code >= WRITE.code && code <= FETCHING_ATOMIC.code;
    }

    /** Whether it is a send without a tag. */
    public boolean isSend() {
        return code >= SEND.code && code <= DEFERRABLE_SEND.code;
    }

    public boolean isTagged() {
        return code >= TAGGED_SEND.code && code <= TSEND_FETCH_ATOMIC.code && this != DEFERRABLE_RTR;
    }

    public boolean isAtomic() {
        return extensionLength == AtomicExtension.LENGTH;
    }
}
