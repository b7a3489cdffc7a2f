package org.uetmodel.emu.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.uetmodel.emu.capture.CaptureSet;
import org.uetmodel.emu.io.Outputs;
import org.uetmodel.emu.traffic.Inference;
import org.uetmodel.emu.traffic.InferredConfiguration;
import org.uetmodel.wire.IpAddress;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "infer",
        description = "Write a configuration under which a capture's well-formed clear requests are delivered.",
        footer = {
            "  uet infer traffic.pcapng > nic.yaml",
            "  uet infer traffic.pcapng --local 10.0.0.2",
            "  uet infer mirror.pcap --decap --out hosts"
        })
final class InferCommand extends Subcommand {
    @Parameters(arity = "1..*", paramLabel = "CAPTURE", description = CaptureOptions.CAPTURES)
    List<String> captureArguments;

    @Option(
            names = "--local",
            paramLabel = "IP",
            converter = Address.class,
            description = "Take only this address as the NIC's. Default: every destination.")
    List<IpAddress> locals = new ArrayList<>();

    @Option(names = "--out", paramLabel = "DIR", description = "Write a file for each host, for replay -c DIR.")
    @Nullable
    Path directory;

    @Option(names = "--json", description = "Print what was found, and the YAML, as JSON.")
    boolean json;

    @Mixin
    CaptureOptions capture;

    static final class Address implements CommandLine.ITypeConverter<IpAddress> {
        @Override
        public IpAddress convert(String text) {
            return IpAddress.parse(text);
        }
    }

    @Override
    int run(Terminal terminal) {
        Inference inference = new Inference(Set.copyOf(locals));
        CaptureSet captures = new CaptureSet(captureArguments);
        return capture.read(
                captures, terminal, false, source -> source.forEach(chunk -> inference.add(chunk.batch())), () -> {
                    Map<String, InferredConfiguration> found = inference.configurations(directory != null);
                    if (directory == null) {
                        found.values().forEach(only -> terminal.print(json, only::toJson, only::writeYaml));
                        return Main.DONE;
                    }
                    List<Path> files = new ArrayList<>();
                    try (Outputs outputs = new Outputs(terminal.out(), captures.paths())) {
                        for (Map.Entry<String, InferredConfiguration> host : found.entrySet()) {
                            files.add(outputs.directory(directory)
                                    .resolve(host.getKey().replace(':', '_') + ".yaml"));
                            host.getValue().writeYaml(outputs.open(files.get(files.size() - 1), 1 << 12));
                        }
                        outputs.finish();
                    }
                    terminal.print(json, () -> files, out -> files.forEach(file -> out.line(file.toString())));
                    return Main.DONE;
                });
    }
}
