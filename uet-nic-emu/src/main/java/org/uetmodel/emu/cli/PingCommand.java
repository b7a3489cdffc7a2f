package org.uetmodel.emu.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.transport.DeliveryMode;
import org.uetmodel.core.verbs.Qpn;
import org.uetmodel.emu.io.BadInputException;
import org.uetmodel.emu.io.Outputs;
import org.uetmodel.emu.io.Text;
import org.uetmodel.emu.live.ControlSocket;
import org.uetmodel.emu.live.LiveNic;
import org.uetmodel.emu.live.PingSpec;
import org.uetmodel.emu.pipeline.Fleet;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "ping",
        description =
                "Send messages or RMA from a configured process, and print round trips and return codes. Exit 1 unless all are OK.",
        footer = {
            "  uet ping -c left.yaml -i veth0 10.0.0.2 --pid 0 --index 1",
            "  uet ping --socket nic.sock 10.0.0.2 --op read --key 0x42 --size 4096"
        })
final class PingCommand extends Subcommand {
    @Parameters(paramLabel = "PEER", description = "An IP address, or the name of one of the process's handles.")
    String peer;

    @Option(names = "--socket", paramLabel = "PATH", description = "Send from a NIC that uet serve is running.")
    @Nullable
    Path socket;

    @Option(
            names = {"-c", "--config"},
            paramLabel = "FILE",
            description = "Or run this NIC on --interface, for the length of the ping.")
    @Nullable
    Path config;

    @Mixin
    LinkOptions link;

    @Option(names = "--process", paramLabel = "NAME", description = "The sender, if there are several.")
    String process = "";

    @Option(names = "--job", paramLabel = "NAME", description = "Its job, if it has several.")
    String job = "";

    @Option(names = "--fep", paramLabel = "NAME", description = "The FEP to send from, if there are several.")
    String fep = "";

    @Option(names = "--pid", paramLabel = "N", description = "The target's PIDonFEP. Default: 0.")
    int pid;

    @Option(names = "--index", paramLabel = "N", description = "The target's resource index. Default: 1.")
    int index = 1;

    @Option(names = "--absolute", description = "Use absolute addressing.")
    boolean absolute;

    @Option(names = "--generation", paramLabel = "N", description = "Default: 0.")
    int generation;

    @Option(
            names = "--op",
            paramLabel = "OP",
            description = "send (the default), tagged, write, read, or atomic, which adds 1 to a 64-bit word.")
    PingSpec.Operation operation = PingSpec.Operation.SEND;

    @Option(names = "--mode", paramLabel = "MODE", description = "rud (the default), rod, rudi or uud.")
    DeliveryMode mode = DeliveryMode.RUD;

    @Option(names = "--size", paramLabel = "BYTES", description = "Default: 64.")
    int size = 64;

    @Option(
            names = "--key",
            paramLabel = "N",
            converter = UnsignedNumber.class,
            description = "The memory key, or the tag.")
    long key;

    @Option(
            names = "--offset",
            paramLabel = "N",
            converter = UnsignedNumber.class,
            description = "Into the region. Default: 0.")
    long offset;

    @Option(names = "--count", paramLabel = "N", description = "Default: 4.")
    int count = 4;

    @Option(names = "--interval", paramLabel = "SECONDS", description = "Default: 0.2.")
    double interval = 0.2;

    @Option(names = "--json", description = "Print a JSON object for each round trip.")
    boolean json;

    static final class UnsignedNumber implements CommandLine.ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            return Text.parseUnsigned(text);
        }
    }

    @Override
    int run(Terminal terminal) {
        String spec = new PingSpec(
                        process,
                        job,
                        fep,
                        peer,
                        new Qpn(absolute, pid, index),
                        operation,
                        mode,
                        size,
                        key,
                        offset,
                        generation,
                        count,
                        (long) (interval * 1e9),
                        json)
                .encode();
        if (socket != null && config == null) {
            return ControlSocket.call(socket, "ping", spec, terminal.out());
        }
        if (socket != null || config == null) {
            throw new BadInputException("give either --socket, or -c and --interface");
        }
        Fleet fleet = new Fleet(config);
        try (Outputs outputs = new Outputs(terminal.out(), fleet.filesReadAnd(List.of()));
                LiveNic nic = link.open(fleet, outputs, List.of(), null)) {
            terminal.interruption().onInterrupt(() -> {});
            ControlSocket.Request request = new ControlSocket.Request(("ping\n" + spec).getBytes(UTF_8));
            nic.handle(request);
            int[] status = {-1};
            nic.run(null, () -> {
                status[0] = request.drainTo(terminal.out()).orElse(-1);
                return status[0] >= 0 || terminal.interruption().happened();
            });
            outputs.finish();
            return Math.max(Main.DONE, status[0]);
        }
    }
}
