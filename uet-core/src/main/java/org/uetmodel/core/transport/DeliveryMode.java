package org.uetmodel.core.transport;

import org.uetmodel.wire.PdsType;

/** What PDS promises for a message. */
public enum DeliveryMode {
    /** Once, in any order. */
    RUD(PdsType.RUD_REQ),
    /** Once, in order. */
    ROD(PdsType.ROD_REQ),
    /** At least once, for reads and writes of idempotent-safe regions. */
    RUDI(PdsType.RUDI_REQ),
    /** At most once, for a send of one packet. */
    UUD(PdsType.UUD_REQ);

    final PdsType requestType;

    DeliveryMode(PdsType requestType) {
        this.requestType = requestType;
    }

    boolean isConnected() {
        return this == RUD || this == ROD;
    }
}
