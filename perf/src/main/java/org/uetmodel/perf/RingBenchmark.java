package org.uetmodel.perf;

import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.uetmodel.core.tables.Descriptor;
import org.uetmodel.core.tables.Queues;
import org.uetmodel.core.tables.Ring;
import org.uetmodel.emu.config.Host;

/** One descriptor through a queue's ring and out again, on one thread. {@link Latency} crosses threads. */
public class RingBenchmark extends Timed implements Consumer<Descriptor> {
    private static final int DESCRIPTORS = 4096;

    @Param({"small", "large"})
    public String workload;

    private Queues queues;
    private int[] slots;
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
        queues = host.device().tables().queues();
        slots = new SplittableRandom(Synthetic.SEED)
                .ints(DESCRIPTORS, 0, host.allQueues().size())
                .map(queue -> host.allQueues().get(queue).slot())
                .toArray();
    }

    @Benchmark
    @OperationsPerInvocation(DESCRIPTORS)
    public long handOff() {
        for (int slot : slots) {
            long[] ring = queues.rings()[slot];
            Ring.append(ring, Ring.queued(ring), Descriptor.frameWord(1, 8), 0);
            queues.poll(slot, descriptor, this);
        }
        return sum;
    }
}
