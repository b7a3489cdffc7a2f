package org.uetmodel.emu.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.uetmodel.emu.capture.CaptureSet;
import org.uetmodel.emu.capture.FrameSource;
import org.uetmodel.emu.inspect.Explanation;
import org.uetmodel.emu.io.BadInputException;
import org.uetmodel.emu.pipeline.Fleet;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "explain",
        description = "Show each check that one frame met, and on failure the nearest miss.",
        footer = "  uet explain -c nic.yaml traffic.pcapng 4711")
final class ExplainCommand extends Subcommand {
    @Option(
            names = {"-c", "--config"},
            required = true,
            paramLabel = "FILE",
            description = CONFIG_OR_DIRECTORY)
    Path config;

    @Parameters(
            arity = "2..*",
            paramLabel = "CAPTURE... FRAME",
            hideParamSyntax = true,
            description = "The captures, as for replay, and then the frame's number, from 1.")
    List<String> arguments;

    @Option(names = "--json", description = "Print JSON.")
    boolean json;

    @Mixin
    CaptureOptions capture;

    @Override
    int run(Terminal terminal) {
        String last = arguments.get(arguments.size() - 1);
        if (!last.matches("0*[1-9]\\d{0,17}")) {
            throw new BadInputException("the last argument is a frame's number, from 1, not '" + last + "'");
        }
        long wanted = Long.parseLong(last);
        Fleet fleet = new Fleet(config);
        List<Explanation> found = new ArrayList<>();
        // The pipeline closes it, if the observer has not.
        FrameSource source = capture.open(new CaptureSet(arguments.subList(0, arguments.size() - 1)));
        fleet.steer(
                source,
                List.of((host, decisions, from, to) -> {
                    long frame = wanted - decisions.batch().frameNumber(0);
                    if (frame >= from && frame < to) {
                        found.add(Explanation.of(host, decisions, (int) frame));
                        source.close();
                    }
                }),
                1);
        if (found.isEmpty()) {
            throw new BadInputException("the capture ends before frame " + wanted);
        }
        terminal.print(json, found.get(0)::toJson, found.get(0)::writeText);
        return Main.DONE;
    }
}
