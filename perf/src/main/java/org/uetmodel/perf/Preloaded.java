package org.uetmodel.perf;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;

/** Times preloaded frames as the baseline does, by the median of nine passes: {@code Preloaded CONFIG CAPTURE}. */
public final class Preloaded {
    private static final int PASSES = 9;
    private static final int WARM_UP_FRAMES = 20_000_000;

    private Preloaded() {}

    public static void main(String[] arguments) {
        Workload workload = arguments.length == 1
                ? Synthetic.named(arguments[0]).preload(Synthetic.SEED)
                : Workload.read(Path.of(arguments[0]), Path.of(arguments[1]));
        Steerer steerer = new Steerer(workload);
        long warmUntil = System.nanoTime() + 2_000_000_000L;
        for (long done = 0; done < WARM_UP_FRAMES && System.nanoTime() < warmUntil; done += workload.frames()) {
            steerer.steer(workload.frames());
        }
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        double[] nanos = new double[PASSES];
        long allocated = -threads.getCurrentThreadAllocatedBytes();
        for (int pass = 0; pass < PASSES; pass++) {
            steerer.delivered = 0;
            long start = System.nanoTime();
            steerer.steer(workload.frames());
            nanos[pass] = (double) (System.nanoTime() - start) / workload.frames();
        }
        allocated += threads.getCurrentThreadAllocatedBytes();
        Arrays.sort(nanos);
        System.out.printf(
                Locale.ROOT,
                "frames=%d deliver=%d allocated_bytes=%d ns_per_frame=%.1f%n",
                workload.frames(),
                steerer.delivered,
                allocated,
                nanos[PASSES / 2]);
    }
}
