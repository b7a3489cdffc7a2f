package org.uetmodel.emu.cli;

import org.uetmodel.emu.stat.CounterPublisher;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.uetmodel.emu.capture.CaptureSet;
import org.uetmodel.emu.config.Host;
import org.uetmodel.emu.io.BadInputException;
import org.uetmodel.emu.io.Json;
import org.uetmodel.emu.io.Outputs;
import org.uetmodel.emu.pipeline.Observer;
import org.uetmodel.emu.pipeline.Pipeline;
import org.uetmodel.emu.pipeline.Stage;
import org.uetmodel.emu.replay.Filter;
import org.uetmodel.emu.replay.Problems;
import org.uetmodel.emu.replay.Summary;
import org.uetmodel.emu.replay.VerdictWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "replay",
        description = "Steer a capture through a configured NIC, and say where each frame went and why.",
        footer = {
            "  uet replay -c nic.yaml traffic.pcapng",
            "  uet replay -c nic.yaml 1=left.pcap 2=right.pcap.gz --verdicts out.csv",
            "  uet replay -c nic.yaml traffic.pcap --verdicts - --only refuse --only job=train"
        })
final class ReplayCommand extends Subcommand {
    @Option(
            names = {"-c", "--config"},
            required = true,
            paramLabel = "FILE",
            description = "The NIC's configuration.")
    Path config;

    @Parameters(arity = "1..*", paramLabel = "CAPTURE", description = CaptureOptions.CAPTURES)
    List<String> captureArguments;

    @Option(names = "--json", description = "Print the summary as JSON.")
    boolean json;

    @Option(
            names = "--verdicts",
            paramLabel = "FILE",
            description = "Write a CSV row for each frame; - for standard output, with no summary.")
    @Nullable
    Path verdicts;

    @Option(
            names = "--only",
            paramLabel = "TERM",
            description = "Write only the frames with this verdict, reason, job=NAME or queue=NAME.")
    List<String> only = new ArrayList<>();

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "Default: the number of cores. Results are the same for any N.")
    int threads = Math.min(Runtime.getRuntime().availableProcessors(), Pipeline.MAX_THREADS);

    @Option(names = "--counters", paramLabel = "FILE", description = "x")
 @Nullable Path counters;
 @Mixin
    CaptureOptions capture;

    @Override
    int run(Terminal terminal) {
        if (threads < 1 || threads > Pipeline.MAX_THREADS) {
            throw new BadInputException("--threads is within 1-" + Pipeline.MAX_THREADS);
        }
        Host host = Host.load(config);
        CaptureSet captures = new CaptureSet(captureArguments);
        List<Path> inputs = new ArrayList<>(captures.paths());
        inputs.addAll(host.filesRead());
        Problems problems = new Problems();
        List<Observer> observers = new ArrayList<>(List.of(problems));
        try (Outputs outputs = new Outputs(terminal.out(), inputs)) {
            if (verdicts != null) {
                observers.add(new VerdictWriter(outputs.open(verdicts), new Filter(only), false));
            }
            CounterPublisher p = counters == null ? null : new CounterPublisher(counters, List.of(host));
 try (p; Stage stage = Stage.steering(host, observers)) {
                return capture.read(
                        captures,
                        terminal,
                        outputs.usesStandardOutput(),
                        source -> Pipeline.run(source, stage, threads),
                        () -> {
                            outputs.finish();
                            Summary summary = new Summary(List.of(host), problems, capture.notes());
                            if (json && !outputs.usesStandardOutput()) {
                                Json.write(terminal.out(), summary.toJson());
                            } else if (!outputs.usesStandardOutput()) {
                                summary.writeText(terminal.out());
                            }
                            return Main.DONE;
                        });
            }
        }
    }
}
