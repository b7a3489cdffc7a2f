package org.uetmodel.core.verbs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.uetmodel.core.Errno.EBADF;
import static org.uetmodel.core.Errno.EBUSY;
import static org.uetmodel.core.Errno.EDEADLK;
import static org.uetmodel.core.Errno.EEXIST;
import static org.uetmodel.core.Errno.EINVAL;
import static org.uetmodel.core.Errno.EIO;
import static org.uetmodel.core.Errno.EKEYREVOKED;
import static org.uetmodel.core.Errno.ENOENT;
import static org.uetmodel.core.Errno.EPERM;
import static org.uetmodel.core.Rig.assertErrno;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.uetmodel.core.Rig;
import org.uetmodel.core.path.Peer;
import org.uetmodel.core.steering.Reason;
import org.uetmodel.core.tables.JobEntry;
import org.uetmodel.core.tables.Labels;
import org.uetmodel.core.tables.Range;
import org.uetmodel.core.tables.Readers;
import org.uetmodel.security.KeySettings;
import org.uetmodel.wire.RequestBuilder;

class LifetimeTest {
    private final Rig rig = new Rig();
    private final JobHandle job = rig.admin.createJob(JobSpec.of("train", 2).withAddressTable(4));
    private final Rig.User user = rig.user("rank0");

    @Test
    void onlyAPrivilegedContextMakesJobsKeysPathsAndAddresses() {
        Context context = user.context();
        JobHandle imported = context.importJob(job.export());
        assertErrno(EPERM, () -> context.createJob(JobSpec.of("mine", 3)));
        assertErrno(EPERM, () -> context.createJobKey("k", Rig.testKey(1), null, null));
        assertErrno(EPERM, () -> context.updatePaths(Map.of()));
        assertErrno(EPERM, () -> context.grantPids(context, Range.ALL));
        assertErrno(
                EPERM, () -> imported.insertAddress(0, new JobAddress(Peer.of(Rig.A, "10.0.0.1"), Qpn.relative(0, 1))));
        assertErrno(EPERM, imported::revoke);
    }

    @Test
    void anObjectInUseIsBusyAndAStaleOneStaysRefused() {
        Jkey jkey = user.join(job);
        Endpoint old = user.listen(jkey, 0, 1);
        assertErrno(EBUSY, jkey::close);
        assertErrno(EBUSY, user.queue()::close);
        assertErrno(EBUSY, user.domain()::close);
        old.close();
        user.listen(jkey, 0, 1);
        assertErrno(EBADF, old::close);
        assertErrno(EBADF, () -> old.setGeneration(Range.ALL, Range.ALL, 1));
        assertEquals(Reason.OK, rig.receive(new RequestBuilder().relative(2, 0, 1)));
    }

    @Test
    void thousandsOfJobsComeAndGoAndEachKeepsItsOwnLabelsAndCounts() {
        Random random = new Random(3);
        List<Integer> ids =
                random.ints(3, 1 << 24).distinct().limit(3000).boxed().toList();
        Map<Integer, JobHandle> live = new HashMap<>();
        for (int round = 0; round < 3; round++) {
            for (int id : ids) {
                if (!live.containsKey(id)) {
                    live.put(id, rig.admin.createJob(JobSpec.of("j" + round + "-" + id, id)));
                    user.listen(user.join(live.get(id)), id & 0xFFF, round);
                } else if (random.nextBoolean()) {
                    JobEntry ended = live.get(id).entry();
                    live.remove(id).revoke();
                    assertEquals(2 * ended.packets(), ended.rejected());
                }
            }
            for (int id : ids) {
                JobHandle handle = live.get(id);
                long before = handle == null ? 0 : handle.entry().packets();
                for (int index = 0; index < 3; index++) {
                    boolean own = handle != null && handle.entry().name().startsWith("j" + index);
                    assertEquals(
                            own ? Reason.OK : handle == null ? Reason.UNKNOWN_JOB : Reason.UNKNOWN_INDEX,
                            rig.receive(new RequestBuilder().relative(id, id & 0xFFF, index)));
                    assertEquals(own ? List.of(handle.entry().name()) : List.of(), user.poll());
                }
                if (handle != null) {
                    assertEquals(before + 1, handle.entry().packets());
                }
            }
        }
    }

    @Test
    void onlyAPrivilegedContextRemovesAnAddress() {
        JobAddress address = new JobAddress(Peer.of(Rig.A, "10.0.0.1"), Qpn.relative(0, 1));
        job.insertAddress(1, address);
        assertErrno(EPERM, () -> user.context().importJob(job.export()).removeAddress(1));
        assertEquals(Optional.of(address), job.address(1));
        job.removeAddress(1);
        assertEquals(Optional.empty(), job.address(1));
    }

    @Test
    void anotherOwnersObjectsAreRefused() {
        Rig.User other = rig.user("other");
        Jkey foreign = other.join(job);
        assertErrno(EINVAL, () -> user.listen(foreign, 0, 1));
        assertErrno(EINVAL, () -> user.domain().createJkey(job));
        assertErrno(
                EINVAL,
                () -> other.domain().createEndpoint(EndpointSpec.relative(foreign, Labels.of(0, 1), user.queue())));
        assertErrno(EINVAL, () -> new Rig().admin.importJob(job.export()));
    }

    @Test
    void aJobOutlivesItsCreatorAndAnExportDoesNot() {
        JobExport export = job.export();
        user.listen(user.join(job), 0, 1);
        rig.admin.close();
        assertErrno(EIO, () -> user.context().importJob(export));
        assertEquals(Reason.OK, rig.receive(new RequestBuilder().relative(2, 0, 1)));
        user.context().close();
        assertEquals(Reason.UNKNOWN_JOB, rig.receive(new RequestBuilder().relative(2, 0, 1)));
        assertEquals("uet0 hca_handle=0 hca_object=0\n", rig.cgroup.read("rdma.current"));
    }

    @Test
    void aKernelUserJoinsARunningJobAndLosesItWithTheJob() {
        Context storage = rig.device.openContext("storage", Credentials.KERNEL);
        Rig.User service = new Rig.User(storage, storage.createProtectionDomain(), storage.createQueue("io"));
        EndpointSpec spec = EndpointSpec.absolute(Allow.only(), Labels.of(7, 1), service.queue());
        assertErrno(EPERM, () -> service.domain().createEndpoint(spec));
        rig.admin.grantPids(storage, Range.of(7));
        Endpoint endpoint = service.domain().createEndpoint(spec);
        RequestBuilder request = new RequestBuilder().absolute(2, 7, 1);
        assertEquals(Reason.JOB_NOT_ALLOWED, rig.receive(request));

        Jkey jkey = service.join(job);
        endpoint.allow(Allow.only(jkey));
        assertEquals(Reason.OK, rig.receive(request));

        job.revoke();
        rig.admin.createJob(JobSpec.of("heir", 2));
        assertEquals(Reason.JOB_NOT_ALLOWED, rig.receive(request));
        assertErrno(EKEYREVOKED, () -> endpoint.allow(Allow.only(jkey)));
    }

    @Test
    void anHeirCannotHaveTheOldMaterialByAnyRoute() {
        KeySettings settings = Rig.testKey(5);
        JobKeyHandle first = rig.admin.createJobKey("k", settings, Rig.material(1), null);
        JobHandle old = rig.admin.createJob(JobSpec.of("old", 9).under(first));
        assertErrno(EBUSY, first::close);
        old.revoke();
        assertErrno(EEXIST, () -> rig.admin.createJob(JobSpec.of("heir", 9).under(first)));

        first.close();
        JobKeyHandle remade = rig.admin.createJobKey("k", settings, Rig.material(2), Rig.material(1));
        assertErrno(EEXIST, () -> rig.admin.createJob(JobSpec.of("heir", 9).under(remade)));

        remade.update(KeyUpdate.unload(settings, 1));
        rig.admin.createJob(JobSpec.of("heir", 9).under(remade));
        assertErrno(EEXIST, () -> remade.update(KeyUpdate.load(settings, 1, Rig.material(1))));
    }

    @Test
    void partsOfARangeChangeAndGo() {
        Endpoint range = user.domain()
                .createEndpoint(EndpointSpec.relative(
                        user.join(job), Labels.of(new Range(0, 3), new Range(1, 10)), user.queue()));
        range.remove(Range.of(1), new Range(4, 5));
        range.setGeneration(Range.ALL, Range.of(6), 9);
        assertEquals(Reason.UNKNOWN_INDEX, rig.receive(new RequestBuilder().relative(2, 1, 5)));
        assertEquals(Reason.OK, rig.receive(new RequestBuilder().relative(2, 2, 5)));
        assertEquals(Reason.BAD_GENERATION, rig.receive(new RequestBuilder().relative(2, 1, 6)));
        assertEquals("uet0 hca_handle=1 hca_object=42\n", rig.cgroup.read("rdma.current"));
        assertErrno(ENOENT, () -> range.remove(Range.of(1), Range.of(4)));
    }

    @Test
    void qpnsHaveTheVerbsLayout() {
        assertEquals(0x8045_6123, Qpn.absolute(0x123, 0x456).toBits());
        assertEquals(Qpn.relative(0x123, 0x456), Qpn.fromBits(0x0045_6123));
        assertErrno(EINVAL, () -> Qpn.fromBits(0x0100_0000));
    }

    @Test
    void revokeWaitsForAReaderInsideItsBatch() throws InterruptedException {
        Readers.Section reader = rig.device.tables().readers().register();
        reader.enter();
        assertErrno(EDEADLK, job::revoke);
        Thread revoker = new Thread(job::revoke);
        revoker.start();
        while (revoker.getState() != Thread.State.TIMED_WAITING && revoker.isAlive()) {
            Thread.onSpinWait();
        }
        assertTrue(revoker.isAlive());
        reader.leave();
        revoker.join();
        assertFalse(job.entry().isLive());
    }
}
