package org.uetmodel.emu.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.uetmodel.core.steering.Reason;
import org.uetmodel.core.steering.Verdict;
import org.uetmodel.emu.inspect.Explanation;
import org.uetmodel.emu.io.Output;
import org.uetmodel.emu.io.Text;
import org.uetmodel.emu.pipeline.Observer;
import org.uetmodel.emu.replay.Problems;
import org.uetmodel.emu.replay.Summary;

/** Writes the page. It has no script and fetches nothing, and its own policy forbids both. */
public final class Report {
    private static final int JOBS_SHOWN_OPEN = 6;
    private static final int JOBS_LISTED_FIRST = 20;

    private final Output out;
    private final String title;
    private final Tallies tallies;

    public Report(Output out, String title, boolean withDevice) {
        this.out = out;
        this.title = title;
        tallies = new Tallies(withDevice);
    }

    public Observer observer() {
        return tallies;
    }

    public void write(Summary summary) {
        out.line(
                "<!doctype html><html lang='en'><meta charset='utf-8'><meta name='viewport' content='width=device-width'>"
                        + "<meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\"><link rel='icon' href='data:,'>");
        out.line(tag("title", "uet: " + title) + "<style>" + styles() + "</style>" + tag("h1", title)
                + "<p class='totals'>" + tag("b", Text.count(summary.frames(), "frame")));
        for (Verdict verdict : Verdict.values()) {
            out.text(
                    summary.count(verdict) == 0
                            ? ""
                            : "<span><i class='" + verdict.label() + "'></i>" + Text.count(summary.count(verdict)) + " "
                                    + verdict.label() + "</span>");
        }
        summary.notes().forEach(note -> out.line("<p class='note'>" + Text.html(note)));
        long flows =
                tallies.flows.values().stream().filter(flow -> flow.packets > 0).count();
        out.line(tag(
                        "h2",
                        "Job, endpoint and queue"
                                + (flows > FlowDiagram.MAX_FLOWS
                                        ? ": the busiest " + FlowDiagram.MAX_FLOWS + " of " + Text.count(flows)
                                        : flows == 0 ? ": nothing was delivered" : ""))
                + FlowDiagram.toSvg(tallies.flows.values()));
        out.line(tag("h2", "Verdicts over time") + tallies.timeline.toSvg());
        out.line(tag("h2", summary.reasonsWorstFirst().isEmpty() ? "Every frame was delivered" : "Not delivered"));
        summary.reasonsWorstFirst().forEach(reason -> writeReason(summary, reason));
        writeJobs(summary.jobs());
        out.line("</html>");
    }

    private void writeReason(Summary summary, Reason reason) {
        out.line("<details><summary><i class='" + reason.verdict().label() + "'></i>" + tag("b", reason.label())
                + tag("em", Text.count(summary.count(reason), "frame")) + Text.html(reason.meaning()) + "</summary>");
        Problems.Problem problem = summary.problems().of(reason);
        out.line(tag("p", "First in frame " + problem.firstFrame() + ". " + String.join("; ", problem.ids())));
        for (Explanation explanation : tallies.explanations.getOrDefault(reason, List.of())) {
            out.line(tag("pre", Output.collect(explanation::writeText)));
        }
        out.line("</details>");
    }

    private void writeJobs(List<Summary.Row> jobs) {
        jobs.sort(Comparator.<Summary.Row>comparingLong(job -> -job.lost).thenComparingLong(job -> -job.packets));
        Map<String, List<FlowDiagram.Flow>> flowsByJob = tallies.flows.values().stream()
                .filter(flow -> flow.packets > 0)
                .collect(Collectors.groupingBy(flow -> flow.stops.get(0)));
        out.line(tag("h2", Text.count(jobs.size(), "job") + ", those with most rejected first"));
        for (int i = 0; i < jobs.size(); i++) {
            Summary.Row job = jobs.get(i);
            String name = tallies.qualified(job.device, job.name);
            out.text(
                    i == JOBS_LISTED_FIRST
                            ? "<details><summary>The other " + Text.count(jobs.size() - i, "job") + "</summary>"
                            : "");
            out.text("<details" + (jobs.size() <= JOBS_SHOWN_OPEN ? " open" : "") + "><summary>" + tag("b", name)
                    + tag("em", "JobID " + job.jobId) + Text.count(job.packets) + " delivered, "
                    + Text.count(job.bytes, "byte") + ", " + Text.count(job.lost)
                    + " rejected</summary><table><tr><th>Endpoint or reason<th>Queue or verdict<th>Packets");
            flowsByJob
                    .getOrDefault(name, List.of())
                    .forEach(flow -> writeRow(flow.stops.get(1), flow.stops.get(2), flow.packets));
            long[] reasons = tallies.reasonsByJob.get(name);
            for (Reason reason : Reason.values()) {
                if (reasons != null && reason != Reason.OK && reasons[reason.ordinal()] > 0) {
                    writeRow(reason.label(), reason.verdict().label(), reasons[reason.ordinal()]);
                }
            }
            out.line("</table></details>");
        }
        out.text(jobs.size() > JOBS_LISTED_FIRST ? "</details>" : "");
    }

    private void writeRow(String what, String where, long packets) {
        out.text("<tr>" + tag("td", what) + tag("td", where) + tag("td", Text.count(packets)));
    }

    private static String tag(String name, String text) {
        return "<" + name + ">" + Text.html(text) + "</" + name + ">";
    }

    private static String styles() {
        try (InputStream css = requireNonNull(Report.class.getResourceAsStream("report.css"))) {
            return new String(css.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
