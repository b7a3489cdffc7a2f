package org.uetmodel.wire;

import org.agrona.MutableDirectBuffer;

/**
 * A control packet, 16 bytes. No SES header follows.
 *
 * <pre>
 * | prologue:16 | probe_opaque:16 | psn:32 | spdcid:16 | dpdcid:16 | payload:32 |
 * </pre>
 */
public final class PdsControl extends SequencedHeader<PdsControl> {
    public static final Field<PdsControl> CTL_TYPE = Field.bits(0, 2, 10, 7);
    public static final Field<PdsControl> IS_ROD = Field.flag(1, 5);
    public static final Field<PdsControl> PROBE_OPAQUE = Field.whole(2, 2);
    public static final Field<PdsControl> PAYLOAD = Field.whole(12, 4);

    public PdsControl() {
        super(PdsType.CP.length());
    }

    public PdsControl begin(MutableDirectBuffer buffer, int offset, ControlType type) {
        return begin(buffer, offset, PdsType.CP, NextHeader.NONE).set(CTL_TYPE, type.code());
    }
}
