package org.uetmodel.wire;

import org.jspecify.annotations.Nullable;

/** The SES header that follows a PDS header. */
public enum NextHeader implements CodePoint {
    NONE(0, 0),
    REQUEST_SMALL(1, 20),
    REQUEST_MEDIUM(2, 32),
    REQUEST_STD(3, 44),
    RESPONSE(4, 12),
    RESPONSE_DATA(5, 20),
    RESPONSE_DATA_SMALL(6, 12);

    private static final @Nullable NextHeader[] BY_CODE = CodePoint.table(values(), 4);

    private final int code;
    private final int length;

    NextHeader(int code, int length) {
        this.code = code;
        this.length = length;
    }

    /** Takes any value of the field, and returns null if it has no name. */
    public static @Nullable NextHeader of(int code) {
        return BY_CODE[code];
    }

    @Override
    public int code() {
        return code;
    }

    /** In bytes, without extensions. */
    public int length() {
        return length;
    }

    public boolean isRequest() {
        return this == REQUEST_STD || this == REQUEST_MEDIUM || this == REQUEST_SMALL;
    }

    public boolean isResponse() {
        return this == RESPONSE || hasData();
    }

    public boolean hasData() {
        return this == RESPONSE_DATA || this == RESPONSE_DATA_SMALL;
    }
}
