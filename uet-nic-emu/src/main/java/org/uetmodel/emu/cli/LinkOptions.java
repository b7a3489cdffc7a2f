package org.uetmodel.emu.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.emu.capture.PcapngWriter;
import org.uetmodel.emu.config.Host;
import org.uetmodel.emu.io.BadInputException;
import org.uetmodel.emu.io.Outputs;
import org.uetmodel.emu.journal.Journal;
import org.uetmodel.emu.live.FileLease;
import org.uetmodel.emu.live.LiveNic;
import org.uetmodel.emu.pipeline.Fleet;
import org.uetmodel.emu.pipeline.Observer;
import picocli.CommandLine.Option;

/** Where a live NIC is attached. */
final class LinkOptions {
    @Option(
            names = {"-i", "--interface"},
            paramLabel = "[PORT=]NAME",
            description = "A TAP or veth for a port. Default port: that of the FEPs, if they share one.")
    List<String> interfaces = new ArrayList<>();

    @Option(names = "--capture", paramLabel = "FILE", description = "Write every frame, in and out, as pcapng.")
    @Nullable
    Path capture;

    @Option(
            names = "--leases",
            paramLabel = "DIR",
            description =
                    "Where counters for sealing are reserved. Use one place for a key's whole life. Default: ~/.local/state/uet/leases.")
    Path leases = FileLease.defaultDirectory();

    LiveNic open(Fleet fleet, Outputs outputs, List<Observer> observers, @Nullable Journal journal) {
        if (interfaces.isEmpty() || fleet.isFromDirectory()) {
            throw new BadInputException("a live NIC needs --interface, and one configuration file");
        }
        Host host = fleet.hosts().get(0);
        List<Integer> ports = host.device().settings().feps().stream()
                .map(Fep::port)
                .distinct()
                .toList();
        Map<Integer, String> byPort = new TreeMap<>();
        for (String argument : interfaces) {
            boolean numbered = argument.matches("\\d{1,5}=.*");
            int port = numbered
                    ? Integer.parseInt(argument.substring(0, argument.indexOf('=')))
                    : ports.size() == 1 ? ports.get(0) : 0;
            if (!ports.contains(port)
                    || byPort.put(port, numbered ? argument.substring(argument.indexOf('=') + 1) : argument) != null) {
                throw new BadInputException("--interface " + argument + ": give PORT=NAME, once for each of the ports "
                        + ports + " that you use");
            }
        }
        return new LiveNic(
                host,
                byPort,
                new FileLease(leases),
                observers,
                capture == null ? null : new PcapngWriter(outputs.open(capture)),
                journal);
    }
}
