package org.uetmodel.emu.cli;

import java.nio.file.Path;
import java.util.List;
import org.uetmodel.emu.capture.CaptureSet;
import org.uetmodel.emu.io.BadInputException;
import org.uetmodel.emu.pipeline.Fleet;
import org.uetmodel.emu.pipeline.Pipeline;
import org.uetmodel.emu.traffic.Conformance;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description =
                "Compare a real NIC's replies, in a two-sided capture, with the verdicts. Exit 1 on a finding, and 2 if nothing paired.",
        footer = {"  uet check -c nic.yaml both-ways.pcapng", "  uet check -c nic.yaml both-ways.pcapng --strict --json"
        })
final class CheckCommand extends Subcommand {
    @Option(
            names = {"-c", "--config"},
            required = true,
            paramLabel = "FILE",
            description = CONFIG_OR_DIRECTORY)
    Path config;

    @Parameters(arity = "1..*", paramLabel = "CAPTURE", description = CaptureOptions.CAPTURES)
    List<String> captureArguments;

    @Option(
            names = "--strict",
            description =
                    "Take only our own return code, and not that of another failing check or of another implementation.")
    boolean strict;

    @Option(
            names = "--window",
            paramLabel = "N",
            description = "A reply must come within N later requests. Default: 65536.")
    int window = Conformance.DEFAULT_WINDOW;

    @Option(names = "--json", description = "Print JSON.")
    boolean json;

    @Mixin
    CaptureOptions capture;

    @Override
    int run(Terminal terminal) {
        if (window < 1 || window > Conformance.MAX_WINDOW) {
            throw new BadInputException("--window is within 1-" + Conformance.MAX_WINDOW);
        }
        Fleet fleet = new Fleet(config);
        Conformance conformance = new Conformance(strict, window);
        int status = capture.read(
                new CaptureSet(captureArguments),
                terminal,
                false,
                source -> fleet.steer(source, List.of(conformance), Pipeline.defaultThreads()),
                () -> {
                    conformance.finish();
                    terminal.print(json, conformance::toJson, conformance::writeText);
                    return conformance.hasFindings() ? Main.FINDING : Main.DONE;
                });
        if (!conformance.pairedAnything()) {
            throw new BadInputException("no request was paired with a reply; the capture needs both directions");
        }
        return status;
    }
}
