package org.uetmodel.emu.cli;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.uetmodel.emu.io.BadInputException;
import org.uetmodel.emu.io.Json;
import org.uetmodel.emu.io.Output;
import org.uetmodel.emu.io.Outputs;
import org.uetmodel.emu.stat.CounterFile;
import org.uetmodel.emu.stat.CounterFormats;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "stat",
        description = "Print the counters that replay or serve keeps in a file. Reading changes nothing.",
        footer = {"  uet stat counters --watch", "  uet stat counters --prometheus", "  uet stat counters --tree sysfs"
        })
final class StatCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "The file that was given to --counters.")
    Path file;

    @Option(names = "--watch", description = "Print again at each interval, with rates.")
    boolean watch;

    @Option(names = "--interval", paramLabel = "SECONDS", description = "For --watch. Default: 1.")
    double interval = 1;

    @Option(names = "--count", paramLabel = "N", description = "For --watch: stop after N readings.")
    long count = Long.MAX_VALUE;

    @Option(names = "--all", description = "Include the counters that are zero in the table.")
    boolean all;

    @Option(names = "--json", description = "Print JSON; with --watch, a line for each reading.")
    boolean json;

    @Option(names = "--prometheus", description = "Print Prometheus text.")
    boolean prometheus;

    @Option(
            names = "--tree",
            paramLabel = "DIR",
            description = "Write a file for each counter, in the layout of /sys/class/infiniband; - lists them.")
    @Nullable
    Path tree;

    @Override
    int run(Terminal terminal) {
        if (!(interval >= 0.01)) {
            throw new BadInputException("--interval is at least 0.01 seconds");
        }
        CounterFormats earlier = null;
        long earlierNanos = 0;
        for (long reading = 0; reading < (watch ? count : 1); reading++) {
            LockSupport.parkNanos(reading == 0 ? 0 : (long) (interval * 1e9));
            long nanos = System.nanoTime();
            CounterFormats counters = new CounterFormats(CounterFile.read(file));
            print(terminal.out(), counters, earlier, (nanos - earlierNanos) / 1e9);
            terminal.out().flush();
            earlier = counters;
            earlierNanos = nanos;
        }
        return Main.DONE;
    }

    private void print(Output out, CounterFormats counters, @Nullable CounterFormats earlier, double seconds) {
        if (tree != null) {
            writeTree(out, tree, counters.toTree());
        } else if (prometheus) {
            counters.writePrometheus(out);
        } else if (json && watch) {
            Json.writeLine(out, counters.toJson(earlier, seconds));
        } else if (json) {
            Json.write(out, counters.toJson(null, seconds));
        } else {
            counters.writeTable(out, all, earlier, seconds);
        }
    }

    private void writeTree(Output out, Path root, Map<Path, Long> files) {
        if (root.equals(Outputs.STANDARD_STREAM)) {
            files.forEach((path, value) -> out.line(path + ":" + value));
            return;
        }
        try (Outputs outputs = new Outputs(out, List.of(file))) {
            files.forEach((path, value) -> {
                outputs.directory(requireNonNull(root.resolve(path).getParent()));
                outputs.open(root.resolve(path), 32).decimal(value).write('\n');
            });
            outputs.finish();
        }
    }
}
