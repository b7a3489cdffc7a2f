package org.uetmodel.core.quota;

/** One resource type of one device in one cgroup. Guarded by the hierarchy's lock. */
final class Usage {
    static final long UNLIMITED = Integer.MAX_VALUE;

    long max = UNLIMITED;
    long current;
    long peak;
    long maxEvents;
    long localMaxEvents;
    long failures;
    long localFailures;
}
