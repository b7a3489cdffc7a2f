package org.uetmodel.perf;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.uetmodel.core.steering.AddressChecks;
import org.uetmodel.core.steering.FrameBatch;
import org.uetmodel.core.steering.FrameChecks;
import org.uetmodel.core.steering.Packet;
import org.uetmodel.core.tables.LabelTables;
import org.uetmodel.core.tables.Tables;
import org.uetmodel.wire.Encapsulation;
import org.uetmodel.wire.UetCrc;
import org.uetmodel.wire.UetHeaders;

/** Each stage of the path alone, for each frame, over 4,096 frames that stay in the cache. */
public class StageBenchmark extends Timed {
    private static final int FRAMES = 4096;

    @Param({"small", "large", "scopes", "absolute", "rma"})
    public String workload;

    private final Packet[] packets = new Packet[FRAMES];
    private final FrameBatch batch = new FrameBatch(FRAMES);
    private final UetHeaders headers = new UetHeaders(Encapsulation.DEFAULT);
    private final UetCrc crc = new UetCrc();
    private Tables tables;
    private AddressChecks addressChecks;

    @Setup
    public void load() {
        Workload frames = Synthetic.named(workload).preload(Synthetic.SEED, FRAMES);
        frames.load(batch, 0, FRAMES);
        tables = frames.host.device().tables();
        addressChecks = new AddressChecks(tables);
        FrameChecks frameChecks = new FrameChecks(tables);
        for (int frame = 0; frame < FRAMES; frame++) {
            packets[frame] = new Packet(Encapsulation.DEFAULT);
            frameChecks.check(batch, frame, packets[frame]);
        }
    }

    @Benchmark
    @OperationsPerInvocation(FRAMES)
    public int decode() {
        int sum = 0;
        for (int frame = 0; frame < FRAMES; frame++) {
            batch.parse(frame, headers);
            headers.parseHeaders(batch.bytes(), headers.uetOffset(), headers.ipEnd());
            sum += headers.jobId();
        }
        return sum;
    }

    @Benchmark
    @OperationsPerInvocation(FRAMES)
    public int crc() {
        int good = 0;
        for (Packet packet : packets) {
            good += crc.matches(batch.bytes(), packet) ? 1 : 0;
        }
        return good;
    }

    @Benchmark
    @OperationsPerInvocation(FRAMES)
    public int matchScope() {
        int matched = 0;
        for (Packet packet : packets) {
            matched += tables.jobs().match(packet.jobId(), packet.fep(), packet.sourceHigh(), packet.sourceLow())
                            == LabelTables.NONE
                    ? 0
                    : 1;
        }
        return matched;
    }

    /** The job, the relative or absolute label and, for RMA, the region. */
    @Benchmark
    @OperationsPerInvocation(FRAMES)
    public int resolve() {
        int sum = 0;
        for (Packet packet : packets) {
            sum += addressChecks.check(packet).ordinal();
        }
        return sum;
    }
}
