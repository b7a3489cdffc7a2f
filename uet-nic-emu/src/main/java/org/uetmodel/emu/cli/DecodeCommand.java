package org.uetmodel.emu.cli;

import java.util.ArrayList;
import java.util.List;
import org.uetmodel.emu.capture.CaptureSet;
import org.uetmodel.emu.decode.Decoder;
import org.uetmodel.emu.io.BadInputException;
import org.uetmodel.emu.io.Output;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "decode",
        description = "Show the headers of each frame. It needs no configuration.",
        footer = {
            "  uet decode traffic.pcapng",
            "  uet decode traffic.pcapng -e frame.number -e uet.ses.std.job_id --header",
            "  uet decode traffic.pcapng --json"
        })
final class DecodeCommand extends Subcommand {
    @Parameters(arity = "0..*", paramLabel = "CAPTURE", description = CaptureOptions.CAPTURES)
    List<String> captureArguments = new ArrayList<>();

    @Option(
            names = "-e",
            paramLabel = "FIELD",
            split = ",",
            description = "Print this field, under Wireshark's name, in a tab-separated column.")
    List<String> fields = new ArrayList<>();

    @Option(names = "--header", description = "With -e, start with a row of the names.")
    boolean header;

    @Option(names = "--json", description = "Print a JSON object for each frame, one to a line.")
    boolean json;

    @Option(names = "--list-fields", description = "List the names that -e takes.")
    boolean listFields;

    @Mixin
    EncapsulationOptions encapsulation;

    @Mixin
    CaptureOptions capture;

    @Override
    int run(Terminal terminal) {
        Output out = terminal.out();
        if (listFields) {
            Decoder.fieldNames().forEach(out::line);
            return Main.DONE;
        }
        if (captureArguments.isEmpty()) {
            throw new BadInputException("name a capture; see 'uet decode --help'");
        }
        Decoder.Format format =
                json ? Decoder.Format.JSON_LINES : fields.isEmpty() ? Decoder.Format.TREE : Decoder.Format.COLUMNS;
        Decoder decoder = new Decoder(format, fields, encapsulation.get(), out);
        if (header && format == Decoder.Format.COLUMNS) {
            out.line(String.join("\t", fields));
        }
        return capture.read(
                new CaptureSet(captureArguments),
                terminal,
                true,
                source -> source.forEach(chunk -> {
                    decoder.write(chunk.batch());
                    out.flush();
                }),
                () -> Main.DONE);
    }
}
