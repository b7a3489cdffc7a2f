package org.uetmodel.core.verbs;

import java.util.LinkedHashSet;
import java.util.List;

/**
 * Whom an absolute endpoint admits.
 *
 * @param anyJob every job that a request matches
 * @param anonymous also the requests that match no job
 */
public record Allow(List<Jkey> jobs, boolean anyJob, boolean anonymous) {
    public static final Allow ANY_JOB = new Allow(List.of(), true, false);

    public Allow {
        jobs = List.copyOf(new LinkedHashSet<>(jobs));
    }

    public static Allow only(Jkey... jobs) {
        return new Allow(List.of(jobs), false, false);
    }
}
