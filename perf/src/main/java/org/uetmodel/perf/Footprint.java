package org.uetmodel.perf;

import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.Locale;
import org.uetmodel.core.verbs.Destination;
import org.uetmodel.core.verbs.Device;

/** The heap that things take, and the time to load 1,048,576 endpoints in a cold JVM. Nothing lives off the heap. */
@SuppressWarnings("ReachabilityFenceUsage") // After an exception there is nothing left to measure.
public final class Footprint {
    private static final int ENDPOINTS = 1 << 20;

    private static final int NICS = 4096;
    private static final int PEERS = 16;

    private Footprint() {}

    public static void main(String[] arguments) {
        long before = heapInUse();
        long start = System.nanoTime();
        Device device = Synthetic.LARGE.host().device();
        long millis = (System.nanoTime() - start) / 1_000_000;
        System.out.printf(
                Locale.ROOT,
                "1,048,576 endpoints in 4,096 jobs, with their processes and rings: %.1f bytes each, loaded from YAML in %d ms%n",
                (double) (heapInUse() - before) / ENDPOINTS,
                millis);
        Reference.reachabilityFence(device);
        measureNics();
    }

    private static void measureNics() {
        long before = heapInUse();
        Cluster cluster = new Cluster(NICS, PEERS);
        System.out.printf(
                Locale.ROOT, "An idle NIC with %d peers: %.1f KiB%n", PEERS, (heapInUse() - before) / 1024.0 / NICS);
        cluster.postBuffers(PEERS);
        for (int node = 0; node < NICS; node++) {
            for (int rank = 0; rank < PEERS; rank++) {
                cluster.exchange(node, Destination.rank(rank), cluster.nodes[(node + rank + 1) % NICS], PEERS);
            }
        }
        System.out.printf(
                Locale.ROOT,
                "%d NICs after %d messages to %d peers each: %d MiB%n",
                NICS,
                cluster.acknowledged,
                PEERS,
                (heapInUse() - before) >> 20);
        Reference.reachabilityFence(cluster);
    }

    static long heapInUse() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
