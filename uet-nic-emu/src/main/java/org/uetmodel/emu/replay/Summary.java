package org.uetmodel.emu.replay;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.counters.PortCounter;
import org.uetmodel.core.counters.Traffic;
import org.uetmodel.core.steering.PortStatistics;
import org.uetmodel.core.steering.Reason;
import org.uetmodel.core.steering.Verdict;
import org.uetmodel.core.tables.JobEntry;
import org.uetmodel.core.tables.QueueRing;
import org.uetmodel.emu.capture.CaptureNotes;
import org.uetmodel.emu.config.Host;
import org.uetmodel.emu.io.Json;
import org.uetmodel.emu.io.Output;
import org.uetmodel.emu.io.Table;
import org.uetmodel.emu.io.Text;

/** The totals of a replay, for people and as JSON. */
public final class Summary {
    private static final int MAX_TEXT_ROWS = 20;

    /** The totals of a job or a queue. One that ended and came back under its name counts as one. */
    public static final class Row {
        public final String name;
        public final String device;
        public int jobId;
        public long packets;
        public long bytes;
        /** For a job, those rejected; for a queue, those discarded. */
        public long lost;

        Row(String device, String name) {
            this.device = device;
            this.name = name;
        }
    }

    private final List<Host> hosts;
    private final Problems problems;
    private final CaptureNotes capture;

    public Summary(List<Host> hosts, Problems problems, CaptureNotes capture) {
        this.hosts = hosts;
        this.problems = problems;
        this.capture = capture;
    }

    public long count(Reason reason) {
        long count = 0;
        for (Host host : hosts) {
            count += host.device().statistics().count(reason);
        }
        return count;
    }

    public long count(Verdict verdict) {
        long count = 0;
        for (Reason reason : Reason.values()) {
            count += reason.verdict() == verdict ? count(reason) : 0;
        }
        return count;
    }

    public long frames() {
        long frames = 0;
        for (Verdict verdict : Verdict.values()) {
            frames += count(verdict);
        }
        return frames;
    }

    public Problems problems() {
        return problems;
    }

    public void writeText(Output out) {
        StringJoiner verdicts = new StringJoiner(", ", ": ", "").setEmptyValue("");
        for (Verdict verdict : Verdict.values()) {
            if (count(verdict) > 0) {
                verdicts.add(Text.count(count(verdict)) + " " + verdict.label());
            }
        }
        out.line(Text.count(frames(), "frame") + verdicts);

        Table reasons = new Table("Not delivered", "Verdict", "Frames", "First", "Involved");
        Table unjudged = new Table("Not judged, for lack of a key", "Frames", "First");
        for (Reason reason : reasonsWorstFirst()) {
            Problems.Problem problem = problems.of(reason);
            String first = Long.toString(problem.firstFrame());
            if (reason == Reason.UNKNOWN_SDI) {
                unjudged.add(String.join("; ", problem.ids()) + " (" + reason.label() + ")", count(reason), first);
            } else {
                reasons.add(
                        reason.label(),
                        reason.verdict().label(),
                        count(reason),
                        first,
                        String.join("; ", problem.ids()));
            }
        }
        reasons.write(out);
        unjudged.write(out);
        for (String note : notes()) {
            out.line("\n" + note);
        }
        writeRows(out, jobs(), true);
        writeRows(out, queues(), false);
    }

    public Map<String, Object> toJson() {
        Map<String, Object> verdicts = new LinkedHashMap<>();
        for (Verdict verdict : Verdict.values()) {
            verdicts.put(verdict.label(), count(verdict));
        }
        Map<String, Object> reasons = new LinkedHashMap<>();
        for (Reason reason : Reason.values()) {
            if (count(reason) > 0) {
                reasons.put(reason.label(), count(reason));
            }
        }
        return Json.object(
                "frames",
                frames(),
                "verdicts",
                verdicts,
                "reasons",
                reasons,
                "problems",
                reasonsWorstFirst().stream()
                        .map(reason -> Json.object(
                                "reason",
                                reason.label(),
                                "verdict",
                                reason.verdict().label(),
                                "meaning",
                                reason.meaning(),
                                "frames",
                                count(reason),
                                "first_frame",
                                problems.of(reason).firstFrame(),
                                "involved",
                                problems.of(reason).ids()))
                        .toList(),
                "crc_unverified",
                crcUnverified(),
                "other_link_types",
                capture.foreignFrames(),
                "notes",
                notes(),
                "jobs",
                jobs().stream()
                        .map(row -> Json.object(
                                "name",
                                row.name,
                                "device",
                                device(row),
                                "id",
                                row.jobId,
                                "packets",
                                row.packets,
                                "bytes",
                                row.bytes,
                                "rejected",
                                row.lost))
                        .toList(),
                "queues",
                queues().stream()
                        .map(row -> Json.object(
                                "name",
                                row.name,
                                "device",
                                device(row),
                                "packets",
                                row.packets,
                                "bytes",
                                row.bytes,
                                "discarded",
                                row.lost))
                        .toList());
    }

    /** Refusals and drops, then the rest; within each, the commonest first. */
    public List<Reason> reasonsWorstFirst() {
        List<Reason> found = new ArrayList<>();
        for (Reason reason : Reason.values()) {
            if (reason != Reason.OK && count(reason) > 0) {
                found.add(reason);
            }
        }
        found.sort((a, b) -> isFailure(a) != isFailure(b)
                ? Boolean.compare(isFailure(b), isFailure(a))
                : Long.compare(count(b), count(a)));
        return found;
    }

    public static boolean isFailure(Reason reason) {
        return reason.verdict() == Verdict.REFUSE || reason.verdict() == Verdict.DROP;
    }

    public List<String> notes() {
        List<String> notes = problems.hints().texts(this::count);
        for (Map.Entry<String, Long> type : capture.foreignFrames().entrySet()) {
            notes.add("Ignored " + Text.count(type.getValue(), "frame") + " of link type " + type.getKey() + ".");
        }
        if (crcUnverified() > 0) {
            notes.add("The capture lacks the CRC of " + Text.count(crcUnverified(), "frame")
                    + ", which went unverified.");
        }
        long pending = 0;
        for (Host host : hosts) {
            pending += host.pendingEvents();
        }
        if (pending > 0) {
            notes.add("The capture ended before " + Text.count(pending, "event") + ".");
        }
        return notes;
    }

    private long crcUnverified() {
        long count = 0;
        for (Host host : hosts) {
            for (PortStatistics port : host.device().statistics().ports()) {
                count += port.counters().get(PortCounter.RX_CRC_UNVERIFIED);
            }
        }
        return count;
    }

    public List<Row> jobs() {
        List<Row> all = new ArrayList<>();
        for (Host host : hosts) {
            Map<String, Row> rows = new LinkedHashMap<>();
            for (JobEntry job : host.allJobs()) {
                Row row = add(rows, host, job.name(), job);
                row.jobId = job.jobId();
                row.lost += job.rejected();
            }
            all.addAll(rows.values());
        }
        return all;
    }

    private List<Row> queues() {
        List<Row> all = new ArrayList<>();
        for (Host host : hosts) {
            Map<String, Row> rows = new LinkedHashMap<>();
            for (QueueRing queue : host.allQueues()) {
                add(rows, host, queue.name(), queue).lost += queue.discarded();
            }
            all.addAll(rows.values());
        }
        return all;
    }

    private static Row add(Map<String, Row> rows, Host host, String name, Traffic traffic) {
        Row row = rows.computeIfAbsent(name, unused -> new Row(host.name(), name));
        row.packets += traffic.packets();
        row.bytes += traffic.bytes();
        return row;
    }

    private @Nullable String device(Row row) {
        return hosts.size() > 1 ? row.device : null;
    }

    private void writeRows(Output out, List<Row> rows, boolean ofJobs) {
        if (rows.size() > MAX_TEXT_ROWS) {
            rows.sort((a, b) -> a.lost != b.lost ? Long.compare(b.lost, a.lost) : Long.compare(b.packets, a.packets));
        }
        Table table = ofJobs
                ? new Table("Job", "JobID", "Delivered", "Bytes", "Rejected")
                : new Table("Queue", "Delivered", "Bytes");
        for (Row row : rows.subList(0, Math.min(rows.size(), MAX_TEXT_ROWS))) {
            String name = hosts.size() > 1 ? row.device + ": " + row.name : row.name;
            table.add(
                    ofJobs
                            ? new Object[] {name, row.jobId, row.packets, row.bytes, row.lost}
                            : new Object[] {name, row.packets, row.bytes});
        }
        table.write(out);
        if (rows.size() > MAX_TEXT_ROWS) {
            out.line("and " + Text.count(rows.size() - MAX_TEXT_ROWS) + " more, which --json lists");
        }
    }
}
