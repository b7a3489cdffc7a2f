package org.uetmodel.wire;

/**
 * A RUD or ROD request: 12 bytes, or 16 with congestion control state.
 *
 * <pre>
 * | prologue:16 | clear_psn_offset:16 | psn:32 | spdcid:16 | dpdcid:16 |
 * | ccc_id:8 | credit_target:24 |
 * </pre>
 */
public final class PdsRequest extends SequencedHeader<PdsRequest> {
    public static final Field<PdsRequest> CLEAR_PSN_OFFSET = Field.whole(2, 2);
    public static final Field<PdsRequest> CCC_ID = Field.whole(12, 1);
    public static final Field<PdsRequest> CREDIT_TARGET = Field.bits(12, 4, 23, 0);

    public PdsRequest() {
        super(PdsType.RUD_REQ.length());
    }

    /** The sender has the ACK of every PSN up to this one. */
    public int clearPsn() {
        return getInt(PSN) + getSigned(CLEAR_PSN_OFFSET);
    }
}
