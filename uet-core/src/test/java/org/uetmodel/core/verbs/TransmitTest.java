package org.uetmodel.core.verbs;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.uetmodel.core.Errno.EHOSTUNREACH;
import static org.uetmodel.core.Errno.EINVAL;
import static org.uetmodel.core.Errno.EKEYREVOKED;
import static org.uetmodel.core.Errno.ENOENT;
import static org.uetmodel.core.Errno.ENOKEY;
import static org.uetmodel.core.Errno.EPERM;
import static org.uetmodel.core.Rig.assertErrno;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.uetmodel.core.Rig;
import org.uetmodel.core.path.NextHop;
import org.uetmodel.core.path.PathResolver;
import org.uetmodel.core.path.Peer;
import org.uetmodel.core.steering.Reason;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.core.tables.Scope;
import org.uetmodel.security.CounterLease;
import org.uetmodel.security.KeySettings;
import org.uetmodel.wire.IpAddress;
import org.uetmodel.wire.MacAddress;
import org.uetmodel.wire.RequestBuilder;

class TransmitTest {
    private static final Fep HERE = Fep.of("here", 1, "10.0.0.1");
    private static final Peer THERE = Peer.of(HERE, "10.0.0.2");
    private static final Qpn LABEL = Qpn.relative(0, 1);

    private final Rig local = new Rig(HERE);
    private final Rig remote = new Rig();
    private final Rig.User sender = local.user("sender");
    private final Rig.User receiver = remote.user("receiver");
    private final Transmitter transmitter = local.device.newTransmitter(CounterLease.forTestKeys());
    private final UnsafeBuffer frame = new UnsafeBuffer(new byte[4096]);

    @BeforeEach
    void findPaths() {
        local.admin.resolvePaths(PathResolver.flat(1500), Set.of(THERE));
    }

    @Test
    void theNicWritesTheJobIdAndPrefersTheJobsKeyThenTheHandles() {
        Jkey open = joinBoth(2, null);
        Jkey secret = joinBoth(3, Rig.testKey(5));
        Destination plain = sender.domain()
                .createHandle("plain", THERE.address(), List.of())
                .to(LABEL);
        assertEquals(Reason.OK, remote.receive(send(open, plain)));

        Destination keyed = keyedHandle(local, sender, "10.0.0.2").to(LABEL);
        keyedHandle(remote, receiver, "10.0.0.1");
        assertEquals(Reason.HANDLE_KEY_REQUIRED, remote.receive(send(open, plain)));
        assertEquals(Reason.OK, remote.receive(send(open, keyed)));
        assertEquals(0x80_0001, frame.getInt(42, BIG_ENDIAN) & 0xFF_FFFF);
        assertEquals(Reason.OK, remote.receive(send(secret, keyed)));
        assertEquals(5, frame.getInt(42, BIG_ENDIAN) & 0xFF_FFFF);
        assertEquals(List.of("job2", "job2", "job3"), receiver.poll());
    }

    @Test
    void associationsRotateUnderTraffic() {
        KeySettings settings = KeySettings.of(5, KeySettings.Mode.CLUSTER)
                .withRekeying(0xFF00, 8)
                .forTests();
        JobKeyHandle ours = local.admin.createJobKey("k", settings, Rig.material(1), null);
        JobKeyHandle theirs = remote.admin.createJobKey("k", settings, Rig.material(1), null);
        Jkey jkey = sender.join(local.admin.createJob(JobSpec.of("j", 2).under(ours)));
        receiver.listen(receiver.join(remote.admin.createJob(JobSpec.of("j", 2).under(theirs))), 0, 1);
        Destination to =
                sender.domain().createHandle("h", THERE.address(), List.of()).to(LABEL);
        byte[] inFlight = send(jkey, to);

        theirs.update(KeyUpdate.load(settings, 1, Rig.material(2)));
        ours.update(KeyUpdate.load(settings.withSendAn(1), 1, Rig.material(2)));
        assertEquals(Reason.OK, remote.receive(inFlight));
        theirs.update(KeyUpdate.unload(settings, 0));
        assertEquals(Reason.UNKNOWN_SDI, remote.receive(inFlight));
        for (int packet = 0; packet < 1000; packet++) {
            assertEquals(Reason.OK, remote.receive(send(jkey, to)));
            receiver.poll();
        }
    }

    @Test
    void aSendOutsideItsRightsIsRefused() {
        JobHandle job = local.admin.createJob(
                JobSpec.of("j", 2).within(Scope.DEVICE.from("10.0.0.0/24")).withAddressTable(2));
        Jkey jkey = sender.join(job);
        Rig.User other = local.user("other");
        Destination own =
                sender.domain().createHandle("h", THERE.address(), List.of()).to(LABEL);
        assertErrno(EINVAL, () -> send(other.join(job), own));
        assertErrno(
                EINVAL,
                () -> send(
                        jkey,
                        other.domain()
                                .createHandle("h", THERE.address(), List.of())
                                .to(LABEL)));
        assertErrno(
                EPERM,
                () -> send(
                        jkey,
                        sender.domain()
                                .createHandle("far", IpAddress.parse("10.0.1.1"), List.of())
                                .to(LABEL)));
        assertErrno(
                EHOSTUNREACH,
                () -> send(
                        jkey,
                        sender.domain()
                                .createHandle("lost", IpAddress.parse("10.0.0.9"), List.of())
                                .to(LABEL)));
        assertErrno(ENOENT, () -> send(jkey, Destination.rank(1)));
        assertErrno(EINVAL, () -> send(jkey, Destination.rank(2)));
        assertErrno(
                EINVAL,
                () -> transmitter.send(
                        sender.domain(), jkey, own, new RequestBuilder().payload(new byte[1500]), frame));
        JobKeyHandle real =
                local.admin.createJobKey("real", KeySettings.of(9, KeySettings.Mode.DIRECT), Rig.material(3), null);
        assertErrno(
                ENOKEY,
                () -> send(
                        sender.join(local.admin.createJob(JobSpec.of("real", 4).under(real))), own));
        job.revoke();
        assertErrno(EKEYREVOKED, () -> send(jkey, own));
    }

    @Test
    void oneQueryServesAllToAllAndARenumberingReachesEveryHandle() {
        List<Peer> peers = IntStream.range(0, 1024)
                .mapToObj(i -> Peer.of(HERE, "10.1." + i / 256 + "." + i % 256))
                .toList();
        AtomicInteger queries = new AtomicInteger();
        local.admin.resolvePaths(
                wanted -> {
                    queries.incrementAndGet();
                    return PathResolver.flat(1500).resolve(wanted);
                },
                Set.copyOf(peers));
        JobHandle job = local.admin.createJob(JobSpec.of("j", 2).withAddressTable(peers.size()));
        Jkey jkey = sender.join(job);
        List<Destination> destinations = new ArrayList<>();
        for (int rank = 0; rank < peers.size(); rank++) {
            job.insertAddress(rank, new JobAddress(peers.get(rank), LABEL));
            destinations.addAll(List.of(
                    Destination.rank(rank),
                    sender.domain()
                            .createHandle("h" + rank, peers.get(rank).address(), List.of())
                            .to(LABEL)));
        }
        for (long base : new long[] {0x0200_0A01_0000L, 0x0600_0000_0000L}) {
            for (int i = 0; i < destinations.size(); i++) {
                send(jkey, destinations.get(i));
                assertEquals(base + i / 2, MacAddress.read(frame, 0));
            }
            local.admin.updatePaths(peers.stream()
                    .collect(Collectors.toMap(
                            peer -> peer,
                            peer -> new NextHop(
                                    new MacAddress(
                                            0x0600_0000_0000L + (peer.address().low() & 0xFFFF)),
                                    1500))));
        }
        assertEquals(1, queries.get());
    }

    private Jkey joinBoth(int jobId, KeySettings key) {
        Function<Rig, JobHandle> launch = rig -> {
            JobSpec spec = JobSpec.of("job" + jobId, jobId);
            return rig.admin.createJob(
                    key == null ? spec : spec.under(rig.admin.createJobKey("k", key, Rig.material(1), null)));
        };
        receiver.listen(receiver.join(launch.apply(remote)), 0, 1);
        return sender.join(launch.apply(local));
    }

    private static AddressHandle keyedHandle(Rig rig, Rig.User user, String peer) {
        Supplier<AddressHandle> create = () -> user.domain()
                .createHandle("keyed", IpAddress.parse(peer), List.of(), Rig.testKey(0x80_0001), Rig.material(2), null);
        assertErrno(EPERM, create::get);
        rig.admin.grantSdi(user.context(), 0x80_0001);
        return create.get();
    }

    private byte[] send(Jkey jkey, Destination to) {
        return Arrays.copyOf(
                frame.byteArray(),
                transmitter.send(sender.domain(), jkey, to, new RequestBuilder().relative(999, 9, 9), frame));
    }
}
