package org.uetmodel.emu.cli;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.uetmodel.emu.capture.CaptureNotes;
import org.uetmodel.emu.io.Outputs;
import org.uetmodel.emu.io.Text;
import org.uetmodel.emu.live.ControlSocket;
import org.uetmodel.emu.live.LiveNic;
import org.uetmodel.emu.pipeline.Fleet;
import org.uetmodel.emu.replay.Filter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "Run a NIC on a Linux interface, with buffers always posted, until Ctrl-C.",
        footer = {
            "  uet serve -c nic.yaml --interface veth0 --socket nic.sock",
            "  uet serve -c nic.yaml -i 1=tap0 -i 2=tap1 --capture run.pcapng --journal journal"
        })
final class ServeCommand extends Subcommand {
    @Option(
            names = {"-c", "--config"},
            required = true,
            paramLabel = "FILE",
            description = CONFIG)
    Path config;

    @Mixin
    LinkOptions link;

    @Option(
            names = "--socket",
            paramLabel = "PATH",
            description = "Take uet ctl and uet ping on this Unix socket, which only you can open.")
    @Nullable
    Path socketPath;

    @Option(names = "--duration", paramLabel = "SECONDS", description = "Stop after this long.")
    double seconds = Double.POSITIVE_INFINITY;

    @Option(names = "--json", description = "Print the closing summary as JSON.")
    boolean json;

    @Mixin
    Recording recording;

    @Override
    int run(Terminal terminal) {
        try (Recording opened = recording) {
            Fleet fleet = opened.load(config, "serve", true, true);
            try (Outputs outputs = new Outputs(terminal.out(), fleet.filesReadAnd(List.of()));
                    LiveNic nic =
                            link.open(fleet, outputs, opened.observers(fleet, outputs, Filter.ALL), opened.journal());
                    ControlSocket socket = socketPath == null ? null : new ControlSocket(socketPath)) {
                terminal.interruption().onInterrupt(() -> {});
                terminal.errors().println("uet: serving on " + Text.errorLine(String.join(", ", link.interfaces)));
                long start = System.nanoTime();
                try {
                    nic.run(
                            socket,
                            () -> terminal.interruption().happened() || (System.nanoTime() - start) / 1e9 >= seconds);
                } finally {
                    // What was recorded is kept even if the link has gone.
                    opened.finish(opened.summary(fleet, new CaptureNotes()), outputs, terminal, json);
                }
            }
        }
        return Main.DONE;
    }
}
