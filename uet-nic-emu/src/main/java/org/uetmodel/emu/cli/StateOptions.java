package org.uetmodel.emu.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.uetmodel.emu.config.Host;
import org.uetmodel.emu.io.Text;
import picocli.CommandLine.Option;

/** A configuration, at some point among its events. */
final class StateOptions {
    @Option(
            names = {"-c", "--config"},
            required = true,
            paramLabel = "FILE",
            description = Subcommand.CONFIG)
    Path config;

    @Option(names = "--events", paramLabel = "N", description = "Apply the first N of its events first. Default: 0.")
    @Nullable
    Integer events;

    Host load(Terminal terminal) {
        Host host = Host.load(config);
        if (events == null && host.pendingEvents() > 0) {
            terminal.errors()
                    .println("uet: this is the NIC before its " + Text.count(host.pendingEvents(), "event")
                            + "; --events N applies them");
        }
        for (int applied = 0; events != null && applied < events && host.pendingEvents() > 0; applied++) {
            host.applyNextEvent();
        }
        return host;
    }
}
