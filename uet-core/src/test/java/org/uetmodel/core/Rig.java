package org.uetmodel.core;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.function.Executable;
import org.uetmodel.core.quota.Cgroup;
import org.uetmodel.core.steering.Arrival;
import org.uetmodel.core.steering.Committer;
import org.uetmodel.core.steering.Decisions;
import org.uetmodel.core.steering.FrameBatch;
import org.uetmodel.core.steering.Reason;
import org.uetmodel.core.tables.DeviceSettings;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.core.tables.Labels;
import org.uetmodel.core.verbs.Context;
import org.uetmodel.core.verbs.Credentials;
import org.uetmodel.core.verbs.Device;
import org.uetmodel.core.verbs.Endpoint;
import org.uetmodel.core.verbs.EndpointSpec;
import org.uetmodel.core.verbs.Jkey;
import org.uetmodel.core.verbs.JobExport;
import org.uetmodel.core.verbs.JobHandle;
import org.uetmodel.core.verbs.ProtectionDomain;
import org.uetmodel.core.verbs.Queue;
import org.uetmodel.security.CounterLease;
import org.uetmodel.security.JobKey;
import org.uetmodel.security.KeyMaterial;
import org.uetmodel.security.KeySettings;
import org.uetmodel.security.KeyState;
import org.uetmodel.security.Sealer;
import org.uetmodel.wire.Encapsulation;
import org.uetmodel.wire.Envelope;
import org.uetmodel.wire.FrameWriter;
import org.uetmodel.wire.IpAddress;
import org.uetmodel.wire.LinkType;
import org.uetmodel.wire.RequestBuilder;
import org.uetmodel.wire.TssHeader;

/** A device with two FEPs, an administrator, and the means to send it frames. */
public final class Rig {
    public static final Fep A = Fep.of("a", 1, "10.0.0.2");
    public static final Fep B = Fep.of("b", 1, "10.0.0.2").onVlan(100);

    /** A process with one protection domain and one queue. */
    public record User(Context context, ProtectionDomain domain, Queue queue) {
        public Jkey join(JobHandle job) {
            try (JobExport export = job.export()) {
                return domain.createJkey(context.importJob(export));
            }
        }

        public Endpoint listen(Jkey jkey, int pid, int index) {
            return domain.createEndpoint(EndpointSpec.relative(jkey, Labels.of(pid, index), queue));
        }

        public List<String> poll() {
            List<String> jobs = new ArrayList<>();
            queue.poll(descriptor ->
                    jobs.add(descriptor.job() == null ? "" : descriptor.job().name()));
            return jobs;
        }
    }

    public final Device device;
    public final Context admin;
    public final Cgroup cgroup;

    private Committer committer;

    public Rig() {
        this(A, B);
    }

    public Rig(Fep... feps) {
        device = new Device(DeviceSettings.of(feps).withTrimmedDscps(8));
        admin = device.openContext("admin", Credentials.ADMIN);
        cgroup = device.rootCgroup().descendant("tenants");
    }

    public static KeyMaterial material(int seed) {
        byte[] bytes = new byte[KeyMaterial.LENGTH];
        new Random(seed).nextBytes(bytes);
        return KeyMaterial.of(bytes);
    }

    public static KeySettings testKey(int sdi) {
        return KeySettings.of(sdi, KeySettings.Mode.DIRECT).forTests();
    }

    public static void assertErrno(Errno errno, Executable call) {
        assertEquals(errno, assertThrows(ControlException.class, call).errno());
    }

    public static FrameWriter writer(Fep to, String source) {
        return new FrameWriter(Encapsulation.DEFAULT).vlans(to.vlans()).addresses(IpAddress.parse(source), to.ip());
    }

    public static byte[] clear(RequestBuilder request) {
        return request.toFrame(writer(A, "10.0.0.1"));
    }

    public static byte[] sealed(
            RequestBuilder request, FrameWriter writer, KeySettings settings, KeyMaterial material) {
        KeyState key = new JobKey(settings, material, null).state();
        UnsafeBuffer frame = new UnsafeBuffer(new byte[512]);
        int end = request.write(frame, writer.begin(frame, 0) + Sealer.headerLength(key, Sealer.OWN_SSI))
                + TssHeader.ICV_LENGTH;
        Envelope envelope = new Envelope(Encapsulation.DEFAULT);
        envelope.parse(frame.byteArray(), 0, writer.finish(frame, end), LinkType.ETHERNET, 0);
        new Sealer(CounterLease.forTestKeys()).seal(key, frame, envelope, Sealer.OWN_SSI);
        return Arrays.copyOf(frame.byteArray(), end);
    }

    public static Decisions batchOf(byte[] frame, int captured, int copies) {
        FrameBatch batch = new FrameBatch(copies).reset(Arrays.copyOf(frame, captured), 1);
        while (!batch.isFull()) {
            batch.add(0, captured, frame.length, Arrival.of(1, LinkType.ETHERNET, 0), 0);
        }
        return new Decisions(batch);
    }

    public User user(String name) {
        Context context = device.openContext(name, Credentials.user(cgroup));
        return new User(context, context.createProtectionDomain(), context.createQueue("rx"));
    }

    public Committer committer() {
        if (committer == null) {
            committer = device.newCommitter();
        }
        return committer;
    }

    public Reason receive(RequestBuilder request) {
        return receive(clear(request));
    }

    public Reason receive(byte[] frame) {
        return receive(frame, frame.length);
    }

    public Reason receive(byte[] frame, int captured) {
        Decisions decisions = batchOf(frame, captured, 1);
        assertEquals(1, committer().commit(decisions, 0, 1));
        return decisions.reason(0);
    }
}
