package org.uetmodel.perf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.ObjIntConsumer;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.uetmodel.core.steering.Arrival;
import org.uetmodel.core.tables.JobEntry;
import org.uetmodel.core.tables.Range;
import org.uetmodel.emu.capture.PcapngWriter;
import org.uetmodel.emu.config.Host;
import org.uetmodel.emu.io.Output;
import org.uetmodel.wire.Encapsulation;
import org.uetmodel.wire.FrameWriter;
import org.uetmodel.wire.IpAddress;
import org.uetmodel.wire.LinkType;
import org.uetmodel.wire.Opcode;
import org.uetmodel.wire.RequestBuilder;

/** Seeded workloads that each differ from {@link #SMALL} in one way. One frame in 64 is refused. */
public enum Synthetic {
    /** 16 jobs of 32 endpoints, and 8-byte sends over IPv4. */
    SMALL,
    /** 4,096 jobs of 256 endpoints. */
    LARGE,
    IPV6,
    VLAN,
    ABSOLUTE,
    RMA,
    /** 64 jobs with one JobID, told apart by source. */
    SCOPES,
    REFUSED;

    static final long SEED = Long.getLong("uet.seed", 1);

    private static final int INDICES = 4;
    private static final long REGION_KEY = 0x42;

    static Synthetic named(String name) {
        return valueOf(name.toUpperCase(Locale.ROOT));
    }

    /** Writes NAME.yaml and NAME.pcapng: {@code Synthetic NAME FRAMES DIRECTORY}. */
    public static void main(String[] arguments) throws IOException {
        Synthetic kind = named(arguments[0]);
        Files.writeString(Path.of(arguments[2], arguments[0] + ".yaml"), kind.yaml());
        try (OutputStream file = Files.newOutputStream(Path.of(arguments[2], arguments[0] + ".pcapng"))) {
            Output out = new Output(arguments[0], file);
            PcapngWriter capture = new PcapngWriter(out);
            long[] nanos = {0};
            kind.generate(
                    SEED,
                    Integer.parseInt(arguments[1]),
                    (frame, length) -> capture.write(1, nanos[0]++, frame, 0, length));
            out.flush();
        }
    }

    Host host() {
        return Host.parse(Path.of(name()), yaml().getBytes(UTF_8));
    }

    Workload preload(long seed) {
        return preload(seed, Workload.MAX_FRAMES);
    }

    Workload preload(long seed, int frames) {
        Workload workload = new Workload(host());
        generate(
                seed,
                frames,
                (frame, length) -> workload.add(frame, 0, length, length, Arrival.of(1, LinkType.ETHERNET, 0)));
        return workload;
    }

    String yaml() {
        StringBuilder jobs = new StringBuilder();
        StringBuilder processes = new StringBuilder();
        for (int job = 0; job < jobs(); job++) {
            String scope = this == SCOPES ? ", scope: {remote: 10." + (job + 1) + ".0.0/16}" : "";
            jobs.append("  - {name: j" + job + ", id: " + jobId(job) + scope + ", members: p" + job + "}\n");
            int first = firstPid(job);
            processes.append("  - {name: p" + job + ", endpoints: {" + (this == ABSOLUTE ? "allow" : "job") + ": j"
                    + job + ", pid: " + first + "-" + (first + pids() - 1) + ", index: 1-" + INDICES + ", queue: rx}"
                    + (this == RMA
                            ? ", regions: {key: " + REGION_KEY + ", length: 65536, access: write, job: j" + job + "}"
                            : "")
                    + "}\n");
        }
        return "device:\n  feps: {name: a, port: 1, vlan: " + vlan() + ", ip: '" + local() + "'}\njobs:\n" + jobs
                + "processes:\n" + processes;
    }

    private void generate(long seed, int frames, ObjIntConsumer<DirectBuffer> sink) {
        SplittableRandom random = new SplittableRandom(seed);
        UnsafeBuffer frame = new UnsafeBuffer(new byte[256]);
        FrameWriter writer = new FrameWriter(Encapsulation.DEFAULT).vlans(vlan());
        RequestBuilder request =
                new RequestBuilder().payload(new byte[8]).opcode(this == RMA ? Opcode.WRITE : Opcode.SEND);
        IpAddress local = local();
        for (int i = 0; i < frames; i++) {
            int job = random.nextInt(jobs());
            int fault = this == REFUSED || random.nextInt(64) == 0 ? random.nextInt(3) : -1;
            request.psn(i)
                    .memory(REGION_KEY, random.nextInt(4096))
                    .address(
                            this != ABSOLUTE,
                            fault == 0 ? jobId(job) ^ 1 : jobId(job),
                            fault == 1 ? Range.MAX : firstPid(job) + random.nextInt(pids()),
                            fault == 2 ? 0 : 1 + random.nextInt(INDICES));
            writer.addresses(
                            new IpAddress(
                                    local.v6(),
                                    local.high(),
                                    (10L << 24) | ((this == SCOPES ? job + 1L : 1) << 16) | random.nextInt(1 << 16)),
                            local)
                    .entropy(random.nextInt(1 << 16));
            sink.accept(frame, writer.finishWithCrc(frame, request.write(frame, writer.begin(frame, 0))));
        }
    }

    private int jobs() {
        return this == LARGE ? 4096 : this == SCOPES ? 64 : 16;
    }

    private int pids() {
        return this == LARGE ? 64 : 8;
    }

    private int firstPid(int job) {
        return this == ABSOLUTE ? job * pids() : 0;
    }

    /** Even, so that the odd ones are unknown. */
    private int jobId(int job) {
        return this == SCOPES ? 2 : ((job + 1) * 2 * 40_503) & JobEntry.MAX_JOB_ID;
    }

    private int vlan() {
        return this == VLAN ? 100 : 0;
    }

    private IpAddress local() {
        return IpAddress.parse(this == IPV6 ? "fd00::2" : "10.0.0.2");
    }
}
