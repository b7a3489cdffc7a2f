package org.uetmodel.wire;

/**
 * The headers that need no packet delivery context: a UUD request (4 bytes), and a RUDI request or response (8).
 *
 * <pre>
 * | prologue:16 | reserved:16 | pkt_id:32, in RUDI |
 * </pre>
 */
public final class PdsDatagram extends Pds<PdsDatagram> {
    public static final Field<PdsDatagram> M = Field.flag(1, 5);
    public static final Field<PdsDatagram> PKT_ID = Field.whole(4, 4);

    public PdsDatagram() {
        super(PdsType.UUD_REQ.length());
    }
}
