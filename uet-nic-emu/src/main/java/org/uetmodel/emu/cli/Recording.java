package org.uetmodel.emu.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.uetmodel.emu.capture.CaptureNotes;
import org.uetmodel.emu.io.BadInputException;
import org.uetmodel.emu.io.Outputs;
import org.uetmodel.emu.io.Text;
import org.uetmodel.emu.journal.Journal;
import org.uetmodel.emu.pipeline.Fleet;
import org.uetmodel.emu.pipeline.Observer;
import org.uetmodel.emu.replay.Filter;
import org.uetmodel.emu.replay.Problems;
import org.uetmodel.emu.replay.Summary;
import org.uetmodel.emu.replay.VerdictWriter;
import org.uetmodel.emu.stat.CounterName;
import org.uetmodel.emu.stat.CounterPublisher;
import picocli.CommandLine.Option;

/** The options by which a running NIC leaves a record, and what they open. */
final class Recording implements AutoCloseable {
    @Option(
            names = "--verdicts",
            paramLabel = "FILE",
            description = "Write a CSV row for each frame; - for standard output, with no summary.")
    @Nullable
    Path verdicts;

    @Option(
            names = "--counters",
            paramLabel = "FILE",
            description = "Keep the counters in this mapped file, for uet stat.")
    @Nullable
    Path countersFile;

    @Option(
            names = "--journal",
            paramLabel = "DIR",
            description = "Record each control call, and each refused or dropped frame, for uet journal.")
    @Nullable
    Path journalDirectory;

    @Option(
            names = "--journal-frames",
            description = "Record all input in the journal too, so that the run can be replayed.")
    boolean journalFrames;

    private final Problems problems = new Problems();
    private @Nullable Journal journal;
    private @Nullable CounterPublisher counters;

    /** Loads the NICs, with the journal already listening. */
    Fleet load(Path config, String command, boolean transport, boolean live) {
        if (journalDirectory == null) {
            if (journalFrames) {
                throw new BadInputException("--journal-frames needs --journal");
            }
            return new Fleet(config);
        }
        journal = new Journal(journalDirectory, command, transport, journalFrames, !live);
        return new Fleet(config, journal::listenerFor);
    }

    /** Returns a list that the caller may add to. */
    List<Observer> observers(Fleet fleet, Outputs outputs, Filter only) {
        List<Observer> observers = new ArrayList<>(List.of(problems));
        if (verdicts != null) {
            observers.add(new VerdictWriter(outputs.open(verdicts), only, fleet.isFromDirectory()));
        }
        if (countersFile != null) {
            outputs.claim(countersFile);
            counters = new CounterPublisher(countersFile, fleet.hosts());
            observers.add(counters);
        }
        if (journal != null) {
            observers.add(journal.observer());
        }
        if (journal != null && counters != null) {
            counters.add(new CounterName(fleet.hosts().get(0).name(), "journal", "writer", "lost"), journal::lost);
        }
        return observers;
    }

    @Nullable
    Journal journal() {
        return journal;
    }

    Summary summary(Fleet fleet, CaptureNotes notes) {
        return new Summary(fleet.hosts(), problems, notes);
    }

    /** Puts the files in place, and prints the summary unless something else has standard output. */
    void finish(Summary summary, Outputs outputs, Terminal terminal, boolean json) {
        outputs.finish();
        if (journal != null && journal.lost() > 0) {
            terminal.errors()
                    .println("uet: the journal could not keep up, and lacks " + Text.count(journal.lost(), "record"));
        }
        if (!outputs.usesStandardOutput()) {
            terminal.print(json, summary::toJson, summary::writeText);
        }
    }

    @Override
    public void close() {
        try {
            if (journal != null) {
                journal.close();
            }
        } finally {
            if (counters != null) {
                counters.close();
            }
        }
    }
}
