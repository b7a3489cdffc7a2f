package org.uetmodel.emu.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.quota.Cgroup;
import org.uetmodel.core.steering.FrameBatch;
import org.uetmodel.core.tables.DeviceSettings;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.core.tables.JobEntry;
import org.uetmodel.core.tables.QueueRing;
import org.uetmodel.core.transport.TransportSettings;
import org.uetmodel.core.verbs.Context;
import org.uetmodel.core.verbs.ControlListener;
import org.uetmodel.core.verbs.Credentials;
import org.uetmodel.core.verbs.Device;
import org.uetmodel.core.verbs.DeviceResource;
import org.uetmodel.core.verbs.JobHandle;
import org.uetmodel.core.verbs.JobKeyHandle;
import org.uetmodel.core.verbs.Resource;

/** A configured NIC: the device, its objects by name, and the events that are still to come. One thread changes it. */
public final class Host {
    final Device device;
    final Context launcher;
    final Map<String, Fep> feps = new LinkedHashMap<>();
    final Map<String, JobKeyHandle> keys = new LinkedHashMap<>();
    final Map<String, JobHandle> jobs = new LinkedHashMap<>();
    final Map<String, HostProcess> processes = new LinkedHashMap<>();
    final List<JobEntry> allJobs = new ArrayList<>();
    final List<QueueRing> allQueues = new ArrayList<>();
    final KeyFiles keyFiles;
    final Map<Resource, Integer> lines = new HashMap<>();

    private final Path file;
    private final String name;
    /** For a twin. The parsed file would take twenty times the memory. */
    private final byte[] yaml;

    private final Item deviceSection;
    private final Schedule schedule;
    /** This host as it will be after its last event. */
    private Host future = this;

    private final List<Item> history = new ArrayList<>();
    private @Nullable Host twin;

    /** No configured process can have it, since the loader refuses names that start with a bracket. */
    public static final String LAUNCHER = "[launcher]";

    private Host(Path file, byte[] yaml, Item root, ControlListener listener, KeyFiles keyFiles) {
        this.keyFiles = keyFiles;
        this.file = file;
        name = nameOf(file);
        this.yaml = yaml;
        deviceSection = root.mapping(Keys.FILE).get("device");
        DeviceSettings settings = DeviceSection.read(deviceSection);
        device = deviceSection
                .get("feps")
                .blame(() -> new Device(settings, Cgroup.newRoot(), EnumSet.allOf(DeviceResource.class)));
        device.listen(listener);
        launcher = device.openContext(LAUNCHER, Credentials.ADMIN);
        for (Fep fep : settings.feps()) {
            feps.put(fep.name(), fep);
        }
        new Loader(this).add(root);
        schedule = new Schedule(root.list("events"));
    }

    public static Host load(Path file) {
        return load(file, (caller, call, subject, refusal) -> {});
    }

    public static Host load(Path file, ControlListener listener) {
        return of(file, YamlReader.bytesOf(file), listener);
    }

    /** @param file names the text in errors, and key files are looked for beside it */
    public static Host parse(Path file, byte[] yaml) {
        return of(file, yaml.clone(), (caller, call, subject, refusal) -> {});
    }

    private static Host of(Path file, byte[] yaml, ControlListener listener) {
        Item root = YamlReader.read(file, yaml);
        Host host = new Host(file, yaml, root, listener, new KeyFiles());
        host.transport(new TransportSettings());
        if (host.schedule.pending() > 0) {
            // A mistake in the last event should not wait for the end of a long capture.
            Host rehearsal = new Host(file, yaml, root, (caller, call, subject, refusal) -> {}, host.keyFiles);
            rehearsal.applyAllEvents();

            host.future = rehearsal;
        }
        return host;
    }

    public Device device() {
        return device;
    }

    /** Applies the configuration's transport settings over these. */
    public TransportSettings transport(TransportSettings defaults) {
        return DeviceSection.readTransport(deviceSection, defaults);
    }

    /** The privileged context. */
    public Context launcher() {
        return launcher;
    }

    /** A host is known by the name of its file, without the extension. */
    public static String nameOf(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst("\\.ya?ml$", "");
    }

    public String name() {
        return name;
    }

    public Path file() {
        return file;
    }

    /** The configuration and its key files. */
    public Set<Path> filesRead() {
        Set<Path> files = new LinkedHashSet<>(keyFiles.paths());
        files.add(file);
        return files;
    }

    /** With the ended ones, in the order that they were made. */
    public List<JobEntry> allJobs() {
        return Collections.unmodifiableList(allJobs);
    }

    /** With the closed ones, in the order that they were made. */
    public List<QueueRing> allQueues() {
        return Collections.unmodifiableList(allQueues);
    }

    /** Of every job that it has had, or that an event will add. */
    public Set<String> jobNames() {
        return future.allJobs.stream().map(JobEntry::name).collect(Collectors.toSet());
    }

    /** Of every queue that it has had, or that an event will add. */
    public Set<String> queueNames() {
        return future.allQueues.stream().map(QueueRing::name).collect(Collectors.toSet());
    }

    public Map<String, HostProcess> processes() {
        return Collections.unmodifiableMap(processes);
    }

    public Map<String, JobHandle> jobs() {
        return Collections.unmodifiableMap(jobs);
    }

    public Map<String, JobKeyHandle> keys() {
        return Collections.unmodifiableMap(keys);
    }

    /** The place in the configuration that made the object, as {@code file:line}. */
    public String placeOf(Resource resource) {
        return file + ":" + lines.getOrDefault(resource, 1);
    }

    public String placeOf(Fep fep) {
        return file + ":"
                + deviceSection
                        .list("feps")
                        .get(device.settings().feps().indexOf(fep))
                        .line();
    }

    public int pendingEvents() {
        return schedule.pending();
    }

    /** Returns the first frame from {@code from} that an event must come before, or the batch's size. */
    public int nextEventFrame(FrameBatch batch, int from) {
        return schedule.nextFrame(batch, from);
    }

    public void applyNextEvent() {
        applyNow(schedule.take());
    }

    public void applyAllEvents() {
        while (pendingEvents() > 0) {
            applyNextEvent();
        }
    }

    /**
     * Applies an event at once, whole or not at all. It has an action, such as <code>{revoke: train}</code>, and no time.
     */
    public void apply(String eventYaml) {
        Item event = YamlReader.read(file.resolveSibling("event"), eventYaml.getBytes(UTF_8))
                .named("an event")
                .mapping(Keys.EVENT_ACTIONS);
        // An event is many control calls, so a twin tries it first. One that failed may be half changed, and is
        // dropped.
        Host tried = twin != null
                ? twin
                : new Host(file, yaml, YamlReader.read(file, yaml), (caller, call, subject, refusal) -> {}, keyFiles);
        twin = null;
        history.subList(tried.history.size(), history.size()).forEach(tried::applyNow);
        tried.applyNow(event);
        twin = tried;
        applyNow(event);
    }

    private void applyNow(Item event) {
        new Actions(this).apply(event);
        history.add(event);
    }

    /** The FEPs that {@code fep} names in a mapping; none if it is absent. */
    List<Fep> namedFeps(Item mapping) {
        List<Fep> named = new ArrayList<>();
        Item names = mapping.find("fep");
        for (Item name : names == null ? List.<Item>of() : names.nonEmptyList()) {
            named.add(name.lookUp("FEP", feps));
        }
        return named;
    }

    <R extends Resource> R made(Item item, Supplier<R> call) {
        R resource = item.blame(call);
        lines.put(resource, item.line());
        return resource;
    }
}
