package org.uetmodel.wire;

import org.jspecify.annotations.Nullable;

/** The result in an SES response. */
public enum ReturnCode implements CodePoint {
    NULL(0x00),
    OK(0x01),
    BAD_GENERATION(0x02),
    DISABLED(0x03),
    DISABLED_GEN(0x04),
    NO_MATCH(0x05),
    UNSUPPORTED_OP(0x06),
    UNSUPPORTED_SIZE(0x07),
    AT_INVALID(0x08),
    AT_PERM(0x09),
    AT_ATS_ERROR(0x0A),
    AT_NO_TRANS(0x0B),
    AT_OUT_OF_RANGE(0x0C),
    HOST_POISONED(0x0D),
    HOST_UNSUCCESS_CMPL(0x0E),
    AMO_UNSUPPORTED_OP(0x0F),
    AMO_UNSUPPORTED_DT(0x10),
    AMO_UNSUPPORTED_SIZE(0x11),
    AMO_UNALIGNED(0x12),
    AMO_FP_NAN(0x13),
    AMO_FP_UNDERFLOW(0x14),
    AMO_FP_OVERFLOW(0x15),
    AMO_FP_INEXACT(0x16),
    PERM_VIOLATION(0x17),
    OP_VIOLATION(0x18),
    BAD_INDEX(0x19),
    BAD_PID(0x1A),
    BAD_JOB_ID(0x1B),
    BAD_MKEY(0x1C),
    BAD_ADDR(0x1D),
    CANCELLED(0x1E),
    UNDELIVERABLE(0x1F),
    UNCOR(0x20),
    UNCOR_TRNSNT(0x21),
    TOO_LONG(0x22),
    INITIATOR_ERROR(0x23),
    DROPPED(0x24),
    /** Vendor-defined: send the message again once a Credit control packet comes. */
    VENDOR_HELD(0x30);

    private static final @Nullable ReturnCode[] BY_CODE = CodePoint.table(values(), 6);

    private final int code;

    ReturnCode(int code) {
        this.code = code;
    }

    /** Takes any value of the field, and returns null if it has no name. */
    public static @Nullable ReturnCode of(int code) {
        return BY_CODE[code];
    }

    @Override
    public int code() {
        return code;
    }
}
