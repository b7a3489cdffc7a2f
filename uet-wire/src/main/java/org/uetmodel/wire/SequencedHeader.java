package org.uetmodel.wire;

/**
 * What requests and control packets share. With {@code syn}, the sender does not know {@code dpdcid} yet, and its place
 * holds:
 *
 * <pre>
 * | pdc_info:4 | psn_offset:12 |
 * </pre>
 */
public abstract class SequencedHeader<V extends SequencedHeader<V>> extends PdcHeader<V> {
    public static final Field<SequencedHeader<?>> AR = Field.flag(1, 3);
    public static final Field<SequencedHeader<?>> SYN = Field.flag(1, 2);
    public static final Field<SequencedHeader<?>> PDC_INFO = Field.bits(10, 2, 15, 12);
    public static final Field<SequencedHeader<?>> USE_RSV_PDC = Field.bits(10, 2, 12, 12);
    public static final Field<SequencedHeader<?>> PSN_OFFSET = Field.bits(10, 2, 11, 0);

    SequencedHeader(int shortestLength) {
        super(shortestLength);
    }

    /** Needs {@code syn}. */
    public final int startPsn() {
        return getInt(PSN) - getInt(PSN_OFFSET);
    }
}
