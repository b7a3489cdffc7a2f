package org.uetmodel.emu.journal;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.steering.Decisions;
import org.uetmodel.core.steering.FrameBatch;
import org.uetmodel.emu.config.Host;
import org.uetmodel.emu.io.BadInputException;
import org.uetmodel.emu.io.Text;
import org.uetmodel.emu.pipeline.Observer;
import org.uetmodel.emu.pipeline.Stage;
import org.uetmodel.emu.pipeline.TransportStage;
import org.uetmodel.security.CounterLease;

/** Runs the frames and events that a journal holds through a configuration again. */
public final class JournalReplay {
    private final Path directory;
    private final Host host;
    private final List<Observer> observers;
    private final Decisions decisions = new Decisions(new FrameBatch(1));
    private @Nullable Stage stage;
    private int runsToSkip;
    private long frames;

    private JournalReplay(Path directory, Host host, List<Observer> observers, int runsToSkip) {
        this.directory = directory;
        this.host = host;
        this.observers = observers;
        this.runsToSkip = runsToSkip;
    }

    /** @param run counts from 1; 0 is the last */
    public static void run(Path directory, int run, Host host, List<Observer> observers) {
        int[] runs = {0};
        JournalStore.read(directory, entry -> runs[0] += entry.kind() == Entry.Kind.START ? 1 : 0, () -> false);
        JournalReplay replay = new JournalReplay(directory, host, observers, (run == 0 ? runs[0] : run) - 1);
        JournalStore.read(directory, replay::accept, () -> false);
        if (replay.frames == 0) {
            throw new BadInputException(directory + ": that run has no frames; --journal-frames records them");
        }
    }

    private void accept(Entry entry) {
        if (entry.kind() == Entry.Kind.START) {
            boolean transport = Boolean.parseBoolean(entry.text("transport"));
            stage = runsToSkip-- != 0
                    ? null
                    : transport
                            ? TransportStage.following(
                                    host,
                                    observers,
                                    true,
                                    CounterLease.forTestKeys(),
                                    (port, frame, length, nanos) -> {})
                            : Stage.steering(host, observers);
        } else if (stage != null && entry.kind() == Entry.Kind.LOST) {
            throw new BadInputException(directory + ": the journal lost " + Text.count(entry.number(), "record")
                    + " here, so later verdicts could differ");
        } else if (stage != null && entry.kind() == Entry.Kind.EVENT) {
            host.apply(entry.text("yaml"));
            stage.tablesChanged();
        } else if (stage != null && entry.kind() == Entry.Kind.FRAME) {
            frames++;
            decisions
                    .batch()
                    .reset(entry.bytes().array(), entry.number())
                    .add(
                            entry.bytes().arrayOffset(),
                            entry.bytes().remaining(),
                            entry.wireLength(),
                            entry.arrival(),
                            entry.nanos());
            stage.process(decisions);
        }
    }
}
