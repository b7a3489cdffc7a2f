package org.uetmodel.core.verbs;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.counters.Counters;
import org.uetmodel.core.counters.KeyCounter;
import org.uetmodel.core.quota.Cgroup;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.core.tables.FepTable;
import org.uetmodel.core.tables.JobEntry;
import org.uetmodel.core.tables.KeyEntry;
import org.uetmodel.core.tables.Labels;
import org.uetmodel.core.tables.QueueRing;
import org.uetmodel.core.tables.Range;
import org.uetmodel.core.tables.RegionEntry;
import org.uetmodel.security.KeySettings;
import org.uetmodel.security.KeyState;
import org.uetmodel.wire.IpAddress;
import org.uetmodel.wire.IpPrefix;

/** Every object of a device at one moment, as plain values. It holds no key material and gives no control. */
public record Inventory(List<KeyInfo> keys, List<JobInfo> jobs, List<ProcessInfo> processes) {
    /** A job key or a handle key. */
    public record KeyInfo(String name, KeySettings settings, List<Integer> loadedAns, Counters<KeyCounter> counters) {}

    public record JobInfo(JobEntry entry, List<Fep> feps, List<IpPrefix> remotes, List<String> members) {}

    /** @param cgroup null for a kernel user */
    public record ProcessInfo(
            String name,
            @Nullable Cgroup cgroup,
            List<String> jkeys,
            List<QueueRing> queues,
            List<EndpointInfo> endpoints,
            List<RegionInfo> regions,
            List<HandleInfo> handles) {}

    /**
     * A block of labels with one generation.
     *
     * @param jobs the one job of a relative endpoint, or those that an absolute one names
     */
    public record EndpointInfo(
            int slot,
            boolean absolute,
            List<String> jobs,
            boolean anyJob,
            boolean anonymous,
            Labels labels,
            int generation,
            List<Fep> feps,
            String queue) {}

    /** @param job null for any */
    public record RegionInfo(RegionEntry entry, @Nullable String job) {}

    public record HandleInfo(
            String name,
            IpAddress peer,
            List<Fep> feps,
            @Nullable KeyInfo key) {}

    static Inventory of(Device device) {
        FepTable feps = device.tables.feps();
        return new Inventory(
                device.jobKeys.values().stream().map(key -> describe(key.entry)).toList(),
                device.jobs.values().stream()
                        .map(job -> new JobInfo(
                                job.entry(),
                                job.placed.tables().keySet().stream()
                                        .map(feps::get)
                                        .toList(),
                                job.placed.scope().remotes(),
                                job.jkeys.stream()
                                        .map(jkey -> jkey.owner.name())
                                        .distinct()
                                        .toList()))
                        .toList(),
                device.contexts.values().stream().map(Inventory::describe).toList());
    }

    static KeyInfo describe(KeyEntry key) {
        KeyState state = key.domain().state();
        return new KeyInfo(
                key.name(),
                state.settings(),
                Stream.of(0, 1).filter(state::isLoaded).toList(),
                key.counters());
    }

    private static ProcessInfo describe(Context context) {
        FepTable feps = context.device.tables.feps();
        return new ProcessInfo(
                context.name(),
                context.cgroup(),
                owned(context, Jkey.class)
                        .filter(jkey -> jkey.job.entry().isLive())
                        .map(Jkey::name)
                        .toList(),
                owned(context, Queue.class).map(Queue::ring).toList(),
                owned(context, Endpoint.class)
                        .flatMap(endpoint -> describe(endpoint).stream())
                        .toList(),
                owned(context, Region.class)
                        .map(region -> new RegionInfo(
                                requireNonNull(region.domain.regions.get(region.spec.key())),
                                region.spec.jkey() == null
                                        ? null
                                        : region.spec.jkey().name()))
                        .toList(),
                owned(context, AddressHandle.class)
                        .map(handle -> new HandleInfo(
                                handle.name(),
                                handle.address,
                                handle.feps.stream().mapToObj(feps::get).toList(),
                                handle.key == null ? null : describe(handle.key)))
                        .toList());
    }

    private static List<EndpointInfo> describe(Endpoint endpoint) {
        record Run(Range indices, int generation) {}
        Map<Run, BitSet> pidsByRun = new LinkedHashMap<>();
        endpoint.visit(
                Range.ALL,
                Range.ALL,
                (pid, generation, first, last) -> pidsByRun
                        .computeIfAbsent(new Run(new Range(first, last), generation), unused -> new BitSet())
                        .set(pid));

        Jkey jkey = endpoint.spec.jkey();
        Allow allow = endpoint.allow();
        List<String> jobs = jkey != null
                ? List.of(jkey.name())
                : allow.jobs().stream().map(Jkey::name).toList();
        List<EndpointInfo> blocks = new ArrayList<>();
        pidsByRun.forEach((run, pids) -> {
            for (int pid = pids.nextSetBit(0); pid >= 0; pid = pids.nextSetBit(pids.nextClearBit(pid))) {
                Labels labels = new Labels(
                        new Range(pid, pids.nextClearBit(pid) - 1),
                        run.indices,
                        endpoint.spec.labels().spaces());
                blocks.add(new EndpointInfo(
                        endpoint.entry.slot(),
                        jkey == null,
                        jobs,
                        allow.anyJob(),
                        allow.anonymous(),
                        labels,
                        run.generation,
                        endpoint.feps(),
                        endpoint.spec.queue().ring.name()));
            }
        });
        return blocks;
    }

    private static <R extends Resource> Stream<R> owned(Context context, Class<R> kind) {
        return context.owned.stream().filter(kind::isInstance).map(kind::cast);
    }
}
