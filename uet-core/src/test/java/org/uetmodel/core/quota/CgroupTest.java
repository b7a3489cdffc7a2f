package org.uetmodel.core.quota;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.uetmodel.core.Errno.EAGAIN;
import static org.uetmodel.core.Errno.EINVAL;
import static org.uetmodel.core.Errno.ENODEV;
import static org.uetmodel.core.Errno.ENOENT;
import static org.uetmodel.core.Rig.assertErrno;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.uetmodel.core.Rig;
import org.uetmodel.core.tables.DeviceSettings;
import org.uetmodel.core.verbs.Context;
import org.uetmodel.core.verbs.Credentials;
import org.uetmodel.core.verbs.Device;
import org.uetmodel.core.verbs.DeviceResource;
import org.uetmodel.core.verbs.Queue;

class CgroupTest {
    private final Cgroup root = Cgroup.newRoot();
    private final Cgroup parent = root.descendant("/t");
    private final Cgroup child = root.descendant("/t/a");
    private final Device device = new Device(DeviceSettings.of(Rig.A), root, Set.of(DeviceResource.QUEUE));
    private final Context process = device.openContext("p", Credentials.user(child));

    @Test
    void aRefusedChargeTakesNothingAndIsCountedAsTheKernelDoes() {
        parent.writeMax("uet0 queue=1");
        process.createQueue("a");
        assertErrno(EAGAIN, () -> process.createQueue("b"));
        assertEquals("uet0 hca_handle=1 hca_object=1 queue=1\n", child.read("rdma.current"));
        assertEquals("uet0 hca_handle=1 hca_object=1 queue=1\n", parent.read("rdma.peak"));
        assertEquals("uet0 hca_handle=max hca_object=max queue=1\n", parent.read("rdma.max"));
        String others = "uet0 hca_handle.max=0 hca_handle.alloc_fail=0 hca_object.max=0 hca_object.alloc_fail=0 ";
        assertEquals(others + "queue.max=0 queue.alloc_fail=1\n", child.read("rdma.events"));
        assertEquals(others + "queue.max=1 queue.alloc_fail=1\n", parent.read("rdma.events"));
        assertEquals(others + "queue.max=1 queue.alloc_fail=0\n", parent.read("rdma.events.local"));
    }

    @Test
    void chargesStayWithTheCreatorAfterMigration() {
        Cgroup elsewhere = root.descendant("u");
        Queue before = process.createQueue("before");
        device.openContext("admin", Credentials.ADMIN).migrate(process, elsewhere);
        process.createProtectionDomain();
        assertEquals("uet0 hca_handle=0 hca_object=1 queue=0\n", elsewhere.read("rdma.current"));
        before.close();
        assertEquals("uet0 hca_handle=1 hca_object=0 queue=0\n", child.read("rdma.current"));
        assertEquals("uet0 hca_handle=1 hca_object=1 queue=1\n", child.read("rdma.peak"));
    }

    @Test
    void aFailedWriteChangesNothing() {
        assertErrno(ENODEV, () -> child.writeMax("mlx0 hca_handle=1"));
        assertErrno(EINVAL, () -> child.writeMax("uet0 hca_handle=1 hca_object=-1"));
        assertErrno(EINVAL, () -> child.writeMax("uet0 hca_handle=1 qp=1"));
        assertErrno(ENOENT, () -> root.read("rdma.max"));
        assertEquals("uet0 hca_handle=max hca_object=max queue=max\n", child.read("rdma.max"));
    }
}
