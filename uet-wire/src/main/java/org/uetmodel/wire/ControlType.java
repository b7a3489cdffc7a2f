package org.uetmodel.wire;

import org.jspecify.annotations.Nullable;

/** What a control packet asks for. */
public enum ControlType implements CodePoint {
    NOOP(0),
    ACK_REQUEST(1),
    CLEAR_COMMAND(2),
    CLEAR_REQUEST(3),
    CLOSE_COMMAND(4),
    CLOSE_REQUEST(5),
    PROBE(6),
    CREDIT(7),
    CREDIT_REQUEST(8),
    NEGOTIATION(9);

    private static final @Nullable ControlType[] BY_CODE = CodePoint.table(values(), 4);

    private final int code;

    ControlType(int code) {
        this.code = code;
    }

    /** Takes any value of the field, and returns null if it has no name. */
    public static @Nullable ControlType of(int code) {
        return BY_CODE[code];
    }

    @Override
    public int code() {
        return code;
    }
}
