package org.uetmodel.wire;

import org.agrona.MutableDirectBuffer;

/**
 * What every SES response holds.
 *
 * <pre>
 * | list:2 | opcode:6 | ver:2 | return_code:6 | by kind:24 | JobID:24 |
 * </pre>
 */
public abstract class SesResponse<V extends SesResponse<V>> extends HeaderView<V> {
    public static final Field<SesResponse<?>> LIST = Field.bits(0, 1, 7, 6);
    public static final Field<SesResponse<?>> OPCODE = Field.bits(0, 1, 5, 0);
    public static final Field<SesResponse<?>> VER = Field.bits(1, 1, 7, 6);
    public static final Field<SesResponse<?>> RETURN_CODE = Field.bits(1, 1, 5, 0);
    public static final Field<SesResponse<?>> JOB_ID = Field.bits(4, 4, 23, 0);

    SesResponse(NextHeader kind) {
        super(kind.length());
    }

    /** Starts a header with this opcode and return code, and every other field zero. */
    public final V begin(MutableDirectBuffer buffer, int offset, ResponseOpcode opcode, ReturnCode code) {
        return blank(buffer, offset, length()).set(OPCODE, opcode.code()).set(RETURN_CODE, code.code());
    }
}
