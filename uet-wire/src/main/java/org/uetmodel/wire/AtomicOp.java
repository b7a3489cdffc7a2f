package org.uetmodel.wire;

import org.jspecify.annotations.Nullable;

/** What an atomic does to its target. */
public enum AtomicOp implements CodePoint {
    MIN(0x00),
    MAX(0x01),
    SUM(0x02),
    DIFF(0x03),
    PROD(0x04),
    LOR(0x05),
    LAND(0x06),
    BOR(0x07),
    BAND(0x08),
    LXOR(0x09),
    BXOR(0x0A),
    READ(0x0B),
    WRITE(0x0C),
    CSWAP(0x0D),
    CSWAP_NE(0x0E),
    CSWAP_LE(0x0F),
    CSWAP_LT(0x10),
    CSWAP_GE(0x11),
    CSWAP_GT(0x12),
    MSWAP(0x13),
    INVAL(0x14);

    private static final @Nullable AtomicOp[] BY_CODE = CodePoint.table(values(), 8);

    private final int code;

    AtomicOp(int code) {
        this.code = code;
    }

    /** Takes any value of the field, and returns null if it has no name. */
    public static @Nullable AtomicOp of(int code) {
        return BY_CODE[code];
    }

    @Override
    public int code() {
        return code;
    }

    /** Whether it has the two operands of compare-and-swap. */
    public boolean isSwap() {
        return code >= CSWAP.code && code <= MSWAP.code;
    }
}
