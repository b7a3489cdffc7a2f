package org.uetmodel.wire;

/**
 * What the PDS headers of a packet delivery context share.
 *
 * <pre>
 * | prologue:16 | by type:16 | psn:32 | spdcid:16 | dpdcid:16 |
 * </pre>
 */
public abstract class PdcHeader<V extends PdcHeader<V>> extends Pds<V> {
    /** In an ACK this is {@code cack_psn}, and in a NACK {@code nack_psn}. */
    public static final Field<PdcHeader<?>> PSN = Field.whole(4, 4);

    public static final Field<PdcHeader<?>> SPDCID = Field.whole(8, 2);
    public static final Field<PdcHeader<?>> DPDCID = Field.whole(10, 2);

    PdcHeader(int shortestLength) {
        super(shortestLength);
    }
}
