package org.uetmodel.emu.cli;

import java.util.List;
import org.uetmodel.emu.capture.CaptureSet;
import org.uetmodel.emu.traffic.Flows;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "flows",
        description =
                "List a capture's traffic by JobID and host pair, or by SDI where it is sealed. It needs no configuration.",
        footer = {"  uet flows traffic.pcapng", "  uet flows mirror.pcap --decap --json"})
final class FlowsCommand extends Subcommand {
    @Parameters(arity = "1..*", paramLabel = "CAPTURE", description = CaptureOptions.CAPTURES)
    List<String> captureArguments;

    @Option(names = "--top", paramLabel = "N", description = "How many flows the table shows. Default: 50.")
    int top = 50;

    @Option(names = "--json", description = "Print all the flows as JSON.")
    boolean json;

    @Mixin
    EncapsulationOptions encapsulation;

    @Mixin
    CaptureOptions capture;

    @Override
    int run(Terminal terminal) {
        Flows flows = new Flows(encapsulation.get());
        return capture.read(
                new CaptureSet(captureArguments),
                terminal,
                false,
                source -> source.forEach(chunk -> flows.add(chunk.batch())),
                () -> {
                    terminal.print(json, flows::toJson, out -> flows.writeText(out, Math.max(0, top)));
                    return Main.DONE;
                });
    }
}
