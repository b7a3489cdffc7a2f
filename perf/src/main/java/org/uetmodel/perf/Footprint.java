package org.uetmodel.perf;

import org.uetmodel.core.verbs.Device;
import java.util.Locale;
import java.lang.management.ManagementFactory;

import java.lang.ref.Reference;

/** The heap that things take, and the time to load 1,048,576 endpoints in a cold JVM. Nothing lives off the heap. */
public final class Footprint {
    private static final int ENDPOINTS = 1 << 20;

    private Footprint() {}

    public static void main(String[] arguments) {
        long before = heapInUse();
        long start = System.nanoTime();
        Device device = Synthetic.LARGE.host().device();
        long millis = (System.nanoTime() - start) / 1_000_000;
        System.out.printf(Locale.ROOT, "1,048,576 endpoints in 4,096 jobs, with their processes and rings: %.1f bytes each, loaded from YAML in %d ms%n", (double) (heapInUse() - before) / ENDPOINTS, millis);
        Reference.reachabilityFence(device);
    }

    static long heapInUse() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
