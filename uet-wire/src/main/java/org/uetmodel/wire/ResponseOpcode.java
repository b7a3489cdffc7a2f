package org.uetmodel.wire;

import org.jspecify.annotations.Nullable;

/** What kind of answer an SES response is. */
public enum ResponseOpcode implements CodePoint {
    DEFAULT_RESPONSE(0x00),
    RESPONSE(0x01),
    RESPONSE_W_DATA(0x02),
    NO_RESPONSE(0x03);

    private static final @Nullable ResponseOpcode[] BY_CODE = CodePoint.table(values(), 6);

    private final int code;

    ResponseOpcode(int code) {
        this.code = code;
    }

    /** Takes any value of the field, and returns null if it has no name. */
    public static @Nullable ResponseOpcode of(int code) {
        return BY_CODE[code];
    }

    @Override
    public int code() {
        return code;
    }
}
