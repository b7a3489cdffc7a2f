package org.uetmodel.perf;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.uetmodel.core.tables.Labels;
import org.uetmodel.core.verbs.Context;
import org.uetmodel.core.verbs.EndpointSpec;
import org.uetmodel.core.verbs.Jkey;
import org.uetmodel.core.verbs.JobHandle;
import org.uetmodel.core.verbs.JobSpec;
import org.uetmodel.core.verbs.ProtectionDomain;
import org.uetmodel.core.verbs.Queue;
import org.uetmodel.emu.config.Host;

/** Control calls beside 512 and 1,048,576 endpoints. No reader is inside a batch, so a grace period ends at once. */
public class ControlBenchmark extends Timed {
    @Param({"small", "large"})
    public String workload;

    private Context admin;
    private ProtectionDomain domain;
    private Queue queue;
    private Churn churn;

    /** A job with 256 endpoints, each made by a call of its own. */
    @State(Scope.Thread)
    public static class Victim {
        JobHandle job;
        Jkey jkey;

        @Setup(Level.Invocation)
        public void launch(ControlBenchmark device) {
            job = device.admin.createJob(JobSpec.of("victim", 1));
            jkey = device.domain.createJkey(job);
            for (int label = 0; label < 256; label++) {
                device.domain.createEndpoint(
                        EndpointSpec.relative(jkey, Labels.of(label / 4, label % 4), device.queue));
            }
        }

        @TearDown(Level.Invocation)
        public void close() {
            jkey.close();
            job.close();
        }
    }

    @Setup
    public void load() {
        Host host = Synthetic.named(workload).host();
        admin = host.launcher();
        domain = admin.createProtectionDomain();
        queue = admin.createQueue("rx");
        churn = new Churn(host);
    }

    /** One addition and one removal. */
    @Benchmark
    public void addAndRemoveEndpoint() {
        churn.step();
        churn.step();
    }

    @Benchmark
    public void revoke(Victim victim) {
        victim.job.revoke();
    }
}
