package org.uetmodel.emu.cli;

import org.uetmodel.emu.io.BadInputException;
import org.uetmodel.wire.Encapsulation;
import picocli.CommandLine.Option;

/** How to recognise UET, for the commands that have no configuration. */
final class EncapsulationOptions {
    @Option(names = "--udp-port", paramLabel = "N", description = "The UET UDP port. Default: 4793.")
    int udpPort = Encapsulation.DEFAULT.udpPort();

    @Option(
            names = "--ip-protocol",
            paramLabel = "N",
            description = "The IP protocol of UET without UDP. Default: 253.")
    int ipProtocol = Encapsulation.DEFAULT.ipProtocol();

    Encapsulation get() {
        try {
            return new Encapsulation(udpPort, ipProtocol);
        } catch (IllegalArgumentException e) {
            throw new BadInputException(String.valueOf(e.getMessage()));
        }
    }
}
