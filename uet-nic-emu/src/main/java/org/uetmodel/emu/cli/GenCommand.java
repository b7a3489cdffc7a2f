package org.uetmodel.emu.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.steering.Reason;
import org.uetmodel.emu.capture.CaptureNotes;
import org.uetmodel.emu.capture.PcapngWriter;
import org.uetmodel.emu.config.Host;
import org.uetmodel.emu.inspect.GeneratedFrames;
import org.uetmodel.emu.inspect.Generator;
import org.uetmodel.emu.inspect.Mix;
import org.uetmodel.emu.io.BadInputException;
import org.uetmodel.emu.io.Outputs;
import org.uetmodel.emu.pipeline.Observer;
import org.uetmodel.emu.pipeline.Pipeline;
import org.uetmodel.emu.pipeline.Stage;
import org.uetmodel.emu.replay.CaptureWriters;
import org.uetmodel.emu.replay.Filter;
import org.uetmodel.emu.replay.Problems;
import org.uetmodel.emu.replay.Summary;
import org.uetmodel.emu.replay.VerdictWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "gen",
        description = "Write a seeded capture for a configuration, with its expected verdicts.",
        footer = {
            "  uet gen -c nic.yaml -o cover.pcapng --cover --verdicts cover.csv",
            "  uet gen -c nic.yaml -o load.pcapng --frames 100000 --mix ok=98,bad_crc=1,unknown_job=1"
        })
final class GenCommand extends Subcommand {
    private static final int MAX_PAYLOAD = 8192;

    @Option(
            names = {"-c", "--config"},
            required = true,
            paramLabel = "FILE",
            description = CONFIG)
    Path config;

    @Option(
            names = {"-o", "--out"},
            required = true,
            paramLabel = "FILE",
            description = "The pcapng file; - for standard output.")
    Path file;

    @Option(
            names = "--verdicts",
            paramLabel = "FILE",
            description = "The expected verdicts, as replay writes them. Default: the capture's name with .csv.")
    @Nullable
    Path verdicts;

    @Option(names = "--cover", description = "One frame for every reason that the configuration can produce.")
    boolean cover;

    @Option(names = "--mix", split = ",", paramLabel = "REASON=WEIGHT", description = "Default: ok=1.")
    Map<Reason, Integer> mix = new EnumMap<>(Reason.class);

    @Option(names = "--frames", paramLabel = "N", description = "Default: 1000.")
    long frames = 1000;

    @Option(names = "--payload", paramLabel = "BYTES", description = "Default: 64.")
    int payload = 64;

    @Option(names = "--seed", paramLabel = "N", description = "Default: 1.")
    long seed = 1;

    @Option(names = "--json", description = "Print the summary as JSON.")
    boolean json;

    @Override
    int run(Terminal terminal) {
        if (payload < 0
                || payload > MAX_PAYLOAD
                || frames < 0
                || mix.values().stream().anyMatch(weight -> weight < 1)
                || (cover && !mix.isEmpty())) {
            throw new BadInputException("--payload is within 0-" + MAX_PAYLOAD
                    + ", --frames is not negative, weights are above 0, and --cover takes no --mix");
        }
        Host host = Host.load(config);
        // The frames are aimed at a NIC that has had none of the events; the verdicts are those of one that has.
        Generator generator = new Generator(Host.load(config).device(), seed, payload);
        Map<Reason, Integer> weights = mix.isEmpty() && !cover ? Map.of(Reason.OK, 1) : mix;
        weights.keySet().forEach(generator::requireProducible);
        Problems problems = new Problems();
        try (Outputs outputs = new Outputs(terminal.out(), host.filesRead())) {
            PcapngWriter capture = new PcapngWriter(outputs.open(file));
            boolean beside = verdicts == null
                    && !file.equals(Outputs.STANDARD_STREAM)
                    && (Files.isRegularFile(file) || !Files.exists(file));
            Path rows = beside ? Path.of(file.toString().replaceFirst("\\.pcap(ng)?$", "") + ".csv") : verdicts;
            List<Observer> observers = new ArrayList<>(List.of(problems, CaptureWriters.copying(capture)));
            if (rows != null) {
                observers.add(new VerdictWriter(outputs.open(rows), Filter.ALL, false));
            }
            Iterator<Reason> reasons = cover ? generator.producible().iterator() : new Mix(weights, frames, seed);
            try (Stage stage = Stage.steering(host, observers)) {
                Pipeline.run(new GeneratedFrames(generator, reasons), stage, Math.min(2, Pipeline.defaultThreads()));
            }
            outputs.finish();
            Summary summary = new Summary(List.of(host), problems, new CaptureNotes());
            if (!outputs.usesStandardOutput()) {
                terminal.print(json, summary::toJson, summary::writeText);
            }
        }
        return Main.DONE;
    }
}
