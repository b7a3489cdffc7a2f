package org.uetmodel.perf;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;
import org.openjdk.jcstress.infra.results.LL_Result;
import org.uetmodel.core.steering.Classifier;
import org.uetmodel.core.steering.Committer;
import org.uetmodel.core.steering.Decisions;
import org.uetmodel.core.steering.FrameBatch;
import org.uetmodel.core.tables.DeviceSettings;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.core.tables.JobEntry;
import org.uetmodel.core.tables.Labels;
import org.uetmodel.core.tables.QueueSettings;
import org.uetmodel.core.verbs.Context;
import org.uetmodel.core.verbs.Credentials;
import org.uetmodel.core.verbs.Device;
import org.uetmodel.core.verbs.Endpoint;
import org.uetmodel.core.verbs.EndpointSpec;
import org.uetmodel.core.verbs.Jkey;
import org.uetmodel.core.verbs.JobHandle;
import org.uetmodel.core.verbs.JobSpec;
import org.uetmodel.core.verbs.ProtectionDomain;
import org.uetmodel.core.verbs.Queue;
import org.uetmodel.wire.Encapsulation;
import org.uetmodel.wire.FrameWriter;
import org.uetmodel.wire.IpAddress;
import org.uetmodel.wire.RequestBuilder;

/** The control plane against the data plane, on two threads. */
public final class RevocationStress {
    private static final Fep FEP = Fep.of("a", 1, "10.0.0.2");
    private static final byte[] FRAME = new RequestBuilder()
            .relative(2, 0, 1)
            .toFrame(new FrameWriter(Encapsulation.DEFAULT).addresses(IpAddress.parse("10.0.0.1"), FEP.ip()));

    private RevocationStress() {}

    /** A device with one job, one endpoint, and one frame for it. */
    static class Fixture {
        final Device device = new Device(DeviceSettings.of(FEP));
        final Context admin = device.openContext("admin", Credentials.ADMIN);
        final ProtectionDomain domain = admin.createProtectionDomain();
        final Queue first = admin.createQueue("first", new QueueSettings(2, QueueSettings.Policy.RETRY));
        final Queue second = admin.createQueue("second", first.ring().settings());
        final JobHandle job = admin.createJob(JobSpec.of("old", 2));
        final Jkey jkey = domain.createJkey(job);
        final Endpoint endpoint = domain.createEndpoint(EndpointSpec.relative(jkey, Labels.of(0, 1), first));
        final Committer committer = device.newCommitter();
        final Decisions decisions = new Decisions(new FrameBatch(1).reset(FRAME, 7));

        Fixture() {
            decisions.batch().add(0, FRAME.length, 1);
        }
    }

    /** Reads the queue's count when revoke returns, and again when all is over. */
    @JCStressTest
    @Outcome(
            id = {"0, 0", "1, 1"},
            expect = Expect.ACCEPTABLE,
            desc = "Refused, or delivered before revoke returned")
    @State
    public static class NoDeliveryAfterRevoke extends Fixture {
        @Actor
        public void receive() {
            committer.commit(decisions, 0, 1);
        }

        @Actor
        public void revoke(II_Result result) {
            job.revoke();
            result.r1 = (int) first.ring().packets();
        }

        @Arbiter
        public void count(II_Result result) {
            result.r2 = (int) first.ring().packets();
        }
    }

    /** The new endpoint differs in both queue and generation, so a mix of the two entries would deliver to it. */
    @JCStressTest
    @Outcome(
            id = {"OK, 0", "UNKNOWN_PID, 0", "BAD_GENERATION, 0"},
            expect = Expect.ACCEPTABLE,
            desc = "The old entry, none, or the new")
    @State
    public static class NoTornEntry extends Fixture {
        @Actor
        public void receive(LL_Result result) {
            committer.commit(decisions, 0, 1);
            result.r1 = decisions.reason(0);
            result.r2 = second.ring().packets();
        }

        @Actor
        public void replace() {
            endpoint.close();
            domain.createEndpoint(
                    EndpointSpec.relative(jkey, Labels.of(0, 1), second).withGeneration(1));
        }
    }

    /** The heir takes the old job's JobID, slot and queue, but another label. */
    @JCStressTest
    @Outcome(
            id = {"old, 7", "none, 0"},
            expect = Expect.ACCEPTABLE,
            desc = "Polled while the old job lived, or never")
    @State
    public static class NothingForAnOldJobReachesItsHeir extends Fixture {
        private final Classifier classifier = device.newClassifier();

        @Actor
        public void receive(LL_Result result) {
            result.r1 = "none";
            result.r2 = 0;
            classifier.classify(decisions);
            committer.commit(decisions, 0, 1);
            first.poll(descriptor -> {
                JobEntry matched = descriptor.job();
                result.r1 = matched == null ? "old" : matched.name();
                result.r2 = descriptor.frameNumber();
            });
        }

        @Actor
        public void relaunch() {
            job.revoke();
            domain.createEndpoint(EndpointSpec.relative(
                    domain.createJkey(admin.createJob(JobSpec.of("heir", 2))), Labels.of(0, 2), first));
        }
    }

    @JCStressTest
    @Outcome(
            id = {"0, 0", "7, 1"},
            expect = Expect.ACCEPTABLE,
            desc = "Nothing yet, or both words of the descriptor")
    @State
    public static class NoTornDescriptor extends Fixture {
        @Actor
        public void receive() {
            committer.commit(decisions, 0, 1);
        }

        @Actor
        public void consume(II_Result result) {
            first.poll(descriptor -> {
                result.r1 = (int) descriptor.frameNumber();
                result.r2 = descriptor.resourceIndex();
            });
        }
    }
}
