package org.uetmodel.core.transport;

import org.uetmodel.core.tables.JobEntry;

/** The right under which messages are sent. When it ends, so do their PDCs, and their buffers are not touched again. */
public interface Authority {
    JobEntry job();

    boolean isValid();
}
