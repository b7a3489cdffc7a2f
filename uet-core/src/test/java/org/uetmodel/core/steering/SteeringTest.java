package org.uetmodel.core.steering;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.uetmodel.core.Rig;
import org.uetmodel.core.counters.KeyCounter;
import org.uetmodel.core.counters.PortCounter;
import org.uetmodel.core.tables.Descriptor;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.core.tables.Scope;
import org.uetmodel.core.tables.Tables;
import org.uetmodel.core.verbs.Jkey;
import org.uetmodel.core.verbs.JobHandle;
import org.uetmodel.core.verbs.JobKeyHandle;
import org.uetmodel.core.verbs.JobSpec;
import org.uetmodel.core.verbs.RegionSpec;
import org.uetmodel.wire.AtomicOp;
import org.uetmodel.wire.AtomicType;
import org.uetmodel.wire.IpAddress;
import org.uetmodel.wire.IpPrefix;
import org.uetmodel.wire.Opcode;
import org.uetmodel.wire.RequestBuilder;

class SteeringTest {
    private final Rig rig = new Rig();
    private final JobHandle job = rig.admin.createJob(JobSpec.of("train", 2));
    private final Rig.User user = rig.user("rank0");
    private final Jkey jkey = user.join(job);

    @BeforeEach
    void listen() {
        user.listen(jkey, 0, 1);
    }

    private static RequestBuilder send() {
        return new RequestBuilder().relative(2, 0, 1).payload(new byte[8]);
    }

    @Test
    void aDescriptorNamesItsFrameJobAndLabel() {
        user.listen(jkey, 4095, 4094);
        assertEquals(Reason.OK, rig.receive(send().relative(2, 4095, 4094).opcode(Opcode.TAGGED_SEND)));
        List<Object> seen = new ArrayList<>();
        user.queue()
                .poll(d -> seen.addAll(List.of(
                        d.frameNumber(),
                        d.job().name(),
                        d.opcode(),
                        d.pidOnFep(),
                        d.resourceIndex(),
                        d.payloadLength())));
        assertEquals(List.of(1L, "train", Opcode.TAGGED_SEND, 4095, 4094, 8), seen);
    }

    @Test
    void aFullRingStopsTheCommitAndLosesNothing() {
        byte[] frame = Rig.clear(send());
        Decisions decisions = Rig.batchOf(frame, frame.length, 200);
        assertEquals(128, rig.committer().commit(decisions, 0, 200));
        assertEquals(128, rig.committer().commit(decisions, 128, 200));
        assertEquals(128, user.poll().size());
        assertEquals(200, rig.committer().commit(decisions, 128, 200));
        assertEquals(
                List.of(72, 200L),
                List.of(user.poll().size(), rig.device.statistics().count(Reason.OK)));
    }

    @Test
    void compareAndSwapTouchesOneElement() {
        user.domain().createRegion(RegionSpec.of(7, jkey, new UnsafeBuffer(new byte[64])));
        RequestBuilder swap = send().opcode(Opcode.FETCHING_ATOMIC)
                .atomic(AtomicOp.CSWAP, AtomicType.UINT64)
                .payload(new byte[32]);
        assertEquals(Reason.OK, rig.receive(swap.memory(7, 56)));
        assertEquals(Reason.OUT_OF_BOUNDS, rig.receive(swap.memory(7, 57)));
        assertEquals(Reason.OUT_OF_BOUNDS, rig.receive(swap.memory(7, -4)));
        assertEquals(Reason.OK, rig.receive(swap.memory(7, 60).atomic(AtomicOp.MSWAP, AtomicType.INT32)));
        assertEquals(Reason.OUT_OF_BOUNDS, rig.receive(swap.memory(7, 56).atomic(AtomicOp.SUM, AtomicType.UINT64)));
    }

    @Test
    void aClearFrameIsSteeredOnceItsHeadersAreCaptured() {
        byte[] frame = Rig.clear(send());
        for (int captured = 0; captured <= frame.length; captured++) {
            assertEquals(
                    captured < 98 ? Reason.CAPTURE_CUT : Reason.OK,
                    rig.receive(frame, captured),
                    "captured " + captured);
        }
        assertEquals(12, rig.device.statistics().port(1).counters().get(PortCounter.RX_CRC_UNVERIFIED));
    }

    @Test
    void aSealedFrameNeedsItsIcvUnlessAnEarlierCheckDecides() {
        JobKeyHandle key = rig.admin.createJobKey("k", Rig.testKey(5), Rig.material(1), null);
        user.listen(user.join(rig.admin.createJob(JobSpec.of("secret", 3).under(key))), 0, 1);
        byte[] frame =
                Rig.sealed(send().relative(3, 0, 1), Rig.writer(Rig.A, "10.0.0.1"), Rig.testKey(5), Rig.material(1));
        byte[] unknown = Rig.sealed(send(), Rig.writer(Rig.A, "10.0.0.1"), Rig.testKey(6), Rig.material(1));
        for (int captured = 0; captured < frame.length; captured++) {
            assertEquals(Reason.CAPTURE_CUT, rig.receive(frame, captured));
            assertEquals(captured < 54 ? Reason.CAPTURE_CUT : Reason.UNKNOWN_SDI, rig.receive(unknown, captured));
        }
        assertEquals(Reason.OK, rig.receive(frame));
        assertEquals(1, key.counters().get(KeyCounter.IN_AUTH_PKTS));
    }

    @Test
    void aFrameThatWasShortOnTheWireIsNoCutCapture() {
        assertEquals(Reason.BAD_FRAME_LENGTH, rig.receive(Arrays.copyOf(Rig.clear(send()), 100)));
        assertEquals(Reason.NOT_UET, rig.receive(Arrays.copyOf(Rig.clear(send()), 20)));
    }

    @Test
    void aPacketClassifiedForAnOldJobNeverReachesItsHeir() {
        byte[] frame = Rig.clear(send());
        Decisions decisions = Rig.batchOf(frame, frame.length, 1);
        rig.device.newClassifier().classify(decisions);
        assertEquals(Reason.OK, decisions.reason(0));
        job.revoke();
        user.listen(user.join(rig.admin.createJob(JobSpec.of("heir", 2).within(Scope.of(Rig.B)))), 0, 1);
        rig.committer().commit(decisions, 0, 1);
        assertEquals(Reason.JOB_OUT_OF_SCOPE, decisions.reason(0));
        assertEquals(List.of(), user.poll());
    }

    @Test
    void queuedDescriptorsOfARevokedJobAreDiscardedEvenIfItsSlotIsReused() {
        rig.receive(send());
        job.revoke();
        user.listen(user.join(rig.admin.createJob(JobSpec.of("heir", 2))), 0, 1);
        rig.receive(send());
        assertEquals(List.of("heir"), user.poll());
        assertEquals(1, user.queue().ring().discarded());
    }

    @Test
    void manyScopesShareAJobId() {
        Fep six = Fep.of("six", 1, "fd00::2");
        Rig wide = new Rig(six);
        Rig.User owner = wide.user("p");
        for (int tenant = 0; tenant < 300; tenant++) {
            String prefix = Integer.toHexString(tenant * 218) + "::";
            owner.listen(
                    owner.join(wide.admin.createJob(JobSpec.of("t" + tenant, 2)
                            .within(Scope.DEVICE.from(prefix + "/65", prefix + "/70", "10.0.0.0/8")))),
                    0,
                    1);
        }
        for (int tenant = 0; tenant < 300; tenant++) {
            String prefix = Integer.toHexString(tenant * 218) + "::";
            wide.receive(send().toFrame(Rig.writer(six, prefix + "7fff:ffff:ffff:ffff")));
            assertEquals(Reason.JOB_OUT_OF_SCOPE, wide.receive(send().toFrame(Rig.writer(six, prefix + "8000:0:0:0"))));
            assertEquals(List.of("t" + tenant), owner.poll());
        }
    }

    @Test
    void scopesOfAnyShapeMatchAsTheirPrefixesSay() {
        Fep six = Fep.of("six", 1, "fd00::2");
        SplittableRandom random = new SplittableRandom(1);
        Supplier<IpAddress> address = () -> new IpAddress(
                true,
                ((long) random.nextInt(2) << 63) + random.nextInt(4),
                ((long) random.nextInt(2) << 63) + random.nextInt(4));
        for (int round = 0; round < 300; round++) {
            Rig wide = new Rig(six);
            Map<IpPrefix, Integer> slots = new HashMap<>();
            for (int job = random.nextInt(8); job >= 0; job--) {
                IpAddress first = address.get();
                int zeros = first.low() != 0
                        ? Long.numberOfTrailingZeros(first.low())
                        : Math.min(66, 64 + Long.numberOfTrailingZeros(first.high()));
                IpPrefix prefix = new IpPrefix(first, 128 - (random.nextBoolean() ? zeros : 0));
                if (slots.keySet().stream().noneMatch(prefix::overlaps)) {
                    slots.put(
                            prefix,
                            wide.admin
                                    .createJob(JobSpec.of("j" + job, 2).within(new Scope(List.of(), List.of(prefix))))
                                    .entry()
                                    .slot());
                }
            }
            for (IpAddress source : Stream.generate(address).limit(100).toList()) {
                assertEquals(
                        slots.keySet().stream()
                                .filter(prefix -> prefix.contains(source))
                                .findAny()
                                .map(slots::get)
                                .orElse(Tables.NO_JOB),
                        wide.device.tables().jobs().jobSlot(2, 0, source),
                        source + " in " + slots);
            }
        }
    }

    @Test
    void clearTrafficAllocatesNothing() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Consumer<Descriptor> consumer = descriptor -> {};
        for (byte[] frame : List.of(
                Rig.clear(send()),
                Rig.clear(send().relative(9, 0, 1)),
                Rig.clear(send().opcode(Opcode.READ)),
                new byte[60])) {
            Decisions decisions = Rig.batchOf(frame, frame.length, 50_000);
            long least = Long.MAX_VALUE;
            for (int pass = 0; pass < 5; pass++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                rig.committer().steer(decisions, consumer);
                least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
            }
            assertEquals(0, least);
        }
    }
}
