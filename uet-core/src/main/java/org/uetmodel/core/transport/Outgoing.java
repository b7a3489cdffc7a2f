package org.uetmodel.core.transport;

/** Something that takes PSNs in a send window. */
sealed interface Outgoing permits Message, ReadReturn, Outgoing.Close {
    /** An initiator's Close Command. */
    enum Close implements Outgoing {
        COMMAND
    }
}
