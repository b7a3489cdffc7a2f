package org.uetmodel.core.transport;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.uetmodel.core.Rig;
import org.uetmodel.core.tables.Labels;
import org.uetmodel.core.tables.QueueSettings;
import org.uetmodel.core.verbs.EndpointSpec;
import org.uetmodel.core.verbs.Jkey;
import org.uetmodel.core.verbs.JobSpec;
import org.uetmodel.core.verbs.KeyUpdate;
import org.uetmodel.wire.AtomicOp;
import org.uetmodel.wire.AtomicType;
import org.uetmodel.wire.Opcode;
import org.uetmodel.wire.ReturnCode;

/** Seeded runs over a faulty link. {@code -Duet.runs=10000} makes it the full campaign. */
class SimulationTest {
    private static final int RUNS = Integer.getInteger("uet.runs", 300);

    @Test
    void everyMessageCompletesOnceWithTheRightBytesOrFailsToItsSender() {
        int succeeded = 0;
        for (int seed = 1; seed <= RUNS; seed++) {
            try {
                succeeded += new Run(seed).play();
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("seed " + seed, e);
            }
        }
        assertTrue(succeeded > RUNS * Run.MESSAGES * 0.6, succeeded + " succeeded");
    }

    @Test
    void oneSeedGivesOneTrace() {
        for (int seed = 1; seed <= 20; seed++) {
            Run first = new Run(seed);
            Run second = new Run(seed);
            assertEquals(first.play(), second.play());
            assertEquals(first.fabric.trace, second.fabric.trace, "seed " + seed);
        }
    }

    /** Job j sends to a queue that it shares with another job, which sends too. */
    private static final class Run {
        static final int MESSAGES = 24;
        static final int LONGEST = 2500;

        record Sent(Opcode opcode, DeliveryMode mode, String job, UnsafeBuffer buffer) {}

        final Fabric fabric;
        final SplittableRandom random;
        final List<Sent> sent = new ArrayList<>();
        final Map<Integer, ReturnCode> results = new HashMap<>();
        final List<Integer> received = new ArrayList<>();
        final UnsafeBuffer[] buffers = IntStream.range(0, 4)
                .mapToObj(i -> new UnsafeBuffer(new byte[LONGEST]))
                .toArray(UnsafeBuffer[]::new);
        final Jkey otherJob;
        boolean disrupted;

        Run(long seed) {
            random = new SplittableRandom(seed);
            int window = 1 << random.nextInt(8);
            TransportSettings settings = new TransportSettings()
                    .payloadMtu(1024)
                    .congestionControl(() -> CongestionControl.fixed(window))
                    .sack(random.nextInt(4) > 0)
                    .zeroRttStart(random.nextInt(4) == 0)
                    .retries(30)
                    .busyRetries(100);
            QueueSettings.Policy policy = random.nextInt(10) == 0
                    ? QueueSettings.Policy.DISCONNECT
                    : random.nextBoolean() ? QueueSettings.Policy.RETRY : QueueSettings.Policy.CREDIT;
            fabric = new Fabric(
                    seed, settings, new QueueSettings(4 << random.nextInt(3), policy), random.nextInt(3) == 0);
            disrupted = policy == QueueSettings.Policy.DISCONNECT;
            fabric.loss = random.nextInt(5) * 0.05;
            fabric.damage = random.nextInt(3) * 0.02;
            fabric.jitterNanos = random.nextBoolean() ? 50_000 : 3_000_000;
            otherJob = fabric.a.user.join(fabric.a.rig.admin.createJob(JobSpec.of("other", 3)));
            fabric.b
                    .user
                    .domain()
                    .createEndpoint(EndpointSpec.relative(
                            fabric.b.user.join(fabric.b.rig.admin.createJob(JobSpec.of("other", 3))),
                            Labels.of(0, 1),
                            fabric.b.queue));
            fabric.b.memory.putBytes(0, Fabric.pattern(LONGEST, -1), 0, LONGEST);
            for (int id = 0; id < buffers.length; id++) {
                fabric.b.nic.postReceive(fabric.b.queue, buffers[id], id);
            }
            fabric.afterEachEvent = this::poll;
        }

        int play() {
            int disruptAt = random.nextInt(3 * MESSAGES);
            for (int id = 0; id < MESSAGES; id++) {
                if (id == disruptAt) {
                    disrupt();
                }
                if (fabric.a.key != null && id == MESSAGES / 2) {
                    rotateKey();
                }
                post(id);
                fabric.runFor(random.nextInt(200_000));
            }
            fabric.runFor(60_000_000_000L);
            poll();
            check();
            assertEquals(
                    List.of(0, 0, Transport.NEVER),
                    List.of(fabric.a.nic.pdcCount(), fabric.b.nic.pdcCount(), fabric.b.nic.nextDeadline()),
                    "state is left over");
            return (int) results.values().stream().filter(ReturnCode.OK::equals).count();
        }

        void post(int id) {
            Jkey jkey = random.nextInt(4) == 0 || !fabric.a.job.entry().isLive() ? otherJob : fabric.a.jkey;
            Opcode opcode = List.of(
                            Opcode.SEND, Opcode.SEND, Opcode.SEND, Opcode.WRITE, Opcode.READ, Opcode.FETCHING_ATOMIC)
                    .get(random.nextInt(6));
            DeliveryMode mode =
                    DeliveryMode.values()[random.nextInt(opcode == Opcode.WRITE || opcode == Opcode.READ ? 3 : 2)];
            UnsafeBuffer buffer = Fabric.pattern(
                    opcode == Opcode.FETCHING_ATOMIC ? 8 : random.nextInt(random.nextBoolean() ? 32 : LONGEST), id);
            Work work = new Work().id(id).mode(mode);
            switch (opcode) {
                case SEND -> work.send(buffer).headerData(id);
                case WRITE -> work.write(buffer, Fabric.REGION, writeOffset(id));
                case READ -> work.read(buffer, Fabric.REGION, 0);
                default -> {
                    buffer.putLong(0, 1, LITTLE_ENDIAN);
                    work.fetchingAtomic(AtomicOp.SUM, AtomicType.UINT64, buffer, Fabric.REGION, writeOffset(id));
                }
            }
            sent.add(new Sent(opcode, mode, jkey.name(), buffer));
            assertTrue(fabric.a.nic.post(jkey, fabric.a.peer, fabric.a.queue, work, fabric.now));
        }

        void disrupt() {
            poll();
            disrupted = true;
            switch (random.nextInt(3)) {
                case 0 -> fabric.a.job.revoke();
                case 1 -> fabric.b.job.revoke();
                default -> fabric.b.user.context().close();
            }
        }

        void rotateKey() {
            for (Fabric.Side side : List.of(fabric.b, fabric.a)) {
                side.key.update(KeyUpdate.load(side.key.settings(), 1, Rig.material(2)));
            }
            fabric.a.key.update(KeyUpdate.unload(fabric.a.key.settings(), 0));
            fabric.b.key.update(new KeyUpdate(fabric.b.key.settings().withSendAn(1), Map.of()));
        }

        void poll() {
            fabric.a.nic.poll(
                    fabric.a.queue, done -> assertNull(results.put((int) done.id(), done.status()), "completed twice"));
            if (fabric.b.queue.isOpen()) {
                fabric.b.nic.poll(fabric.b.queue, this::take);
            }
        }

        void take(Completion arrived) {
            int id = (int) arrived.headerData();
            UnsafeBuffer buffer = buffers[(int) arrived.id()];
            assertEquals(sent.get(id).job, arrived.job().name());
            assertEquals(sent.get(id).buffer, new UnsafeBuffer(buffer, 0, (int) arrived.length()));
            assertFalse(received.contains(id), "delivered twice");
            received.add(id);
            fabric.b.nic.postReceive(fabric.b.queue, buffer, arrived.id());
        }

        void check() {
            assertEquals(MESSAGES, results.size(), "some never completed");
            for (int id = 0; id < MESSAGES; id++) {
                Sent message = sent.get(id);
                int length = message.buffer.capacity();
                boolean ok = results.get(id) == ReturnCode.OK;
                if (message.opcode != Opcode.SEND && message.job.equals("other")) {
                    assertFalse(ok, "reached another job's region");
                    assertEquals(
                            new UnsafeBuffer(new byte[length]),
                            new UnsafeBuffer(fabric.b.memory, writeOffset(id), length));
                    continue;
                }
                assertTrue(ok || disrupted, "message " + id + " failed with " + results.get(id));
                switch (ok ? message.opcode : Opcode.NO_OP) {
                    case SEND -> assertTrue(received.contains(id), "acknowledged and lost");
                    case WRITE ->
                        assertEquals(message.buffer, new UnsafeBuffer(fabric.b.memory, writeOffset(id), length));
                    case READ -> assertEquals(new UnsafeBuffer(fabric.b.memory, 0, length), message.buffer);
                    case FETCHING_ATOMIC ->
                        assertEquals(
                                List.of(0L, 1L),
                                List.of(
                                        message.buffer.getLong(0),
                                        fabric.b.memory.getLong(writeOffset(id), LITTLE_ENDIAN)));
                    default -> {}
                }
            }
            for (String job : List.of("j", "other")) {
                List<Integer> ordered = received.stream()
                        .filter(id -> sent.get(id).mode == DeliveryMode.ROD
                                && sent.get(id).job.equals(job))
                        .toList();
                assertEquals(ordered.stream().sorted().toList(), ordered, "ROD out of order");
            }
        }

        static int writeOffset(int id) {
            return (id + 1) * 2560;
        }
    }
}
