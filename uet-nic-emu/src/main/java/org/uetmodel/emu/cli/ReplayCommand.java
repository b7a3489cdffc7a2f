package org.uetmodel.emu.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;
import org.uetmodel.emu.capture.CaptureSet;
import org.uetmodel.emu.capture.FrameSource;
import org.uetmodel.emu.capture.PcapngWriter;
import org.uetmodel.emu.io.BadInputException;
import org.uetmodel.emu.io.Outputs;
import org.uetmodel.emu.pipeline.Fleet;
import org.uetmodel.emu.pipeline.Observer;
import org.uetmodel.emu.pipeline.Pipeline;
import org.uetmodel.emu.pipeline.TransportStage;
import org.uetmodel.emu.replay.CaptureWriters;
import org.uetmodel.emu.replay.Filter;
import org.uetmodel.emu.replay.Summary;
import org.uetmodel.emu.replay.Tripwire;
import org.uetmodel.emu.report.Report;
import org.uetmodel.security.CounterLease;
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
            "  uet replay -c nic.yaml traffic.pcap --verdicts - --only refuse --only job=train",
            "  uet replay -c hosts/ mirror.pcap --decap --report out.html --fail-on drop"
        })
final class ReplayCommand extends Subcommand {
    @Option(
            names = {"-c", "--config"},
            required = true,
            paramLabel = "FILE",
            description = CONFIG_OR_DIRECTORY)
    Path config;

    @Parameters(arity = "1..*", paramLabel = "CAPTURE", description = CaptureOptions.CAPTURES)
    List<String> captureArguments;

    @Option(names = "--json", description = "Print the summary as JSON.")
    boolean json;

    @Mixin
    Recording recording;

    @Option(names = "--report", paramLabel = "FILE", description = "Write one HTML page that works offline.")
    @Nullable
    Path reportFile;

    @Option(
            names = "--annotate",
            paramLabel = "FILE",
            description = "Write pcapng with each frame's verdict as its comment.")
    @Nullable
    Path annotate;

    @Option(names = "--split", paramLabel = "DIR", description = "Write a capture for each job or queue.")
    @Nullable
    Path split;

    @Option(names = "--split-by", paramLabel = "job|queue", description = "Default: job.")
    CaptureWriters.SplitBy splitBy = CaptureWriters.SplitBy.JOB;

    @Option(
            names = "--only",
            paramLabel = "TERM",
            description =
                    "Write only frames with this verdict, reason, job=NAME or queue=NAME. Terms of different kinds must all hold.")
    List<String> only = new ArrayList<>();

    @Option(
            names = "--fail-on",
            paramLabel = "TERM",
            description = "Exit with 1 if any frame has this verdict, reason, job=NAME or queue=NAME.")
    List<String> failOn = new ArrayList<>();

    @Option(names = "--transport", description = "Run PDS and SES too, on the capture's clock.")
    boolean transport;

    @Option(
            names = "--responses",
            paramLabel = "FILE",
            description = "Write the transport's replies as pcapng. Implies --transport.")
    @Nullable
    Path responses;

    @Option(
            names = "--no-buffers",
            description = "With the transport: post no receive buffer, where by default there always is one.")
    boolean noBuffers;

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "Default: the number of cores. Results are the same for any N.")
    int threads = Pipeline.defaultThreads();

    @Mixin
    CaptureOptions capture;

    @Override
    int run(Terminal terminal) {
        if (threads < 1 || threads > Pipeline.MAX_THREADS) {
            throw new BadInputException("--threads is within 1-" + Pipeline.MAX_THREADS);
        }
        transport |= responses != null || noBuffers;
        CaptureSet captures = new CaptureSet(captureArguments);
        try (Recording opened = recording) {
            Fleet fleet = opened.load(config, "replay", transport, false);
            try (Outputs outputs = new Outputs(terminal.out(), fleet.filesReadAnd(captures.paths()))) {
                return replay(fleet, captures, outputs, terminal);
            }
        }
    }

    private int replay(Fleet fleet, CaptureSet captures, Outputs outputs, Terminal terminal) {
        Filter filter = filter(only, fleet);
        List<Observer> observers = recording.observers(fleet, outputs, filter);
        if (annotate != null) {
            observers.add(CaptureWriters.annotating(outputs.open(annotate), filter, fleet.isFromDirectory()));
        }
        if (split != null) {
            observers.add(CaptureWriters.splitting(outputs, split, splitBy, filter, fleet.isFromDirectory()));
        }
        Tripwire tripwire = failOn.isEmpty()
                ? null
                : new Tripwire(failOn.stream()
                        .map(term -> filter(List.of(term), fleet))
                        .toList());
        Report report = reportFile == null
                ? null
                : new Report(outputs.open(reportFile), String.join(" ", captureArguments), fleet.isFromDirectory());
        if (tripwire != null) {
            observers.add(tripwire);
        }
        if (report != null) {
            observers.add(report.observer());
        }
        PcapngWriter replies = responses == null ? null : new PcapngWriter(outputs.open(responses));
        return capture.read(
                captures,
                terminal,
                outputs.usesStandardOutput(),
                source -> process(fleet, source, observers, replies),
                () -> {
                    Summary summary = recording.summary(fleet, capture.notes());
                    if (report != null) {
                        report.write(summary);
                    }
                    recording.finish(summary, outputs, terminal, json);
                    return tripwire != null && tripwire.isTripped() ? Main.FINDING : Main.DONE;
                });
    }

    private void process(Fleet fleet, FrameSource source, List<Observer> observers, @Nullable PcapngWriter replies) {
        if (!transport) {
            fleet.steer(source, observers, threads);
            return;
        }
        UnsafeBuffer reply = new UnsafeBuffer(new byte[0]);
        CounterLease lease = CounterLease.forTestKeys();
        fleet.run(
                source,
                host -> TransportStage.following(host, observers, !noBuffers, lease, (port, frame, length, nanos) -> {
                    if (replies != null) {
                        reply.wrap(frame);
                        replies.write(port, nanos, reply, 0, length);
                    }
                }));
    }

    private static Filter filter(List<String> terms, Fleet fleet) {
        Filter filter = new Filter(terms);
        filter.requireKnownNames(fleet.hosts());
        return filter;
    }
}
