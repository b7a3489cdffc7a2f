package org.uetmodel.perf;

import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.uetmodel.core.tables.Descriptor;
import org.uetmodel.core.tables.QueueRing;
import org.uetmodel.emu.config.Host;

/** One descriptor through a queue's ring and out again, on one thread. {@link Latency} crosses threads. */
public class RingBenchmark extends Timed implements Consumer<Descriptor> {
    private static final int DESCRIPTORS = 4096;

    @Param({"small", "large"})
    public String workload;

    private QueueRing[] queues;
    private Descriptor descriptor;
    private long sum;

    @Override
    public void accept(Descriptor polled) {
        sum += polled.frameNumber();
    }

    @Setup
    public void load() {
        Host host = Synthetic.named(workload).host();
        descriptor = new Descriptor(host.device().tables().jobs());
        queues = new SplittableRandom(Synthetic.SEED)
                .ints(DESCRIPTORS, 0, host.allQueues().size())
                .mapToObj(host.allQueues()::get)
                .toArray(QueueRing[]::new);
    }

    @Benchmark
    @OperationsPerInvocation(DESCRIPTORS)
    public long handOff() {
        for (QueueRing queue : queues) {
            queue.offer(1, 8, 0);
            queue.poll(descriptor, this);
        }
        return sum;
    }
}
