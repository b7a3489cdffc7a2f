package org.uetmodel.emu.cli;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.steering.Reason;
import org.uetmodel.emu.config.Host;
import org.uetmodel.emu.io.Json;
import org.uetmodel.emu.io.Output;
import org.uetmodel.emu.io.Text;
import org.uetmodel.emu.journal.Entry;
import org.uetmodel.emu.journal.JournalReplay;
import org.uetmodel.emu.journal.JournalStore;
import org.uetmodel.emu.replay.Filter;
import org.uetmodel.emu.replay.Outcome;
import org.uetmodel.emu.replay.VerdictWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "journal",
        description = "Print what a run recorded with --journal, or replay it.",
        footer = {
            "  uet journal journal --kind control",
            "  uet journal journal --only drop --since 2027-01-04T22:00:00Z --follow",
            "  uet journal journal --replay nic.yaml"
        })
final class JournalCommand extends Subcommand {
    @Parameters(paramLabel = "DIR", description = "The one that was given to --journal.")
    Path directory;

    @Option(
            names = "--kind",
            split = ",",
            paramLabel = "KIND",
            description = "start, control, verdict, event or frame. Default: all but frame. Losses always show.")
    List<Entry.Kind> kinds = new ArrayList<>();

    @Option(names = "--only", paramLabel = "TERM", description = "Only frames with this verdict, reason or job=NAME.")
    List<String> only = new ArrayList<>();

    @Option(names = "--caller", paramLabel = "NAME", description = "Only the control calls of this process.")
    @Nullable
    String caller;

    @Option(names = "--since", paramLabel = "TIME", description = "Such as 2027-01-04T22:00:00Z.")
    Instant since = Instant.MIN;

    @Option(names = "--until", paramLabel = "TIME", description = "Likewise.")
    Instant until = Instant.MAX;

    @Option(names = "--follow", description = "Wait for more, until Ctrl-C.")
    boolean follow;

    @Option(names = "--json", description = "Print a JSON object for each record, one to a line.")
    boolean json;

    @Option(
            names = "--replay",
            paramLabel = "CONFIG",
            description = "Run the recorded frames and events again, and print their verdicts as CSV.")
    @Nullable
    Path replay;

    @Option(
            names = "--run",
            paramLabel = "N",
            description = "Which of the journal's runs to replay. Default: the last.")
    int run;

    @Override
    int run(Terminal terminal) {
        Output out = terminal.out();
        Filter filter = new Filter(only);
        if (replay != null) {
            JournalReplay.run(directory, run, Host.load(replay), List.of(new VerdictWriter(out, filter, false)));
            return Main.DONE;
        }
        JournalStore.read(
                directory,
                entry -> {
                    if (entry.kind() == Entry.Kind.LOST || selects(entry, filter)) {
                        print(out, entry.toJson());
                    }
                },
                () -> {
                    out.flush();
                    return follow;
                });
        return Main.DONE;
    }

    private boolean selects(Entry entry, Filter filter) {
        Instant time = Instant.EPOCH.plusNanos(entry.nanos());
        boolean kind = kinds.isEmpty() ? entry.kind() != Entry.Kind.FRAME : kinds.contains(entry.kind());
        return kind
                && !time.isBefore(since)
                && !time.isAfter(until)
                && (caller == null || caller.equals(entry.text("caller")))
                && (only.isEmpty()
                        || (entry.kind() == Entry.Kind.VERDICT
                                && filter.matches(new Outcome(
                                        "",
                                        Reason.valueOf(entry.text("reason").toUpperCase(Locale.ROOT)),
                                        entry.text("job"),
                                        ""))));
    }

    private void print(Output out, Map<String, Object> record) {
        if (json) {
            Json.writeLine(out, record);
            return;
        }
        out.text(record.remove("time") + " " + record.remove("kind"));
        record.forEach((name, value) -> out.text(" " + name + "=" + Text.word(value.toString())));
        out.write('\n');
    }
}
