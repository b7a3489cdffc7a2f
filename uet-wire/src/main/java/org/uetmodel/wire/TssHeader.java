package org.uetmodel.wire;

import org.agrona.MutableDirectBuffer;

/**
 * The header of a sealed packet: 12 bytes, or 16 with an SSI. Ciphertext and the ICV follow.
 *
 * <pre>
 * | type:5 | sp:1 | reserved:1 | an:1 | sdi:24 | ssi:32, if sp | epoch:16 | counter:48 |
 * </pre>
 */
public final class TssHeader extends HeaderView<TssHeader> {
    /** In the place of the PDS type. */
    public static final int TYPE_CODE = 1;

    public static final int ICV_LENGTH = 16;
    public static final int COUNTER_BITS = 48;
    public static final Field<TssHeader> TYPE = Field.bits(0, 1, 7, 3);
    public static final Field<TssHeader> SP = Field.flag(0, 2);
    public static final Field<TssHeader> AN = Field.flag(0, 0);
    public static final Field<TssHeader> SDI = Field.bits(0, 4, 23, 0);
    public static final Field<TssHeader> SSI = Field.whole(4, 4);

    private static final Field<TssHeader> TSC = Field.whole(4, 8);
    private static final Field<TssHeader> TSC_AFTER_SSI = Field.whole(8, 8);

    public TssHeader() {
        super(length(false));
    }

    public static int length(boolean withSsi) {
        return withSsi ? 16 : 12;
    }

    public TssHeader begin(MutableDirectBuffer buffer, int offset, boolean withSsi) {
        return blank(buffer, offset, length(withSsi)).set(TYPE, TYPE_CODE).set(SP, withSsi);
    }

    @Override
    public int length() {
        return length(is(SP));
    }

    /** The epoch and the counter together. */
    public long tsc() {
        return get(is(SP) ? TSC_AFTER_SSI : TSC);
    }

    public TssHeader tsc(long tsc) {
        return set(is(SP) ? TSC_AFTER_SSI : TSC, tsc);
    }

    public int epoch() {
        return (int) (tsc() >>> COUNTER_BITS);
    }

    public long counter() {
        return tsc() & ((1L << COUNTER_BITS) - 1);
    }

    /** Whether this is the first byte of a TSS header, and not of a PDS one. */
    public static boolean startsWith(byte first) {
        return TYPE.inInt(first, -3) == TYPE_CODE;
    }
}
