package org.uetmodel.emu.pipeline;

import java.util.function.Consumer;
import org.agrona.concurrent.Agent;
import org.uetmodel.core.steering.Committer;
import org.uetmodel.core.tables.Descriptor;

/**
 * Empties the queues that the last commit fed. It runs on the committer's thread, right after it, so that no ring's cache
 * line crosses cores and no descriptor is still queued when an event ends its job.
 */
final class ConsumerAgent implements Agent, Consumer<Descriptor> {
    private final Committer committer;

    ConsumerAgent(Committer committer) {
        this.committer = committer;
    }

    @Override
    public int doWork() {
        return committer.drain(this);
    }

    /** A replay has no application, and the rings have counted the packet. */
    @Override
    public void accept(Descriptor descriptor) {}

    @Override
    public String roleName() {
        return "uet-consumer";
    }
}
