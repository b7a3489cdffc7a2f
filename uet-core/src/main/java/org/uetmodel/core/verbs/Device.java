package org.uetmodel.core.verbs;

import static org.uetmodel.core.Errno.EBUSY;
import static org.uetmodel.core.Errno.EEXIST;
import static org.uetmodel.core.Errno.EINVAL;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.ControlException;
import org.uetmodel.core.path.NextHop;
import org.uetmodel.core.path.PathTable;
import org.uetmodel.core.path.Peer;
import org.uetmodel.core.quota.Cgroup;
import org.uetmodel.core.quota.QuotaDevice;
import org.uetmodel.core.steering.Classifier;
import org.uetmodel.core.steering.Committer;
import org.uetmodel.core.steering.Egress;
import org.uetmodel.core.steering.Statistics;
import org.uetmodel.core.tables.DeviceSettings;
import org.uetmodel.core.tables.KeyEntry;
import org.uetmodel.core.tables.Tables;
import org.uetmodel.core.transport.FrameSink;
import org.uetmodel.core.transport.Transport;
import org.uetmodel.core.transport.TransportSettings;
import org.uetmodel.security.CounterLease;

/** One NIC. Its holder plays the kernel: it opens contexts with the credentials that it vouches for, and runs the data plane. */
public final class Device {
    final Tables tables;
    final PathTable paths = new PathTable();
    final QuotaDevice quota;
    final Map<String, Context> contexts = new LinkedHashMap<>();
    final Map<String, Job> jobs = new LinkedHashMap<>();
    final Map<String, SharedKey> jobKeys = new LinkedHashMap<>();
    final SpentKeys spentKeys = new SpentKeys();

    int descriptors;

    private final Cgroup cgroups;
    private final Statistics statistics;
    private final AtomicBoolean committing = new AtomicBoolean();
    private final AtomicBoolean transmitting = new AtomicBoolean();
    private volatile ControlListener listener = (caller, call, subject, refusal) -> {};

    /** A device with a cgroup hierarchy of its own, and the kernel's two resource types. */
    public Device(DeviceSettings settings) {
        this(settings, Cgroup.newRoot(), Set.of());
    }

    public Device(DeviceSettings settings, Cgroup rootCgroup, Set<DeviceResource> declared) {
        requireAgronaAccess();
        tables = new Tables(settings);
        statistics = new Statistics(tables);
        cgroups = rootCgroup;
        List<String> types = new ArrayList<>();
        for (DeviceResource resource : new TreeSet<>(declared)) {
            types.add(resource.label());
        }
        quota = QuotaDevice.withOwnTypes(settings.name(), types);
        rootCgroup.register(quota);
    }

    public DeviceSettings settings() {
        return tables.settings();
    }

    public Cgroup rootCgroup() {
        return cgroups;
    }

    public Statistics statistics() {
        return statistics;
    }

    /** For tools that look into the data plane. Only control calls may change them. */
    public Tables tables() {
        return tables;
    }

    public Optional<NextHop> pathTo(Peer peer) {
        return Optional.ofNullable(paths.find(peer));
    }

    public void listen(ControlListener listener) {
        this.listener = listener;
    }

    /** Opens a process's context. The name must not be in use. */
    public Context openContext(String name, Credentials credentials) {
        return call(name, "open_context", name, () -> {
            requireFreeName(contexts, "process", name);
            Context context = new Context(this, name, credentials);
            contexts.put(name, context);
            return context;
        });
    }

    /** Registers a reader. There can be any number. */
    public Classifier newClassifier() {
        return new Classifier(tables);
    }

    /** Throws EBUSY while something else feeds the queues. */
    public Committer newCommitter() {
        claim(committing, "receiver");
        return new Committer(tables, statistics, () -> committing.set(false));
    }

    /**
     * Throws EBUSY while something else sends.
     *
     * @param lease without one, nothing can be sealed
     */
    public Transmitter newTransmitter(@Nullable CounterLease lease) {
        claim(transmitting, "transmitter");
        return new Transmitter(this, new Egress(settings(), statistics, lease), () -> transmitting.set(false));
    }

    /**
     * Turns the transport on. The NIC is then the device's receiver and transmitter.
     *
     * @param lease without one, nothing can be sealed
     * @param random picks PSNs and PDCIDs; under TSS it must be one that an attacker cannot predict
     */
    public Nic newNic(
            TransportSettings settings, @Nullable CounterLease lease, RandomGenerator random, FrameSink sink) {
        claim(committing, "receiver");
        if (transmitting.getAndSet(true)) {
            committing.set(false);
            throw EBUSY.because(settings().name() + " already has a transmitter");
        }
        Transport transport = new Transport(tables, paths, statistics, settings, lease, random, sink);
        return new Nic(this, transport, () -> {
            committing.set(false);
            transmitting.set(false);
        });
    }

    /** Lists every object as it is now. */
    public synchronized Inventory inventory() {
        return Inventory.of(this);
    }

    /** Lists the job keys and the handle keys. */
    public synchronized List<Inventory.KeyInfo> keys() {
        Stream<KeyEntry> ofHandles = contexts.values().stream()
                .flatMap(context -> context.handles.values().stream())
                .flatMap(handle -> Stream.ofNullable(handle.key));
        return Stream.concat(jobKeys.values().stream().map(key -> key.entry), ofHandles)
                .map(Inventory::describe)
                .toList();
    }

    /** Runs a control call under the device's lock, and publishes what it changed. */
    <T> T call(String caller, String call, String subject, Supplier<T> body) {
        tables.readers().requireQuiescent();
        synchronized (this) {
            T result;
            try {
                result = body.get();
            } catch (ControlException refusal) {
                listener.called(caller, call, subject, refusal);
                throw refusal;
            }
            tables.publish();
            listener.called(caller, call, subject, null);
            return result;
        }
    }

    static void requireFreeName(Map<String, ?> taken, String kind, String name) {
        if (name.isEmpty() || name.chars().anyMatch(Character::isISOControl)) {
            throw EINVAL.because("a " + kind + " needs a name, without control characters");
        }
        if (taken.containsKey(name)) {
            throw EEXIST.because("there is already a " + kind + " named " + name);
        }
    }

    /** Without it, the first buffer would fail with an error that names neither the cause nor the cure. */
    private static void requireAgronaAccess() {
        if (!Object.class.getModule().isExported("jdk.internal.misc", DirectBuffer.class.getModule())) {
            throw new IllegalStateException(
                    "start the JVM with --add-opens java.base/jdk.internal.misc=ALL-UNNAMED, which Agrona needs");
        }
    }

    private void claim(AtomicBoolean role, String name) {
        if (role.getAndSet(true)) {
            throw EBUSY.because(settings().name() + " already has a " + name);
        }
    }
}
