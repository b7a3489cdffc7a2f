package org.uetmodel.core.transport;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.uetmodel.core.Rig;
import org.uetmodel.core.path.NextHop;
import org.uetmodel.core.path.PathResolver;
import org.uetmodel.core.path.Peer;
import org.uetmodel.core.steering.Reason;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.core.tables.Labels;
import org.uetmodel.core.tables.QueueSettings;
import org.uetmodel.core.tables.Scope;
import org.uetmodel.core.verbs.Destination;
import org.uetmodel.core.verbs.EndpointSpec;
import org.uetmodel.core.verbs.Jkey;
import org.uetmodel.core.verbs.JobHandle;
import org.uetmodel.core.verbs.JobKeyHandle;
import org.uetmodel.core.verbs.JobSpec;
import org.uetmodel.core.verbs.Nic;
import org.uetmodel.core.verbs.Qpn;
import org.uetmodel.core.verbs.Queue;
import org.uetmodel.core.verbs.RegionSpec;
import org.uetmodel.security.CounterLease;
import org.uetmodel.wire.Ip;
import org.uetmodel.wire.IpAddress;
import org.uetmodel.wire.MemoryKey;

/** Two NICs and a seeded, faulty link between them. */
final class Fabric {
    static final long REGION = MemoryKey.IDEMPOTENT_SAFE | 1;

    /** One host, with a process in job "j". */
    final class Side {
        final Rig rig;
        final Fep fep;
        final Nic nic;
        final Rig.User user;
        final Queue queue;
        final JobHandle job;
        final JobKeyHandle key;
        final Jkey jkey;
        final UnsafeBuffer memory = new UnsafeBuffer(new byte[1 << 16]);
        final List<Reason> reasons = new ArrayList<>();
        final Destination peer;

        Side(String address, String other, TransportSettings settings, QueueSettings queueSettings, boolean secured) {
            fep = Fep.of("fep", 1, address);
            rig = new Rig(fep);
            nic = rig.device.newNic(
                    settings,
                    CounterLease.forTestKeys(),
                    random.split(),
                    (port, frame, length) -> launch(this, Arrays.copyOf(frame, length)));
            rig.admin.resolvePaths(PathResolver.flat(NextHop.JUMBO_MTU), Set.of(Peer.of(fep, other)));
            key = secured ? rig.admin.createJobKey("k", Rig.testKey(5), Rig.material(1), null) : null;
            job = rig.admin.createJob(new JobSpec("j", 2, Scope.DEVICE, key, 0));
            user = rig.user("p");
            queue = user.context().createQueue("work", queueSettings);
            jkey = user.join(job);
            user.domain().createEndpoint(EndpointSpec.relative(jkey, Labels.of(0, 1), queue));
            user.domain().createRegion(RegionSpec.of(REGION, jkey, memory));
            peer = user.domain()
                    .createHandle("peer", IpAddress.parse(other), List.of())
                    .to(Qpn.relative(0, 1));
        }

        void post(Work work) {
            assertTrue(nic.post(jkey, peer, queue, work, now));
        }

        /** Each completion as "id status length". */
        List<String> completions() {
            List<String> all = new ArrayList<>();
            nic.poll(queue, done -> all.add(done.id() + " " + done.status() + " " + done.length()));
            return all;
        }

        Reason inject(byte[] frame) {
            return nic.receive(1, frame, frame.length, now);
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Flight(long at, long order, Side to, byte[] frame) {}

    final SplittableRandom random;
    final Side a;
    final Side b;
    final List<Flight> sent = new ArrayList<>();
    long now;
    long trace;
    double loss;
    /** Of each of duplication, corruption and trimming. */
    double damage;

    int jitterNanos;
    Predicate<Flight> drop = flight -> false;
    Runnable afterEachEvent = () -> {};

    private final PriorityQueue<Flight> flights =
            new PriorityQueue<>(Comparator.comparingLong(Flight::at).thenComparingLong(Flight::order));
    private long order;

    Fabric(long seed, TransportSettings settings, QueueSettings queue, boolean secured) {
        random = new SplittableRandom(seed);
        a = new Side("10.0.0.1", "10.0.0.2", settings, QueueSettings.DEFAULT, secured);
        b = new Side("10.0.0.2", "10.0.0.1", settings, queue, secured);
    }

    Fabric() {
        this(1, new TransportSettings(), QueueSettings.DEFAULT, false);
    }

    static UnsafeBuffer pattern(int length, long seed) {
        byte[] bytes = new byte[length];
        new SplittableRandom(seed).nextBytes(bytes);
        return new UnsafeBuffer(bytes);
    }

    /** Long enough for any retry, and too short for an idle close. */
    void settle() {
        runFor(3_000_000_000L);
    }

    void runFor(long nanos) {
        long end = now + nanos;
        while (true) {
            long arrival = flights.isEmpty() ? Transport.NEVER : flights.peek().at;
            long next = Math.min(arrival, Math.min(a.nic.nextDeadline(), b.nic.nextDeadline()));
            now = Math.max(now, Math.min(next, end));
            if (next > end) {
                return;
            }
            if (next == arrival) {
                Flight flight = flights.remove();
                flight.to.reasons.add(flight.to.inject(flight.frame));
            } else {
                a.nic.tick(now);
                b.nic.tick(now);
            }
            afterEachEvent.run();
        }
    }

    private void launch(Side from, byte[] frame) {
        trace = 31 * (31 * trace + now) + Arrays.hashCode(frame);
        Side to = from == a ? b : a;
        sent.add(new Flight(now, order, to, frame));
        boolean dropped = drop.test(sent.get(sent.size() - 1));
        for (int copies = dropped ? 0 : chance(damage) ? 2 : 1; copies > 0; copies--) {
            if (!chance(loss)) {
                byte[] arriving = chance(damage) ? trim(frame) : Arrays.copyOf(frame, Math.max(60, frame.length));
                if (chance(damage)) {
                    arriving[random.nextInt(14, arriving.length)] ^= (byte) (1 << random.nextInt(8));
                }
                flights.add(new Flight(now + 10_000 + random.nextInt(jitterNanos + 1), order++, to, arriving));
            }
        }
    }

    /** As a switch does: 24 bytes of IP payload, a new DSCP, length and checksum. */
    static byte[] trim(byte[] frame) {
        ByteBuffer trimmed = ByteBuffer.wrap(Arrays.copyOf(frame, 60))
                .put(15, (byte) (8 << 2))
                .putShort(16, (short) 44)
                .putShort(24, (short) 0);
        long sum = IntStream.range(7, 17)
                .mapToLong(word -> trimmed.getChar(2 * word))
                .sum();
        return trimmed.putShort(24, (short) ~Ip.foldChecksum(sum)).array();
    }

    private boolean chance(double probability) {
        return random.nextDouble() < probability;
    }
}
