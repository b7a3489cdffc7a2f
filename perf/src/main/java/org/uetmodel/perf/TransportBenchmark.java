package org.uetmodel.perf;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.uetmodel.core.verbs.Destination;

/** One 8-byte RUD message between two NICs on one thread: post, request, ACK, and both completions. */
public class TransportBenchmark extends Timed {
    private static final int IN_FLIGHT = 32;

    private final Cluster pair = new Cluster(2, 1);
    private final Destination peer = Destination.rank(0);
    private long sent;

    @Setup
    public void postBuffers() {
        pair.postBuffers(IN_FLIGHT);
    }

    @Benchmark
    @OperationsPerInvocation(IN_FLIGHT)
    public void message() {
        pair.exchange(0, peer, pair.nodes[1], IN_FLIGHT);
        sent += IN_FLIGHT;
    }

    @TearDown
    public void requireAllAcknowledged() {
        if (pair.acknowledged != sent) {
            throw new IllegalStateException(pair.acknowledged + " of " + sent + " were acknowledged");
        }
    }
}
