package org.uetmodel.emu.inspect;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.steering.Decisions;
import org.uetmodel.core.steering.FrameBatch;
import org.uetmodel.core.tables.KeyEntry;
import org.uetmodel.core.tables.RegionEntry;
import org.uetmodel.core.tables.Scope;
import org.uetmodel.core.verbs.Device;
import org.uetmodel.core.verbs.Inventory;
import org.uetmodel.emu.io.Json;
import org.uetmodel.emu.io.Output;
import org.uetmodel.emu.io.Table;
import org.uetmodel.emu.io.Text;
import org.uetmodel.security.KeyMaterial;

/** Who can reach what, from the tables, with a witness frame for each way that tenants are not kept apart. */
public final class Audit {
    public enum Flag {
        SHARED_QUEUE("is fed by"),
        SHARED_REGION("is open to"),
        ANY("admits any job, or requests of none; now"),
        NO_KEY("has no key, so any host in its scope can send as"),
        SHARED_KEY("lets any holder send as each of");

        private final String phrase;

        Flag(String phrase) {
            this.phrase = phrase;
        }

        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** @param witnesses frame numbers in the witness capture */
    private record Finding(Flag flag, String subject, List<String> jobs, List<Long> witnesses, String withoutWitness) {}

    private record Way(Reach reach, @Nullable RegionEntry region) {}

    private static final int WITNESSES_PER_FINDING = 2;

    private final List<Reach> reaches;
    private final List<Finding> findings = new ArrayList<>();
    private final Press press;
    private final Consumer<FrameBatch> witnessSink;
    private long witnessCount;

    public Audit(Device device, Consumer<FrameBatch> witnessSink) {
        this.witnessSink = witnessSink;
        reaches = Reach.allOf(device);
        press = new Press(device.tables());
        Map<String, List<Way>> byQueue = new LinkedHashMap<>();
        Map<String, List<Way>> byRegion = new LinkedHashMap<>();
        Map<String, List<Way>> byJob = new HashMap<>();
        Map<String, List<Way>> open = new LinkedHashMap<>();
        Inventory inventory = device.inventory();
        for (Inventory.ProcessInfo process : inventory.processes()) {
            process.endpoints().stream()
                    .filter(endpoint -> endpoint.anyJob() || endpoint.anonymous())
                    .forEach(endpoint -> open.put(name(endpoint), new ArrayList<>()));
            process.regions().stream()
                    .filter(region -> region.job() == null || region.entry().anonymous())
                    .forEach(region -> open.put(name(process, region), new ArrayList<>()));
        }
        for (Reach reach : reaches) {
            Way way = new Way(reach, null);
            add(byQueue, "queue " + reach.endpoint().queue(), way);
            add(byJob, reach.jobName(), way);
            Optional.ofNullable(open.get(name(reach.endpoint()))).ifPresent(ways -> ways.add(way));
            for (Inventory.RegionInfo region : reach.regions()) {
                add(byRegion, name(reach.process(), region), new Way(reach, region.entry()));
                Optional.ofNullable(open.get(name(reach.process(), region)))
                        .ifPresent(ways -> ways.add(new Way(reach, region.entry())));
            }
        }
        byQueue.forEach((queue, ways) -> flagIfShared(Flag.SHARED_QUEUE, queue, ways));
        byRegion.forEach((region, ways) -> flagIfShared(Flag.SHARED_REGION, region, ways));
        open.forEach((subject, ways) -> flag(Flag.ANY, subject, jobsOf(ways), ways));
        flagKeys(inventory, byJob);
    }

    public boolean has(Flag flag) {
        return findings.stream().anyMatch(finding -> finding.flag == flag);
    }

    public void writeText(Output out) {
        out.line(Text.count(findings.size(), "finding"));
        Table flagged = new Table("Flag", "Finding", "Witness frames");
        findings.forEach(finding -> flagged.add(
                finding.flag.label(),
                finding.subject + " " + finding.flag.phrase + " "
                        + (finding.jobs.isEmpty() ? "none reaches it" : Text.some(finding.jobs)),
                finding.witnesses.isEmpty() ? finding.withoutWitness : Text.some(finding.witnesses)));
        flagged.write(out);
        Table reach = new Table("Job", "FEP", "From", "Key", "Endpoint", "Queue", "Regions");
        rows().forEach(row -> reach.add(row.values().stream()
                .map(cell -> cell instanceof List<?> list ? Text.some(list) : cell)
                .toArray()));
        reach.write(out);
    }

    public Map<String, Object> toJson() {
        return Json.object(
                "findings",
                findings.stream()
                        .map(finding -> Json.object(
                                "flag",
                                finding.flag.label(),
                                "subject",
                                finding.subject,
                                "jobs",
                                finding.jobs,
                                "witness_frames",
                                finding.witnesses,
                                "without_witness",
                                finding.witnesses.isEmpty() ? finding.withoutWitness : null))
                        .toList(),
                "reach",
                rows());
    }

    private List<Map<String, Object>> rows() {
        return reaches.stream()
                .sorted(Comparator.comparing(Reach::jobName))
                .map(reach -> Json.object(
                        "job",
                        reach.jobName(),
                        "fep",
                        reach.fep().name(),
                        "from",
                        reach.job() == null || reach.job().remotes().isEmpty()
                                ? List.of("any")
                                : new Scope(List.of(), reach.job().remotes())
                                        .remotes(reach.fep().ip().v6()),
                        "key",
                        keysOf(reach),
                        "endpoint",
                        (reach.endpoint().absolute() ? "absolute " : "")
                                + reach.endpoint().labels() + " "
                                + String.join(",", reach.endpoint().labels().spaceNames()),
                        "queue",
                        reach.endpoint().queue(),
                        "regions",
                        reach.regions().stream()
                                .map(region ->
                                        "0x" + Long.toHexString(region.entry().key()) + " "
                                                + String.join("+", Resources.access(region.entry())))
                                .toList()))
                .toList();
    }

    /** Without a job key, a peer that the process has a keyed handle for must use that. */
    private static List<String> keysOf(Reach reach) {
        KeyEntry jobKey = reach.job() == null ? null : reach.job().entry().key();
        Stream<String> handles = reach.process().handles().stream()
                .filter(handle -> handle.key() != null && handle.feps().contains(reach.fep()))
                .map(handle -> "handle " + handle.name() + " from " + handle.peer());
        return jobKey != null
                ? List.of(jobKey.name())
                : Stream.concat(Stream.of("clear"), handles).toList();
    }

    private void flagKeys(Inventory inventory, Map<String, List<Way>> byJob) {
        Map<String, List<String>> jobsByKey = new LinkedHashMap<>();
        // Two keys with the same material are one secret, whatever their names.
        Map<KeyMaterial.Id, String> firstNames = new HashMap<>();
        for (Inventory.JobInfo job : inventory.jobs()) {
            String name = job.entry().name();
            KeyEntry key = job.entry().key();
            if (key == null) {
                flag(Flag.NO_KEY, "job " + name, List.of(name), byJob.getOrDefault(name, List.of()));
                continue;
            }
            Set<KeyMaterial.Id> material = key.domain().state().materialIds();
            String secret = material.stream()
                    .map(firstNames::get)
                    .filter(Objects::nonNull)
                    .sorted()
                    .findFirst()
                    .orElse(key.name());
            material.forEach(id -> firstNames.putIfAbsent(id, secret));
            add(jobsByKey, secret, name);
        }
        jobsByKey.forEach((key, jobs) -> {
            if (jobs.size() > 1) {
                flag(
                        Flag.SHARED_KEY,
                        "key " + key,
                        jobs,
                        jobs.stream()
                                .flatMap(job -> byJob.getOrDefault(job, List.of()).stream())
                                .toList());
            }
        });
    }

    private void flagIfShared(Flag flag, String subject, List<Way> ways) {
        if (jobsOf(ways).size() > 1) {
            flag(flag, subject, jobsOf(ways), ways);
        }
    }

    /** A witness counts only once the NIC's checks have delivered it. */
    private void flag(Flag flag, String subject, List<String> jobs, List<Way> ways) {
        Map<String, Long> witnesses = new LinkedHashMap<>();
        for (Way way : ways) {
            if (witnesses.size() < WITNESSES_PER_FINDING
                    && !witnesses.containsKey(way.reach.jobName())
                    && Press.canSealUnder(way.reach.key())) {
                Draft draft = new Draft(Aim.of(way.reach));
                Decisions decided =
                        press.print(way.region == null ? draft : draft.to(way.region), witnessCount + 1, witnessCount);
                if (decided.isDelivered(0)) {
                    witnessSink.accept(decided.batch());
                    witnesses.put(way.reach.jobName(), ++witnessCount);
                }
            }
        }
        findings.add(new Finding(
                flag,
                subject,
                jobs,
                List.copyOf(witnesses.values()),
                ways.isEmpty() ? "none: no endpoint is reached" : "none: the key is not marked test"));
    }

    private static List<String> jobsOf(List<Way> ways) {
        return ways.stream().map(way -> way.reach.jobName()).distinct().toList();
    }

    private static <T> void add(Map<String, List<T>> groups, String name, T member) {
        groups.computeIfAbsent(name, unused -> new ArrayList<>()).add(member);
    }

    private static String name(Inventory.EndpointInfo endpoint) {
        return (endpoint.absolute() ? "absolute " : "") + "endpoint " + endpoint.labels() + " of " + endpoint.queue();
    }

    private static String name(Inventory.ProcessInfo process, Inventory.RegionInfo region) {
        return "region 0x" + Long.toHexString(region.entry().key()) + " of " + process.name();
    }
}
