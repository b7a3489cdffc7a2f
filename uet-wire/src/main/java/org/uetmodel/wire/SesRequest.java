package org.uetmodel.wire;

import org.agrona.MutableDirectBuffer;

/**
 * The 12 bytes that start every SES request, and the buffer offset that follows them.
 *
 * <pre>
 * | reserved:2 | opcode:6 | ver:2 | dc | ie | rel | hd | eom | som | by size:16 | ri_generation:8 | JobID:24 |
 * | reserved:4 | PIDonFEP:12 | reserved:4 | resource_index:12 | buffer_offset:64 |
 * </pre>
 */
public abstract class SesRequest<V extends SesRequest<V>> extends HeaderView<V> {
    public static final Field<SesRequest<?>> OPCODE = Field.bits(0, 1, 5, 0);
    public static final Field<SesRequest<?>> FLAGS = Field.whole(1, 1);
    public static final Field<SesRequest<?>> VER = Field.bits(1, 1, 7, 6);
    public static final Field<SesRequest<?>> DC = Field.flag(1, 5);
    public static final Field<SesRequest<?>> IE = Field.flag(1, 4);
    public static final Field<SesRequest<?>> REL = Field.flag(1, 3);
    /** Reserved in the small header. */
    public static final Field<SesRequest<?>> HD = Field.flag(1, 2);

    public static final Field<SesRequest<?>> EOM = Field.flag(1, 1);
    public static final Field<SesRequest<?>> SOM = Field.flag(1, 0);
    public static final Field<SesRequest<?>> RI_GENERATION = Field.whole(4, 1);
    public static final Field<SesRequest<?>> JOB_ID = Field.bits(4, 4, 23, 0);
    public static final Field<SesRequest<?>> PID_ON_FEP = Field.bits(8, 2, 11, 0);
    public static final Field<SesRequest<?>> RESOURCE_INDEX = Field.bits(10, 2, 11, 0);
    public static final Field<SesRequest<?>> BUFFER_OFFSET = Field.whole(12, 8);

    SesRequest(NextHeader size) {
        super(size.length());
    }

    /** Starts a header with this opcode, and every other field zero. */
    public final V begin(MutableDirectBuffer buffer, int offset, Opcode opcode) {
        return blank(buffer, offset, length()).set(OPCODE, opcode.code());
    }
}
