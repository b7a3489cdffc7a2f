package org.uetmodel.core.tables;

import java.util.BitSet;
import org.uetmodel.core.counters.Counters;
import org.uetmodel.core.counters.KeyCounter;
import org.uetmodel.security.HandleKey;
import org.uetmodel.security.JobKey;
import org.uetmodel.security.SecureDomain;
import org.uetmodel.wire.IpAddress;

/** A key under its SDI, with what it is bound to. */
public sealed interface KeyEntry {
    /** The SDI of a clear packet, and of a job without a key. */
    int CLEAR = -1;

    int sdi();

    String name();

    SecureDomain domain();

    Counters<KeyCounter> counters();

    /** Serves the jobs that name it. */
    record OfJobs(int sdi, String name, JobKey domain, Counters<KeyCounter> counters) implements KeyEntry {}

    /** Serves one process's traffic with one address, on some FEPs. */
    record OfHandle(
            int sdi,
            String name,
            HandleKey domain,
            Counters<KeyCounter> counters,
            ProcessEntry owner,
            IpAddress peer,
            BitSet feps)
            implements KeyEntry {
        public boolean serves(int fep, boolean v6, long high, long low) {
            return peer.low() == low && peer.high() == high && peer.v6() == v6 && feps.get(fep);
        }
    }
}
