package org.uetmodel.core.steering;

import java.util.Locale;

/** What becomes of a frame. */
public enum Verdict {
    /** It goes to a queue. */
    DELIVER,
    /** The sender is told, with an SES return code. */
    REFUSE,
    /** It gets no SES reply. */
    DROP,
    /** It is valid, but for PDS and not for an endpoint. */
    CONTROL,
    /** It is not for this NIC. */
    IGNORE;

    private final String label = name().toLowerCase(Locale.ROOT);

    /** The name in every output. */
    public String label() {
        return label;
    }
}
