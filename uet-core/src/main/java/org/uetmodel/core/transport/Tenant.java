package org.uetmodel.core.transport;

import org.jspecify.annotations.Nullable;
import org.uetmodel.core.tables.JobEntry;

/** What one job, or all the requests of no job, have made the NIC hold. */
final class Tenant {
    final @Nullable JobEntry job;
    /** Opened by peers. */
    int pdcs;

    int ownPdcs;
    /** Messages in reassembly, pieces of reads still to return, and stored responses. */
    int messages;

    Tenant(@Nullable JobEntry job) {
        this.job = job;
    }
}
