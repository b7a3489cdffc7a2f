package org.uetmodel.emu.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.uetmodel.core.steering.FrameBatch;
import org.uetmodel.emu.capture.PcapngWriter;
import org.uetmodel.emu.io.Output;
import org.uetmodel.emu.io.Outputs;
import org.uetmodel.emu.io.Text;
import org.uetmodel.emu.pipeline.Observer;

/** The outputs that are captures themselves. */
public final class CaptureWriters {
    public enum SplitBy {
        JOB,
        QUEUE
    }

    private CaptureWriters() {}

    /** Writes every frame as it is. */
    public static Observer copying(PcapngWriter capture) {
        return (host, decisions, from, to) -> {
            for (int frame = from; frame < to; frame++) {
                capture.write(decisions.batch(), frame);
            }
        };
    }

    /** Writes each selected frame with its outcome as a packet comment. */
    public static Observer annotating(Output out, Filter filter, boolean withDevice) {
        PcapngWriter capture = new PcapngWriter(out);
        return new PerOutcome<byte[]>() {
            @Override
            protected byte[] prepare(Outcome outcome) {
                return (filter.matches(outcome)
                                ? outcome
                                        + (withDevice && !outcome.device().isEmpty()
                                                ? " device=" + outcome.device()
                                                : "")
                                : "")
                        .getBytes(UTF_8);
            }

            @Override
            protected void accept(byte[] comment, FrameBatch batch, int frame) {
                if (comment.length > 0) {
                    capture.write(batch, frame, comment);
                }
            }
        };
    }

    /** Writes a capture for each job or queue, and one for the selected frames that have none. */
    public static Observer splitting(Outputs outputs, Path directory, SplitBy by, Filter filter, boolean withDevice) {
        Map<String, PcapngWriter> captures = new HashMap<>();
        outputs.directory(directory);
        return new PerOutcome<Optional<PcapngWriter>>() {
            @Override
            protected Optional<PcapngWriter> prepare(Outcome outcome) {
                String owner = by == SplitBy.JOB ? outcome.job() : outcome.queue();
                // A safe name has no comma, so no job or queue can take this one.
                String name = owner.isEmpty()
                        ? "none,unmatched"
                        : Text.fileName(withDevice ? outcome.device() + "/" + owner : owner);
                return Optional.of(name)
                        .filter(unused -> filter.matches(outcome))
                        .map(file -> captures.computeIfAbsent(
                                file,
                                unused -> new PcapngWriter(outputs.open(
                                        directory.resolve(file + ".pcapng"), bufferLength(captures.size())))));
            }

            @Override
            protected void accept(Optional<PcapngWriter> capture, FrameBatch batch, int frame) {
                if (capture.isPresent()) {
                    capture.get().write(batch, frame);
                }
            }
        };
    }

    /** Each flush opens the file again, so buffers are as large as the number of files allows. */
    private static int bufferLength(int filesSoFar) {
        return filesSoFar < 128 ? 1 << 17 : filesSoFar < 4096 ? 1 << 14 : 1 << 13;
    }
}
