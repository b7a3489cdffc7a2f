package org.uetmodel.emu.traffic;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.core.tables.FepTable;
import org.uetmodel.core.tables.Range;
import org.uetmodel.core.tables.Space;
import org.uetmodel.emu.io.Json;
import org.uetmodel.emu.io.Output;
import org.uetmodel.emu.io.Text;
import org.uetmodel.wire.Encapsulation;

/** A configuration under which some sightings' requests are delivered, and what it still would not deliver. */
public final class InferredConfiguration {
    /** Labels of one table that can stand on one line. */
    private record Block(int table, Range pids, Range indices, Set<Space> spaces, int generation, String fep) {}

    private final List<String> notes = new ArrayList<>();
    private final Map<Fep, Demand> demands = new LinkedHashMap<>();
    private final Map<Fep, String> names = new LinkedHashMap<>();
    private final Set<Integer> sdis = new TreeSet<>();
    private final int udpPort;
    private final int ipProtocol;
    private final boolean crc;

    InferredConfiguration(List<Inference.Sighting> sightings, long beyondLimit) {
        udpPort = commonest(sightings, marker -> marker >= 0).orElse(Encapsulation.DEFAULT.udpPort());
        ipProtocol = -1 - commonest(sightings, marker -> marker < 0).orElse(-1 - Encapsulation.DEFAULT.ipProtocol());
        crc = sightings.stream()
                        .mapToLong(sighting -> sighting.withCrc().requests - sighting.withoutCrc().requests)
                        .sum()
                >= 0;
        for (Inference.Sighting sighting : sightings) {
            Inference.Reading reading = crc ? sighting.withCrc() : sighting.withoutCrc();
            if (sighting.marker() != udpPort && sighting.marker() != -1 - ipProtocol) {
                notes.add(Text.count(reading.requests, "request") + " to "
                        + sighting.fep().ip() + ": another UDP port or IP protocol than most");
                continue;
            }
            names.computeIfAbsent(sighting.fep(), unused -> "fep" + names.size());
            demands.put(sighting.fep(), reading.demand);
            sdis.addAll(reading.sdis);
            reading.undeliverable.forEach((cause, frames) -> notes.add(cause + ": "
                    + Text.count(reading.undeliverableCounts.getOrDefault(cause, 0L), "frame") + ", such as "
                    + frames.stream().map(Object::toString).collect(joining(", "))));
            if (!reading.demand.followsChanges()) {
                notes.add("bad_generation: requests to " + sighting.fep().ip()
                        + " with other than their label's commonest generation");
            }
        }
        if (beyondLimit > 0) {
            notes.add(Text.count(beyondLimit, "frame") + " for addresses past the first " + FepTable.MAX_FEPS
                    + "; pick one with --local");
        }
    }

    public Map<String, Object> toJson() {
        return Json.object(
                "udp_port",
                udpPort,
                "ip_protocol",
                ipProtocol,
                "crc",
                crc,
                "sdis_needing_keys",
                sdis,
                "not_delivered",
                notes,
                "yaml",
                Output.collect(this::writeYaml));
    }

    public void writeYaml(Output out) {
        out.line(
                "# Inferred from a capture. It describes that traffic, and is no policy: it admits whatever was seen.");
        if (!sdis.isEmpty()) {
            out.line("# Sealed traffic needs keys for SDI "
                    + sdis.stream().map(Object::toString).collect(joining(", ")) + ".");
        }
        notes.forEach(note -> out.line("# Not delivered: " + note));
        out.line(
                "device:\n  udp-port: " + udpPort + "\n  ip-protocol: " + ipProtocol + "\n  crc: " + crc + "\n  feps:");
        names.forEach((fep, name) -> out.line("    - {name: " + name + ", port: " + fep.port()
                + (fep.outerVlan() == 0 ? "" : ", outer-vlan: " + fep.outerVlan())
                + (fep.vlan() == 0 ? "" : ", vlan: " + fep.vlan()) + ", ip: \"" + fep.ip() + "\"}"));
        Map<Integer, List<Block>> tables = new TreeMap<>();
        demands.forEach((fep, demand) -> blocks(demand, names.size() == 1 ? "" : ", fep: " + names.get(fep))
                .forEach(block -> tables.computeIfAbsent(block.table, unused -> new ArrayList<>())
                        .add(block)));
        out.line("jobs:");
        tables.keySet().stream()
                .filter(table -> table != Demand.ABSOLUTE)
                .forEach(jobId ->
                        out.line("  - {name: job" + jobId + ", id: " + jobId + ", members: " + process(jobId) + "}"));
        out.line(
                "processes:  # One for each job, and one for the absolute addresses: the wire does not show who owns what.");
        tables.forEach((table, blocks) -> writeProcess(out, table, blocks));
        writeEvents(out);
    }

    private void writeProcess(Output out, int table, List<Block> blocks) {
        boolean absolute = table == Demand.ABSOLUTE;
        out.line("  - name: " + process(table) + "\n    endpoints:");
        for (Block block : blocks) {
            out.line("      - {" + (absolute ? "allow: any, anonymous: true" : "job: job" + table) + ", pid: "
                    + block.pids + ", index: " + block.indices
                    + (block.spaces.size() == Space.values().length
                            ? ""
                            : ", ops: "
                                    + block.spaces.stream()
                                            .sorted()
                                            .map(Space::label)
                                            .toList())
                    + (block.generation == 0 ? "" : ", generation: " + block.generation) + block.fep + ", queue: rx}");
        }
        Map<Long, Demand.Region> regions = new TreeMap<>();
        demands.values()
                .forEach(demand -> demand.regionsByTable
                        .getOrDefault(table, Map.of())
                        .forEach((key, region) -> regions.merge(key, region, Demand::widen)));
        out.text(regions.isEmpty() ? "" : "    regions:\n");
        regions.forEach((key, region) -> out.line("      - {key: 0x" + Long.toHexString(key) + ", length: "
                + Long.toUnsignedString(region.length()) + ", access: "
                + (region.read() && region.write() ? "[read, write]" : region.read() ? "read" : "write") + ", job: "
                + (absolute ? "any, anonymous: true" : "job" + table) + "}"));
    }

    private void writeEvents(Output out) {
        Map<Long, String> events = new TreeMap<>();
        demands.forEach((fep, demand) -> (demand.followsChanges() ? demand.changes : List.<Demand.Change>of())
                .forEach(change -> {
                    int table = Demand.table(change.label());
                    events.put(
                            change.frame(),
                            "process: " + process(table) + (table == Demand.ABSOLUTE ? "" : ", job: job" + table)
                                    + ", fep: " + names.get(fep) + ", pid: " + Demand.pidOnFep(change.label())
                                    + ", index: " + Demand.index(change.label()) + ", ops: "
                                    + Demand.space(change.label()).label() + ", generation: " + change.generation());
                }));
        out.text(events.isEmpty() ? "" : "events:\n");
        events.forEach(
                (frame, event) -> out.line("  - {before-frame: " + frame + ", set-generation: {" + event + "}}"));
    }

    /** Joins neighbouring indices, then the spaces that have the same, then neighbouring PIDonFEPs. */
    private static List<Block> blocks(Demand demand, String fep) {
        long[] labels = demand.labels.keySet().stream()
                .mapToLong(Long::longValue)
                .sorted()
                .toArray();
        Map<Block, Set<Space>> runs = new LinkedHashMap<>();
        int first = 0;
        for (int i = 0; i < labels.length; i++) {
            long label = labels[i];
            if (i + 1 == labels.length
                    || labels[i + 1] != label + 1
                    || Demand.index(label) == Range.MAX
                    || demand.generation(labels[i + 1]) != demand.generation(label)) {
                // An event changes all the spaces of an endpoint, so with events each space has its own.
                Set<Space> apart =
                        demand.changes.isEmpty() || !demand.followsChanges() ? Set.of() : Set.of(Demand.space(label));
                Block run = new Block(
                        Demand.table(label),
                        Range.of(Demand.pidOnFep(label)),
                        new Range(Demand.index(labels[first]), Demand.index(label)),
                        apart,
                        demand.generation(label),
                        fep);
                runs.computeIfAbsent(run, unused -> EnumSet.noneOf(Space.class)).add(Demand.space(label));
                first = i + 1;
            }
        }
        List<Block> blocks = new ArrayList<>();
        Map<Block, Integer> growing = new HashMap<>();
        runs.forEach((run, spaces) -> {
            Block shape = new Block(run.table, Range.ALL, run.indices, spaces, run.generation, fep);
            Integer at = growing.get(shape);
            if (at != null && blocks.get(at).pids.last() + 1 == run.pids.first()) {
                blocks.set(
                        at,
                        new Block(
                                run.table,
                                new Range(blocks.get(at).pids.first(), run.pids.last()),
                                run.indices,
                                spaces,
                                run.generation,
                                fep));
            } else {
                growing.put(shape, blocks.size());
                blocks.add(new Block(run.table, run.pids, run.indices, spaces, run.generation, fep));
            }
        });
        return blocks;
    }

    private static String process(int table) {
        return table == Demand.ABSOLUTE ? "services" : "ranks" + table;
    }

    private static Optional<Integer> commonest(List<Inference.Sighting> sightings, IntPredicate kind) {
        Map<Integer, Long> requests = new TreeMap<>();
        sightings.stream()
                .filter(sighting -> kind.test(sighting.marker()))
                .forEach(sighting -> requests.merge(
                        sighting.marker(), sighting.withCrc().requests + sighting.withoutCrc().requests, Long::sum));
        return requests.entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
    }
}
