package org.uetmodel.emu.inspect;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.core.tables.JobEntry;
import org.uetmodel.core.tables.KeyEntry;
import org.uetmodel.core.tables.RegionEntry;
import org.uetmodel.core.tables.Scope;
import org.uetmodel.core.tables.Space;
import org.uetmodel.core.tables.Tables;
import org.uetmodel.core.verbs.Device;
import org.uetmodel.core.verbs.Inventory;
import org.uetmodel.wire.IpAddress;
import org.uetmodel.wire.IpPrefix;

/**
 * One way in: requests of this job, from this source and under this key, are admitted by this endpoint.
 *
 * @param job null for requests that match none
 * @param jobId for those, one that no job has
 * @param source an address in the job's scope
 */
record Reach(
        Inventory.@Nullable JobInfo job,
        int jobId,
        Fep fep,
        IpAddress source,
        @Nullable KeyEntry key,
        Inventory.ProcessInfo process,
        Inventory.EndpointInfo endpoint) {
    /** Lists one for each endpoint, job and FEP. */
    static List<Reach> allOf(Device device) {
        Inventory inventory = device.inventory();
        Map<String, Inventory.JobInfo> jobs = new LinkedHashMap<>();
        inventory.jobs().forEach(job -> jobs.put(job.entry().name(), job));
        int unusedJobId = unusedJobId(device.tables());
        List<Reach> all = new ArrayList<>();
        for (Inventory.ProcessInfo process : inventory.processes()) {
            for (Inventory.EndpointInfo endpoint : process.endpoints()) {
                for (Fep fep : endpoint.feps()) {
                    for (String name : endpoint.anyJob() ? jobs.keySet() : endpoint.jobs()) {
                        Inventory.JobInfo job = requireNonNull(jobs.get(name));
                        List<IpPrefix> remotes = new Scope(job.feps(), job.remotes())
                                .remotes(fep.ip().v6());
                        if (job.feps().contains(fep) && !remotes.isEmpty()) {
                            all.add(of(
                                    device,
                                    job,
                                    job.entry().jobId(),
                                    fep,
                                    addressIn(remotes.get(0), fep),
                                    process,
                                    endpoint));
                        }
                    }
                    if (endpoint.anonymous()) {
                        all.add(of(
                                device,
                                null,
                                unusedJobId,
                                fep,
                                addressIn(IpPrefix.all(fep.ip().v6()), fep),
                                process,
                                endpoint));
                    }
                }
            }
        }
        return all;
    }

    static int unusedJobId(Tables tables) {
        return IntStream.iterate(JobEntry.MAX_JOB_ID - 1, jobId -> jobId - 1)
                .filter(jobId -> !tables.jobs().existsInAnyScope(jobId))
                .findFirst()
                .orElseThrow();
    }

    String jobName() {
        return job == null ? "(no job)" : job.entry().name();
    }

    /** The regions that it can reach through some index of the endpoint. */
    List<Inventory.RegionInfo> regions() {
        int jobSlot = job == null ? Tables.NO_JOB : job.entry().slot();
        return !endpoint.labels().spaces().contains(Space.RMA)
                ? List.of()
                : process.regions().stream()
                        .filter(region ->
                                (region.entry().readable() || region.entry().writable())
                                        && endpoint.labels().indices().contains(indexFor(region.entry()))
                                        && region.entry().admits(jobSlot, indexFor(region.entry())))
                        .toList();
    }

    int indexFor(RegionEntry region) {
        return region.resourceIndex() == RegionEntry.ANY
                ? endpoint.labels().indices().first()
                : region.resourceIndex();
    }

    static Reach of(
            Device device,
            Inventory.@Nullable JobInfo job,
            int jobId,
            Fep fep,
            IpAddress source,
            Inventory.ProcessInfo process,
            Inventory.EndpointInfo endpoint) {
        KeyEntry key = job == null ? null : job.entry().key();
        for (Inventory.HandleInfo handle : process.handles()) {
            if (key == null
                    && handle.key() != null
                    && handle.peer().equals(source)
                    && handle.feps().contains(fep)) {
                key = device.tables().key(handle.key().settings().sdi());
            }
        }
        return new Reach(job, jobId, fep, source, key, process, endpoint);
    }

    /** A neighbour of the FEP if the prefix has one, and else its first host. */
    static IpAddress addressIn(IpPrefix prefix, Fep fep) {
        IpAddress first = prefix.first();
        return Stream.of(
                        new IpAddress(first.v6(), fep.ip().high(), fep.ip().low() ^ 0x40),
                        new IpAddress(first.v6(), first.high(), first.low() | 1),
                        first)
                .filter(prefix::contains)
                .findFirst()
                .orElseThrow();
    }
}
