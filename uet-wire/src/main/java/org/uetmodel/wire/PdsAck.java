package org.uetmodel.wire;

/**
 * An ACK (12 bytes), ACK_CC (32) or ACK_CCX (40).
 *
 * <pre>
 * | prologue:16 | ack_psn_offset or probe_opaque:16 | cack_psn:32 | spdcid:16 | dpdcid:16 |
 * | cc_type:4 | cc_flags:4 | mpr:8 | sack_psn_offset:16 | sack_bitmap:64 | state:64, or 128 in ACK_CCX |
 *
 * NSCC state:   | service_time:16 | rc:1 | rcv_cwnd_pend:7 | rcvd_bytes:24 | ooo_count:16 |
 * credit state: | credit:24 | reserved:24 | ooo_count:16 |
 * </pre>
 */
public final class PdsAck extends PdcHeader<PdsAck> {
    public static final int REQ_CLEAR = 1;
    public static final int REQ_CLOSE = 2;
    public static final int CC_NSCC = 0;
    public static final int CC_CREDIT = 1;

    public static final Field<PdsAck> M = Field.flag(1, 5);
    public static final Field<PdsAck> P = Field.flag(1, 3);
    public static final Field<PdsAck> REQ = Field.bits(1, 1, 2, 1);
    public static final Field<PdsAck> ACK_PSN_OFFSET = Field.whole(2, 2);
    public static final Field<PdsAck> PROBE_OPAQUE = Field.whole(2, 2);
    public static final Field<PdsAck> CC_TYPE = Field.bits(12, 1, 7, 4);
    public static final Field<PdsAck> CC_FLAGS = Field.bits(12, 1, 3, 0);
    public static final Field<PdsAck> MPR = Field.whole(13, 1);
    public static final Field<PdsAck> SACK_PSN_OFFSET = Field.whole(14, 2);
    public static final Field<PdsAck> SACK_BITMAP = Field.whole(16, 8);
    public static final Field<PdsAck> CC_STATE = Field.whole(24, 8);
    public static final Field<PdsAck> CCX_STATE_LOW = Field.whole(32, 8);
    public static final Field<PdsAck> SERVICE_TIME = Field.whole(24, 2);
    public static final Field<PdsAck> RC = Field.flag(26, 7);
    public static final Field<PdsAck> RCV_CWND_PEND = Field.bits(26, 1, 6, 0);
    public static final Field<PdsAck> RCVD_BYTES = Field.bits(26, 4, 23, 0);
    public static final Field<PdsAck> CREDIT = Field.bits(24, 4, 31, 8);
    public static final Field<PdsAck> OOO_COUNT = Field.whole(30, 2);

    public PdsAck() {
        super(PdsType.ACK.length());
    }

    /** The packet that the SES response belongs to. A probe's ACK has none. */
    public int ackPsn() {
        return getInt(PSN) + getSigned(ACK_PSN_OFFSET);
    }

    /** The PSN of the bitmap's lowest bit. */
    public int sackBase() {
        return getInt(PSN) + getSigned(SACK_PSN_OFFSET);
    }
}
