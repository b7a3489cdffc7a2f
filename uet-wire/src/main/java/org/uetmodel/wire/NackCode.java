package org.uetmodel.wire;

import org.jspecify.annotations.Nullable;

/** Why PDS did not take a packet. */
public enum NackCode implements CodePoint {
    TRIMMED(0x01),
    TRIMMED_LASTHOP(0x02),
    TRIMMED_ACK(0x03),
    NO_PDC_AVAIL(0x04),
    NO_CCC_AVAIL(0x05),
    NO_BITMAP(0x06),
    NO_PKT_BUFFER(0x07),
    NO_GTD_DEL_AVAIL(0x08),
    NO_SES_MSG_AVAIL(0x09),
    NO_RESOURCE(0x0A),
    PSN_OOR_WINDOW(0x0B),
    ROD_OOO(0x0D),
    INV_DPDCID(0x0E),
    PDC_HDR_MISMATCH(0x0F),
    CLOSING(0x10),
    CLOSING_IN_ERR(0x11),
    PKT_NOT_RCVD(0x12),
    GTD_RESP_UNAVAIL(0x13),
    ACK_WITH_DATA(0x14),
    INVALID_SYN(0x15),
    PDC_MODE_MISMATCH(0x16),
    NEW_START_PSN(0x17),
    RCVD_SES_PROCG(0x18),
    UNEXP_EVENT(0x19),
    RCVR_INFER_LOSS(0x1A),
    EXP_NACK_NORMAL(0xFD),
    EXP_NACK_ERR(0xFE),
    EXP_NACK_FATAL(0xFF);

    private static final @Nullable NackCode[] BY_CODE = CodePoint.table(values(), 8);

    private final int code;

    NackCode(int code) {
        this.code = code;
    }

    /** Takes any value of the field, and returns null if it has no name. */
    public static @Nullable NackCode of(int code) {
        return BY_CODE[code];
    }

    @Override
    public int code() {
        return code;
    }

    /** Whether it ends the packet delivery context. */
    public boolean isFatal() {
        return switch (this) {
            case INV_DPDCID,
                    PDC_HDR_MISMATCH,
                    CLOSING,
                    CLOSING_IN_ERR,
                    GTD_RESP_UNAVAIL,
                    INVALID_SYN,
                    PDC_MODE_MISMATCH,
                    UNEXP_EVENT,
                    EXP_NACK_FATAL -> true;
            default -> false;
        };
    }
}
