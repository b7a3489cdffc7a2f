package org.uetmodel.emu.inspect;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import org.uetmodel.core.steering.Decisions;
import org.uetmodel.core.steering.Reason;
import org.uetmodel.emu.config.Host;
import org.uetmodel.emu.io.Json;
import org.uetmodel.emu.io.Output;
import org.uetmodel.emu.io.Table;
import org.uetmodel.emu.replay.Outcome;

/** The checks that one frame met, in order: what each read, the entry that it matched, and for the last the nearest miss. */
public record Explanation(long frame, Outcome outcome, List<Step> steps, List<String> nearestMisses) {
    /** @param place the line of the configuration that made the matched entry, or nothing */
    public record Step(String check, boolean passed, String detail, String place) {}

    /** Call it while the tables are still those that decided the frame. */
    public static Explanation of(Host host, Decisions decisions, int frame) {
        return new Explainer(host, decisions, frame).explain();
    }

    public void writeText(Output out) {
        out.line("Frame " + frame + ": " + outcome
                + (outcome.reason() == Reason.OK ? "" : " (" + outcome.reason().meaning() + ")"));
        Table table = new Table("", "Check", "Found", "Configured at");
        steps.forEach(step -> table.add(step.passed ? "pass" : "STOP", step.check, step.detail, step.place));
        table.write(out);
        out.text(nearestMisses.stream()
                .map(miss -> "Nearest miss: " + miss + "\n")
                .collect(joining("", nearestMisses.isEmpty() ? "" : "\n", "")));
    }

    public Map<String, Object> toJson() {
        return Json.object(
                "frame",
                frame,
                "device",
                outcome.device(),
                "verdict",
                outcome.reason().verdict().label(),
                "reason",
                outcome.reason().label(),
                "rc",
                outcome.returnCode(),
                "job",
                outcome.job(),
                "queue",
                outcome.queue(),
                "steps",
                steps.stream()
                        .map(step -> Json.object(
                                "check",
                                step.check,
                                "passed",
                                step.passed,
                                "found",
                                step.detail,
                                "configured_at",
                                step.place.isEmpty() ? null : step.place))
                        .toList(),
                "nearest_misses",
                nearestMisses);
    }
}
