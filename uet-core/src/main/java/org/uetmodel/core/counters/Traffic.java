package org.uetmodel.core.counters;

/** What has been delivered to a job or a queue. The committer writes it. */
public interface Traffic {
    long packets();

    /** Of payload. */
    long bytes();
}
