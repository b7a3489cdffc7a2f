package org.uetmodel.core.counters;

/** What a port counts, beside a counter for each reason. */
public enum PortCounter {

    /** As they were on the wire. */
    RX_BYTES,
    /** Clear frames of which a capture lacks the CRC. */
    RX_CRC_UNVERIFIED,
    TX_FRAMES,
    TX_BYTES,
    /** Replies that could not be sealed, or had no room. */
    TX_DISCARDS
}
