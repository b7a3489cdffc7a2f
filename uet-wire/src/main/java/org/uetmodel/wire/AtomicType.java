package org.uetmodel.wire;

import org.jspecify.annotations.Nullable;

/** The elements of an atomic. */
public enum AtomicType implements CodePoint {
    INT8(0x00, 1),
    UINT8(0x01, 1),
    INT16(0x02, 2),
    UINT16(0x03, 2),
    INT32(0x04, 4),
    UINT32(0x05, 4),
    INT64(0x06, 8),
    UINT64(0x07, 8),
    INT128(0x08, 16),
    UINT128(0x09, 16),
    FLOAT(0x0A, 4),
    DOUBLE(0x0B, 8),
    FLOAT_COMPLEX(0x0C, 8),
    DOUBLE_COMPLEX(0x0D, 16),
    LONG_DOUBLE(0x0E, 16),
    LONG_DOUBLE_COMPLEX(0x0F, 32),
    BF16(0x10, 2),
    FP16(0x11, 2);

    private static final @Nullable AtomicType[] BY_CODE = CodePoint.table(values(), 8);

    private final int code;
    private final int length;

    AtomicType(int code, int length) {
        this.code = code;
        this.length = length;
    }

    /** Takes any value of the field, and returns null if it has no name. */
    public static @Nullable AtomicType of(int code) {
        return BY_CODE[code];
    }

    @Override
    public int code() {
        return code;
    }

    /** Of one element, in bytes. No source gives it for long double, which is taken as 16. */
    public int length() {
        return length;
    }
}
