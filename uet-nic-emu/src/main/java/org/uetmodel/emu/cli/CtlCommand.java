package org.uetmodel.emu.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.uetmodel.emu.io.BadInputException;
import org.uetmodel.emu.live.ControlSocket;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "ctl",
        description = "Change a NIC that uet serve is running, or list its objects.",
        footer = {
            "  uet ctl --socket nic.sock 'revoke: train'",
            "  uet ctl --socket nic.sock 'grant: {job: eval, to: storage}'",
            "  uet ctl --socket nic.sock res endpoint"
        })
final class CtlCommand extends Subcommand {
    @Option(
            names = "--socket",
            required = true,
            paramLabel = "PATH",
            description = "The one that was given to uet serve.")
    Path socket;

    @Parameters(
            arity = "0..*",
            paramLabel = "EVENT | res [KIND]",
            description =
                    "A configuration event in YAML, with no time; - reads it from standard input. Or res, the default, which is as uet res.")
    List<String> words = new ArrayList<>();

    @Option(names = "--json", description = "List as JSON.")
    boolean json;

    @Override
    int run(Terminal terminal) {
        if (words.isEmpty() || words.get(0).equals("res")) {
            return ControlSocket.call(
                    socket, json ? "list-json" : "list", words.stream().skip(1).collect(joining("\n")), terminal.out());
        }
        try {
            return ControlSocket.call(
                    socket,
                    "apply",
                    words.equals(List.of("-"))
                            ? new String(System.in.readNBytes(1 << 20), UTF_8)
                            : String.join(" ", words),
                    terminal.out());
        } catch (IOException e) {
            throw new BadInputException("standard input", e);
        }
    }
}
