package org.uetmodel.emu.inspect;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.quota.Cgroup;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.core.tables.RegionEntry;
import org.uetmodel.core.verbs.Inventory;
import org.uetmodel.emu.config.Host;
import org.uetmodel.emu.io.BadInputException;
import org.uetmodel.emu.io.Json;
import org.uetmodel.emu.io.Output;
import org.uetmodel.emu.io.Text;

/** Lists a NIC's objects in the manner of {@code rdma res show}: a line of names and values for each. */
public final class Resources {
    public static final List<String> KINDS =
            List.of("fep", "key", "job", "process", "jkey", "queue", "endpoint", "region", "handle", "cgroup");

    private final List<Map<String, Object>> rows = new ArrayList<>();
    private String device = "";

    public Resources(List<Host> hosts) {
        for (Host host : hosts) {
            device = host.name();
            Inventory inventory = host.device().inventory();
            host.device()
                    .settings()
                    .feps()
                    .forEach(fep -> add(
                            "fep",
                            "name",
                            fep.name(),
                            "port",
                            fep.port(),
                            "outer-vlan",
                            fep.outerVlan() == 0 ? null : fep.outerVlan(),
                            "vlan",
                            fep.vlan(),
                            "ip",
                            fep.ip(),
                            "mac",
                            fep.mac()));
            inventory
                    .keys()
                    .forEach(key -> add(
                            "key",
                            "name",
                            key.name(),
                            "sdi",
                            key.settings().sdi(),
                            "mode",
                            lower(key.settings().mode()),
                            "an",
                            key.loadedAns(),
                            "epoch",
                            key.settings().epoch(),
                            "test",
                            key.settings().test()));
            inventory
                    .jobs()
                    .forEach(job -> add(
                            "job",
                            "name",
                            job.entry().name(),
                            "id",
                            job.entry().jobId(),
                            "fep",
                            names(job.feps()),
                            "remote",
                            job.remotes().isEmpty() ? null : job.remotes(),
                            "key",
                            job.entry().key() == null ? null : job.entry().key().name(),
                            "members",
                            job.members()));
            inventory.processes().stream()
                    .filter(process -> !process.name().equals(Host.LAUNCHER))
                    .forEach(this::addProcess);
            host.device().rootCgroup().subtree().stream()
                    .skip(1)
                    .forEach(cgroup -> add(
                            "cgroup",
                            "path",
                            cgroup.path(),
                            "current",
                            entries(cgroup, "rdma.current"),
                            "max",
                            entries(cgroup, "rdma.max"),
                            "peak",
                            entries(cgroup, "rdma.peak")));
        }
    }

    /** @param kinds none for all */
    public void write(Output out, List<String> kinds, boolean json) {
        for (String kind : kinds) {
            if (!KINDS.contains(kind)) {
                throw new BadInputException("there is no kind of object '" + kind + "'" + Text.suggestion(kind, KINDS));
            }
        }
        List<Map<String, Object>> chosen = rows.stream()
                .filter(row -> kinds.isEmpty() || kinds.contains(row.get("kind")))
                .sorted(Comparator.comparingInt(row -> KINDS.indexOf(row.get("kind"))))
                .toList();
        if (json) {
            Json.write(out, chosen);
            return;
        }
        for (Map<String, Object> row : chosen) {
            out.line(row.entrySet().stream()
                    .map(entry -> (entry.getKey().equals("kind") ? "" : entry.getKey() + " ")
                            + Text.word(
                                    entry.getValue() instanceof List<?> list
                                            ? list.stream()
                                                    .map(Object::toString)
                                                    .collect(joining(","))
                                            : entry.getValue().toString()))
                    .collect(joining(" ")));
        }
    }

    private void addProcess(Inventory.ProcessInfo process) {
        String comm = process.name();
        add(
                "process",
                "comm",
                comm,
                "kernel",
                process.cgroup() == null,
                "cgroup",
                process.cgroup() == null ? null : process.cgroup().path());
        process.jkeys().forEach(job -> add("jkey", "job", job, "comm", comm));
        process.queues()
                .forEach(queue -> add(
                        "queue",
                        "name",
                        queue.name(),
                        "depth",
                        queue.settings().depth(),
                        "policy",
                        lower(queue.settings().policy()),
                        "packets",
                        queue.packets(),
                        "comm",
                        comm));
        process.endpoints()
                .forEach(endpoint -> add(
                        "endpoint",
                        endpoint.absolute() ? "allow" : "job",
                        endpoint.anyJob() ? List.of("any") : endpoint.jobs(),
                        "anonymous",
                        endpoint.anonymous() ? true : null,
                        "pid",
                        endpoint.labels().pids(),
                        "index",
                        endpoint.labels().indices(),
                        "ops",
                        endpoint.labels().spaceNames(),
                        "generation",
                        endpoint.generation(),
                        "fep",
                        names(endpoint.feps()),
                        "queue",
                        endpoint.queue(),
                        "comm",
                        comm));
        for (Inventory.RegionInfo region : process.regions()) {
            RegionEntry entry = region.entry();
            add(
                    "region",
                    "key",
                    "0x" + Long.toHexString(entry.key()),
                    "length",
                    new BigInteger(Long.toUnsignedString(entry.length())),
                    "access",
                    access(entry),
                    "job",
                    requireNonNullElse(region.job(), "any"),
                    "index",
                    entry.resourceIndex() == RegionEntry.ANY ? null : entry.resourceIndex(),
                    "anonymous",
                    entry.anonymous() ? true : null,
                    "comm",
                    comm);
        }
        process.handles()
                .forEach(handle -> add(
                        "handle",
                        "name",
                        handle.name(),
                        "peer",
                        handle.peer(),
                        "fep",
                        names(handle.feps()),
                        "sdi",
                        handle.key() == null ? null : handle.key().settings().sdi(),
                        "comm",
                        comm));
    }

    static List<String> access(RegionEntry region) {
        return Stream.of(region.readable() ? "read" : "", region.writable() ? "write" : "")
                .filter(right -> !right.isEmpty())
                .toList();
    }

    private void add(String kind, @Nullable Object... namesAndValues) {
        Map<String, Object> row = Json.object("kind", kind, "dev", device);
        row.putAll(Json.object(namesAndValues));
        rows.add(row);
    }

    private static List<String> entries(Cgroup cgroup, String file) {
        return Stream.of(cgroup.read(file).strip().split(" ", -1)).skip(1).toList();
    }

    private static List<String> names(List<Fep> feps) {
        return feps.stream().map(Fep::name).toList();
    }

    private static String lower(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
