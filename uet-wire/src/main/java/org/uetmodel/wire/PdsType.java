package org.uetmodel.wire;

import org.jspecify.annotations.Nullable;

/** The first five bits of a PDS header. The value 1 marks a {@link TssHeader} instead. */
public enum PdsType implements CodePoint {
    RUD_REQ(2, 12),
    ROD_REQ(3, 12),
    RUDI_REQ(4, 8),
    RUDI_RESP(5, 8),
    UUD_REQ(6, 4),
    ACK(7, 12),
    ACK_CC(8, 32),
    ACK_CCX(9, 40),
    NACK(10, 16),
    CP(11, 16),
    NACK_CCX(12, 32),
    RUD_CC_REQ(13, 16),
    ROD_CC_REQ(14, 16);

    private static final @Nullable PdsType[] BY_CODE = CodePoint.table(values(), 5);

    private final int code;
    private final int length;

    PdsType(int code, int length) {
        this.code = code;
        this.length = length;
    }

    /** Takes any value of the field, and returns null if it has no name. */
    public static @Nullable PdsType of(int code) {
        return BY_CODE[code];
    }

    @Override
    public int code() {
        return code;
    }

    /** Of the header, in bytes. */
    public int length() {
        return length;
    }

    public boolean isRequest() {
        return this == RUD_REQ || this == RUD_CC_REQ || isOrdered() || this == RUDI_REQ || this == UUD_REQ;
    }

    public boolean isOrdered() {
        return this == ROD_REQ || this == ROD_CC_REQ;
    }

    public boolean isAck() {
        return this == ACK || this == ACK_CC || this == ACK_CCX;
    }

    public boolean isNack() {
        return this == NACK || this == NACK_CCX;
    }

    /** Whether the header names a packet delivery context. */
    public boolean hasPdc() {
        return this != RUDI_REQ && this != RUDI_RESP && this != UUD_REQ;
    }
}
