package org.uetmodel.emu.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.emu.capture.CaptureNotes;
import org.uetmodel.emu.capture.CaptureSet;
import org.uetmodel.emu.capture.CaptureSettings;
import org.uetmodel.emu.capture.Chunk;
import org.uetmodel.emu.capture.FrameSource;
import org.uetmodel.emu.capture.InterfaceValues;
import org.uetmodel.emu.capture.Mirror;
import org.uetmodel.emu.io.BadInputException;
import picocli.CommandLine.Option;

/** How the frames of captures are put on ports, and the reading that every command with a capture shares. */
final class CaptureOptions {
    @Option(
            names = "--port",
            paramLabel = "[IFACE=]N",
            description =
                    "Put all frames on port N, or map one pcapng interface (ID or name) or SLL2 index and ignore the unmapped.")
    List<String> ports = new ArrayList<>();

    @Option(names = "--vlan", paramLabel = "[IFACE=]V", description = "Restore a VLAN tag that the capture lost.")
    List<String> vlans = new ArrayList<>();

    @Option(names = "--decap", description = "Take off ERSPAN, VXLAN or GRE, as a switch mirror adds them.")
    boolean decap;

    @Option(names = "--truncated", description = "Treat short frames as cut by the mirror, and not as damaged.")
    boolean truncated;

    static final String CAPTURES =
            "pcap or pcapng, plain, gzip or zstd; - for standard input. Several are read in order, or as PORT=FILE merged by time.";

    private final CaptureNotes notes = new CaptureNotes();

    CaptureNotes notes() {
        return notes;
    }

    FrameSource open(CaptureSet captures) {
        FrameSource source = captures.open(new CaptureSettings(
                InterfaceValues.parse("--port", ports, 1, Fep.MAX_PORT),
                InterfaceValues.parse("--vlan", vlans, 0, Fep.MAX_VLAN),
                notes));
        return decap || truncated ? new Mirror(source, decap, truncated) : source;
    }

    /**
     * Reads the captures, and then reports. After damage in a capture or Ctrl-C it reports what there is; the damage is
     * thrown afterwards.
     *
     * @param streaming whether results go to standard output meanwhile, which a progress bar would garble
     */
    int read(
            CaptureSet captures,
            Terminal terminal,
            boolean streaming,
            Consumer<FrameSource> reader,
            IntSupplier report) {
        Salvage source = new Salvage(open(captures));
        Progress progress = new Progress(terminal.errors(), captures.length(), notes::bytesRead, !streaming);
        try (source;
                progress) {
            terminal.interruption().onInterrupt(source::close);
            reader.accept(source);
        }
        int status = source.damage == null || source.anyFrame ? report.getAsInt() : Main.BAD_INPUT;
        if (source.damage != null) {
            throw source.damage;
        }
        return status;
    }

    /** Ends quietly at damage, and keeps it for later. */
    private static final class Salvage implements FrameSource {
        private final FrameSource source;
        private volatile @Nullable BadInputException damage;
        private volatile boolean anyFrame;

        Salvage(FrameSource source) {
            this.source = source;
        }

        @Override
        public boolean fill(Chunk chunk, long firstFrameNumber) {
            try {
                return source.fill(chunk, firstFrameNumber);
            } catch (BadInputException e) {
                anyFrame = firstFrameNumber > 1;
                damage = e;
                return false;
            }
        }

        @Override
        public boolean mayWait() {
            return source.mayWait();
        }

        @Override
        public void close() {
            source.close();
        }
    }
}
