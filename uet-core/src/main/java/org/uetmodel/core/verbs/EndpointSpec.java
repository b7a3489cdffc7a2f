package org.uetmodel.core.verbs;

import static org.uetmodel.core.Errno.EINVAL;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.core.tables.Labels;

/**
 * What a new endpoint is. It has either a jkey, and is relative, or an allow list, and is absolute.
 *
 * @param feps empty for all those of the job, or of the device
 */
public record EndpointSpec(
        @Nullable Jkey jkey, @Nullable Allow allow, Labels labels, Queue queue, List<Fep> feps, int generation) {
    public EndpointSpec {
        if ((jkey == null) == (allow == null)) {
            throw EINVAL.because("an endpoint has either a job or an allow list");
        }
        Endpoint.checkGeneration(generation);
        feps = List.copyOf(feps);
    }

    public static EndpointSpec relative(Jkey jkey, Labels labels, Queue queue) {
        return new EndpointSpec(jkey, null, labels, queue, List.of(), 0);
    }

    /** The process needs a grant for each PIDonFEP. */
    public static EndpointSpec absolute(Allow allow, Labels labels, Queue queue) {
        return new EndpointSpec(null, allow, labels, queue, List.of(), 0);
    }

    public EndpointSpec on(Fep... feps) {
        return new EndpointSpec(jkey, allow, labels, queue, List.of(feps), generation);
    }

    public EndpointSpec withGeneration(int generation) {
        return new EndpointSpec(jkey, allow, labels, queue, feps, generation);
    }
}
