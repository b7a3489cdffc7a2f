package org.uetmodel.core.verbs;

import static org.uetmodel.core.Errno.EBADF;
import static org.uetmodel.core.Errno.EINVAL;
import static org.uetmodel.core.Errno.ENOSPC;
import static org.uetmodel.core.Errno.EPERM;

import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.ControlException;
import org.uetmodel.core.path.NextHop;
import org.uetmodel.core.path.PathResolver;
import org.uetmodel.core.path.Peer;
import org.uetmodel.core.quota.Cgroup;
import org.uetmodel.core.quota.Charge;
import org.uetmodel.core.quota.QuotaDevice;
import org.uetmodel.core.tables.ProcessEntry;
import org.uetmodel.core.tables.QueueSettings;
import org.uetmodel.core.tables.Range;
import org.uetmodel.core.tables.Tables;
import org.uetmodel.security.JobKey;
import org.uetmodel.security.KeyMaterial;
import org.uetmodel.security.KeySettings;
import org.uetmodel.security.SecureDomain;

/** One process's hold on a device. Closing it is the process's exit. */
public final class Context implements AutoCloseable {
    final Device device;
    final ProcessEntry entry = new ProcessEntry();
    final Set<Resource> owned = new LinkedHashSet<>();
    final Map<String, Queue> queues = new HashMap<>(2);
    final Map<String, AddressHandle> handles = new HashMap<>(2);
    final BitSet grantedPids = new BitSet(0);
    final Set<Integer> grantedSdis = new HashSet<>(0);

    private final String name;
    private final boolean privileged;
    private final Charge charge;
    private @Nullable Cgroup cgroup;
    private boolean closed;

    Context(Device device, String name, Credentials credentials) {
        this.device = device;
        this.name = name;
        privileged = credentials.privileged();
        cgroup = credentials.cgroup();
        charge = cgroup == null ? Charge.NONE : cgroup.charge(device.quota, Map.of(QuotaDevice.HCA_HANDLE, 1));
    }

    public String name() {
        return name;
    }

    public ProtectionDomain createProtectionDomain() {
        return call("create_pd", name, () -> new ProtectionDomain(this));
    }

    public Queue createQueue(String name) {
        return createQueue(name, QueueSettings.DEFAULT);
    }

    /** Takes the ring's memory now. */
    public Queue createQueue(String name, QueueSettings settings) {
        return call("create_queue", name, () -> {
            Device.requireFreeName(queues, "queue", name);
            device.tables.queues().requireRoom();
            if (device.descriptors + settings.depth() > Tables.MAX_DESCRIPTORS) {
                throw ENOSPC.because("the depths of a device's queues add up to at most " + Tables.MAX_DESCRIPTORS);
            }
            return new Queue(this, name, settings);
        });
    }

    /** Whoever holds the export may import the job. */
    public JobHandle importJob(JobExport export) {
        return call(
                "import_job",
                export.name(),
                () -> new JobHandle(this, export.jobFor(device), chargeFor(DeviceResource.JOB)));
    }

    /** Privileged. The job lasts until it is revoked, or its last handle and export are closed. */
    public JobHandle createJob(JobSpec spec) {
        return privilegedCall("create_job", spec.name(), () -> {
            Job.check(this, spec);
            Charge jobCharge = chargeFor(DeviceResource.JOB);
            return new JobHandle(this, new Job(device, spec), jobCharge);
        });
    }

    /** Privileged. Copies the material. */
    public JobKeyHandle createJobKey(
            String name, KeySettings settings, @Nullable KeyMaterial an0, @Nullable KeyMaterial an1) {
        return privilegedCall("create_job_key", name, () -> {
            Device.requireFreeName(device.jobKeys, "key", name);
            if (device.settings().isHandleSdi(settings.sdi())) {
                throw EINVAL.because("SDI " + settings.sdi() + " is inside handle-sdis, which job keys stay out of");
            }
            device.tables.requireFree(settings.sdi());
            JobKey key = new JobKey(settings, an0, an1);
            Charge keyCharge = chargeForKey(key);
            return new JobKeyHandle(this, new SharedKey(device, name, key), keyCharge);
        });
    }

    /** Privileged. Lets a process use these absolute PIDonFEPs, until it exits. */
    public void grantPids(Context process, Range pids) {
        privilegedCall("grant_pids", pids + " to " + process.name, () -> {
            sibling(process).grantedPids.set(pids.first(), pids.last() + 1);
            return this;
        });
    }

    /** Privileged. Lets a process use this SDI for a handle key, until it exits. */
    public void grantSdi(Context process, int sdi) {
        privilegedCall("grant_sdi", sdi + " to " + process.name, () -> {
            if (!device.settings().isHandleSdi(sdi)) {
                throw EPERM.because("SDI " + sdi + " is outside handle-sdis");
            }
            return sibling(process).grantedSdis.add(sdi);
        });
    }

    /** Privileged. New objects charge the new cgroup; the old ones stay where they are charged. */
    public void migrate(Context process, Cgroup to) {
        privilegedCall("migrate", process.name + " to " + to.path(), () -> {
            if (sibling(process).cgroup == null) {
                throw EINVAL.because(process.name + " is a kernel user, and in no cgroup");
            }
            process.cgroup = to;
            return this;
        });
    }

    /** Privileged. Fills the path table with one query, which runs outside the device's lock. */
    public void resolvePaths(PathResolver resolver, Set<Peer> peers) {
        privilegedCall("resolve_paths", peers.size() + " peers", () -> this);
        updatePaths(resolver.resolve(peers));
    }

    /** Privileged. The next packet of every handle and address table takes the new path. */
    public void updatePaths(Map<Peer, NextHop> paths) {
        Map<Peer, NextHop> copy = Map.copyOf(paths);
        privilegedCall("update_paths", copy.size() + " peers", () -> {
            copy.keySet().forEach(peer -> device.tables.feps().positionOf(peer.fep()));
            device.paths.update(copy);
            return this;
        });
    }

    /** Frees all that the context owns, users first, and returns once no reader can deliver to any of it. */
    @Override
    public void close() {
        call("exit", name, () -> {
            // Endpoints go first, and are gone for every reader before the handle keys that guard them are.
            List.copyOf(owned).stream().filter(Endpoint.class::isInstance).forEach(Resource::destroy);
            device.tables.publish();
            while (!owned.isEmpty()) {
                for (Resource resource : List.copyOf(owned)) {
                    if (resource.isOpen() && !resource.isPinned()) {
                        resource.destroy();
                    }
                }
            }
            closed = true;
            charge.release();
            device.contexts.remove(name);
            return this;
        });
    }

    @Nullable
    Cgroup cgroup() {
        return cgroup;
    }

    <T> T call(String call, String subject, Supplier<T> body) {
        return device.call(name, call, subject, () -> {
            requireOpen();
            return body.get();
        });
    }

    void requirePrivilege() {
        if (!privileged) {
            throw EPERM.because(name + " is not privileged");
        }
    }

    Charge chargeObjects(int count) {
        return cgroup == null ? Charge.NONE : cgroup.charge(device.quota, Map.of(QuotaDevice.HCA_OBJECT, count));
    }

    /** Charges one object, and one of this type if the device declares it. */
    Charge chargeFor(DeviceResource type) {
        if (cgroup == null || !device.quota.resourceTypes().contains(type.label())) {
            return chargeObjects(1);
        }
        return cgroup.charge(device.quota, Map.of(QuotaDevice.HCA_OBJECT, 1, type.label(), 1));
    }

    /** Wipes the key if the charge is refused. */
    Charge chargeForKey(SecureDomain key) {
        try {
            return chargeFor(DeviceResource.KEY);
        } catch (ControlException refusal) {
            key.state().wipe();
            throw refusal;
        }
    }

    private <T> T privilegedCall(String call, String subject, Supplier<T> body) {
        return call(call, subject, () -> {
            requirePrivilege();
            return body.get();
        });
    }

    private Context sibling(Context process) {
        if (process.device != device) {
            throw EINVAL.because(process.name + " is on another device");
        }
        process.requireOpen();
        return process;
    }

    private void requireOpen() {
        if (closed) {
            throw EBADF.because("process " + name + " has exited");
        }
    }
}
