package org.uetmodel.emu.cli;

import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.uetmodel.emu.capture.PcapngWriter;
import org.uetmodel.emu.config.Host;
import org.uetmodel.emu.inspect.Audit;
import org.uetmodel.emu.io.BadInputException;
import org.uetmodel.emu.io.Output;
import org.uetmodel.emu.io.Outputs;
import org.uetmodel.emu.io.Text;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "audit",
        description = "List which job, source and key reaches which queue and region, and flag what tenants share.",
        footer = {
            "  uet audit -c nic.yaml",
            "  uet audit -c nic.yaml --fail-on shared-region,no-key --witnesses witnesses.pcapng"
        })
final class AuditCommand extends Subcommand {
    @Mixin
    StateOptions state;

    @Option(
            names = "--witnesses",
            paramLabel = "FILE",
            description = "Write the witness frames as pcapng, for uet replay.")
    @Nullable
    Path witnesses;

    @Option(
            names = "--fail-on",
            split = ",",
            paramLabel = "FLAG",
            description =
                    "Exit with 1 on shared-queue, shared-region, any, no-key or shared-key; all stands for every flag.")
    List<String> failOn = new ArrayList<>();

    @Option(names = "--json", description = "Print JSON.")
    boolean json;

    @Override
    int run(Terminal terminal) {
        List<String> known = Stream.concat(
                        Stream.of("all"), Stream.of(Audit.Flag.values()).map(Audit.Flag::label))
                .toList();
        for (String flag : failOn) {
            if (!known.contains(flag)) {
                throw new BadInputException("there is no flag '" + flag + "'" + Text.suggestion(flag, known));
            }
        }
        Host host = state.load(terminal);
        try (Outputs outputs = new Outputs(terminal.out(), host.filesRead())) {
            PcapngWriter capture = new PcapngWriter(
                    witnesses == null
                            ? new Output("witnesses", OutputStream.nullOutputStream())
                            : outputs.open(witnesses));
            Audit audit = new Audit(host.device(), frame -> capture.write(frame, 0));
            outputs.finish();
            if (!outputs.usesStandardOutput()) {
                terminal.print(json, audit::toJson, audit::writeText);
            }
            return Stream.of(Audit.Flag.values())
                            .anyMatch(flag ->
                                    audit.has(flag) && (failOn.contains("all") || failOn.contains(flag.label())))
                    ? Main.FINDING
                    : Main.DONE;
        }
    }
}
