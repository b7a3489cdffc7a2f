package example;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.uetmodel.core.path.PathResolver;
import org.uetmodel.core.path.Peer;
import org.uetmodel.core.tables.DeviceSettings;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.core.tables.Labels;
import org.uetmodel.core.transport.Transport;
import org.uetmodel.core.transport.TransportSettings;
import org.uetmodel.core.transport.Work;
import org.uetmodel.core.verbs.Context;
import org.uetmodel.core.verbs.Credentials;
import org.uetmodel.core.verbs.Destination;
import org.uetmodel.core.verbs.Device;
import org.uetmodel.core.verbs.EndpointSpec;
import org.uetmodel.core.verbs.Jkey;
import org.uetmodel.core.verbs.JobAddress;
import org.uetmodel.core.verbs.JobHandle;
import org.uetmodel.core.verbs.JobSpec;
import org.uetmodel.core.verbs.Nic;
import org.uetmodel.core.verbs.ProtectionDomain;
import org.uetmodel.core.verbs.Qpn;
import org.uetmodel.core.verbs.Queue;
import org.uetmodel.wire.Ip;

/** A discrete-event fabric that loses, reorders and trims frames, with three tenants sending all to all. */
public final class Fabric {
    private static final int HOSTS = 8;
    private static final List<String> TENANTS = List.of("train", "eval", "render");
    private static final int MESSAGE_BYTES = 20_000;
    private static final int TRIMMED_DSCP = 8;

    private record Event(long at, long order, Runnable action) {}

    private record Rank(Jkey jkey, Queue queue) {}

    private final SplittableRandom random = new SplittableRandom(1);
    private final PriorityQueue<Event> events =
            new PriorityQueue<>(Comparator.comparingLong(Event::at).thenComparingLong(Event::order));
    private final List<Host> hosts = new ArrayList<>();
    private final Map<String, Integer> totals = new TreeMap<>();
    private long now;
    private long order;

    private final class Host {
        final Nic nic;
        final List<Rank> ranks = new ArrayList<>();
        long wakeAt = Transport.NEVER;

        Host(int number) {
            Fep fep = Fep.of("eth", 1, address(number));
            Device device = new Device(DeviceSettings.of(fep).withTrimmedDscps(TRIMMED_DSCP));
            nic = device.newNic(
                    new TransportSettings(),
                    null,
                    random.split(),
                    (port, frame, length) -> carry(Arrays.copyOf(frame, length)));
            Context launcher = device.openContext("launcher", Credentials.ADMIN);
            List<Peer> peers = IntStream.range(0, HOSTS)
                    .mapToObj(peer -> Peer.of(fep, address(peer)))
                    .toList();
            launcher.resolvePaths(PathResolver.flat(9000), Set.copyOf(peers));
            for (String tenant : TENANTS) {
                // Every tenant uses the same label, and the JobID keeps them apart.
                JobHandle job = launcher.createJob(
                        JobSpec.of(tenant, 1 + TENANTS.indexOf(tenant)).withAddressTable(HOSTS));
                peers.forEach(peer -> job.insertAddress(peers.indexOf(peer), new JobAddress(peer, Qpn.relative(0, 1))));
                Context process = device.openContext(tenant, Credentials.user(device.rootCgroup()));
                ProtectionDomain pd = process.createProtectionDomain();
                Rank rank = new Rank(pd.createJkey(process.importJob(job.export())), process.createQueue("rx"));
                pd.createEndpoint(EndpointSpec.relative(rank.jkey, Labels.of(0, 1), rank.queue));
                peers.forEach(peer -> nic.postReceive(rank.queue, new UnsafeBuffer(new byte[MESSAGE_BYTES]), 0));
                ranks.add(rank);
            }
        }

        /** After any call into the NIC: take its completions, and make sure that it wakes for its deadline. */
        void settle() {
            ranks.forEach(rank -> nic.poll(
                    rank.queue,
                    done -> count(done.job().name() + (done.isReceive() ? " received " : " sent ") + done.status())));
            if (nic.nextDeadline() < wakeAt) {
                wakeAt = nic.nextDeadline();
                schedule(wakeAt, () -> {
                    wakeAt = Transport.NEVER;
                    nic.tick(now);
                    settle();
                });
            }
        }
    }

    public static void main(String[] arguments) {
        new Fabric().run();
    }

    private void run() {
        IntStream.range(0, HOSTS).forEach(number -> hosts.add(new Host(number)));
        Work message = new Work().send(new UnsafeBuffer(new byte[MESSAGE_BYTES]));
        for (Host host : hosts) {
            for (Rank rank : host.ranks) {
                IntStream.range(0, HOSTS)
                        .filter(peer -> hosts.get(peer) != host)
                        .forEach(peer -> host.nic.post(rank.jkey, Destination.rank(peer), rank.queue, message, now));
            }
            host.settle();
        }
        for (Event event = events.poll(); event != null; event = events.poll()) {
            now = event.at;
            event.action.run();
        }
        totals.forEach((what, count) -> System.out.println(what + ": " + count));
    }

    private void carry(byte[] frame) {
        if (random.nextInt(20) == 0) {
            count("frames lost");
            return;
        }
        byte[] arriving = frame.length > 1000 && random.nextInt(10) == 0 ? trim(frame) : frame;
        // The last byte of the IPv4 destination.
        Host to = hosts.get(frame[33] - 1);
        schedule(now + random.nextInt(5_000, 50_000), () -> {
            count("frames " + to.nic.receive(1, arriving, arriving.length, now).label());
            to.settle();
        });
    }

    /** Keeps 24 bytes of IP payload, and sets the DSCP, the length and the checksum. */
    private static byte[] trim(byte[] frame) {
        ByteBuffer trimmed = ByteBuffer.wrap(Arrays.copyOf(frame, 58));
        trimmed.put(15, (byte) (TRIMMED_DSCP << 2)).putShort(16, (short) 44).putShort(24, (short) 0);
        long sum = IntStream.range(7, 17)
                .mapToLong(word -> trimmed.getChar(2 * word))
                .sum();
        return trimmed.putShort(24, (short) ~Ip.foldChecksum(sum)).array();
    }

    private void schedule(long at, Runnable action) {
        events.add(new Event(at, order++, action));
    }

    private void count(String what) {
        totals.merge(what, 1, Integer::sum);
    }

    private static String address(int host) {
        return "10.0.0." + (host + 1);
    }
}
