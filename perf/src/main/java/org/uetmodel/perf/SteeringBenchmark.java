package org.uetmodel.perf;

import java.nio.file.Files;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** The whole path, for each frame. {@code -p workload=DIR/NAME} takes NAME.yaml and NAME.pcap in place of a synthetic one. */
public class SteeringBenchmark extends Timed {
    @Param({"small", "large", "ipv6", "vlan", "absolute", "rma", "scopes", "refused"})
    public String workload;

    private Steerer steerer;

    @Setup
    public void load() {
        Path pcap = Path.of(workload + ".pcap");
        steerer = new Steerer(
                workload.contains("/")
                        ? Workload.read(
                                Path.of(workload + ".yaml"), Files.exists(pcap) ? pcap : Path.of(workload + ".pcapng"))
                        : Synthetic.named(workload).preload(Synthetic.SEED));
    }

    @Benchmark
    @OperationsPerInvocation(Workload.BATCH)
    public long steer() {
        steerer.steer(Workload.BATCH);
        return steerer.delivered;
    }
}
