package org.uetmodel.wire;

import org.agrona.MutableDirectBuffer;

/**
 * The prologue that starts every PDS header.
 *
 * <pre>
 * | type:5 | next_hdr or ctl_type:4 | flags:7 |
 * </pre>
 */
public abstract class Pds<V extends Pds<V>> extends HeaderView<V> {
    public static final int PROLOGUE_LENGTH = 2;
    public static final Field<Pds<?>> TYPE = Field.bits(0, 2, 15, 11);
    public static final Field<Pds<?>> NEXT_HDR = Field.bits(0, 2, 10, 7);
    public static final Field<Pds<?>> FLAGS = Field.bits(0, 2, 6, 0);
    /** On a reply, a copy of the trigger's flag. Reserved in UUD. */
    public static final Field<Pds<?>> RETX = Field.flag(1, 4);

    Pds(int shortestLength) {
        super(shortestLength);
    }

    /** Starts a header of this type, with every other field zero. */
    public final V begin(MutableDirectBuffer buffer, int offset, PdsType type, NextHeader next) {
        return blank(buffer, offset, type.length()).set(TYPE, type.code()).set(NEXT_HDR, next.code());
    }

    @Override
    public final int length() {
        PdsType type = PdsType.of(getInt(TYPE));
        return type == null ? super.length() : type.length();
    }
}
