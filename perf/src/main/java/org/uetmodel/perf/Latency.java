package org.uetmodel.perf;

import java.util.Locale;
import java.util.function.Consumer;
import org.HdrHistogram.Histogram;
import org.uetmodel.core.steering.Committer;
import org.uetmodel.core.steering.Decisions;
import org.uetmodel.core.steering.FrameBatch;
import org.uetmodel.core.tables.Descriptor;
import org.uetmodel.core.verbs.Queue;

/**
 * From a frame's arrival to its descriptor in a consumer's hands on another thread, at 500,000 frames a second. Time
 * counts from when each frame was due, so a stall is charged to every frame that it delays.
 */
public final class Latency {
    private static final int FRAMES = 3_000_000;
    private static final int WARM_UP = 1_000_000;
    private static final long NANOS_APART = 2000;

    private Latency() {}

    public static void main(String[] arguments) throws InterruptedException {
        Workload workload = Synthetic.SMALL.preload(Synthetic.SEED, 4096);
        Committer committer = workload.host.device().newCommitter();
        Queue[] queues = workload.host.processes().values().stream()
                .flatMap(process -> process.queues().values().stream())
                .toArray(Queue[]::new);
        Histogram nanos = new Histogram(3);
        long start = System.nanoTime();
        Consumer<Descriptor> recorder = descriptor -> {
            if (descriptor.frameNumber() > WARM_UP) {
                nanos.recordValue(System.nanoTime() - start - descriptor.frameNumber() * NANOS_APART);
            }
        };
        Thread consumer = new Thread(() -> {
            while (!Thread.currentThread().isInterrupted()) {
                for (Queue queue : queues) {
                    queue.poll(recorder);
                }
            }
        });
        consumer.start();
        Decisions decisions = new Decisions(new FrameBatch(1));
        for (int frame = 0; frame < FRAMES; frame++) {
            workload.load(decisions.batch(), frame, 1);
            while (System.nanoTime() - start < (frame + 1) * NANOS_APART || committer.commit(decisions, 0, 1) == 0) {
                Thread.onSpinWait();
            }
        }
        consumer.interrupt();
        consumer.join();
        for (double percentile : new double[] {50, 90, 99, 99.9}) {
            System.out.printf(Locale.ROOT, "p%s=%d ns ", percentile, nanos.getValueAtPercentile(percentile));
        }
        System.out.println("max=" + nanos.getMaxValue() + " ns");
    }
}
