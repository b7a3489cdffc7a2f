package org.uetmodel.wire;

/**
 * A NACK (16 bytes) or NACK_CCX (32).
 *
 * <pre>
 * | prologue:16 | nack_code:8 | vendor_code:8 | nack_psn:32 | spdcid:16 | dpdcid:16 | payload:32 |
 * | nccx_type:4 | nack_ccx_state:124 |
 * </pre>
 */
public final class PdsNack extends PdcHeader<PdsNack> {
    public static final Field<PdsNack> M = Field.flag(1, 5);
    /** The NACK is for a RUDI packet, and its PSN is that packet's ID. */
    public static final Field<PdsNack> NT = Field.flag(1, 3);

    public static final Field<PdsNack> NACK_CODE = Field.whole(2, 1);
    public static final Field<PdsNack> VENDOR_CODE = Field.whole(3, 1);
    public static final Field<PdsNack> PAYLOAD = Field.whole(12, 4);
    public static final Field<PdsNack> NCCX_TYPE = Field.bits(16, 1, 7, 4);
    public static final Field<PdsNack> CCX_STATE_HIGH = Field.bits(16, 8, 59, 0);
    public static final Field<PdsNack> CCX_STATE_LOW = Field.whole(24, 8);

    public PdsNack() {
        super(PdsType.NACK.length());
    }
}
