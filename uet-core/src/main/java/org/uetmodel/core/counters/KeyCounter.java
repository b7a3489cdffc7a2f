package org.uetmodel.core.counters;

/** What a job key or handle key counts, under the names of the UEC's reference provider. */
public enum KeyCounter {
    IN_AUTH_PKTS,
    IN_AUTH_FAIL_PKTS,
    IN_LATE_PKTS,
    /** Authentic, but not for the job or the process that the key serves. */
    IN_BINDING_FAILURE_PKTS,
    OUT_AUTH_PKTS
}
