package org.uetmodel.emu.capture;

import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.emu.io.BadInputException;
import org.uetmodel.emu.io.Outputs;

/** The captures of one command: files in order, or {@code PORT=FILE} arguments merged by time. */
public final class CaptureSet {
    private static final int MAX_MERGED_PORTS = 128;
    private static final int NO_PORT = -1;

    private final Map<Integer, List<Path>> filesByPort = new LinkedHashMap<>();

    public CaptureSet(List<String> arguments) {
        for (String argument : arguments) {
            int equals = argument.indexOf('=');
            boolean onPort =
                    equals > 0 && argument.substring(0, equals).matches("\\d{1,9}") && !Files.exists(Path.of(argument));
            int port = onPort ? Integer.parseInt(argument.substring(0, equals)) : NO_PORT;
            if (onPort && (port < 1 || port > Fep.MAX_PORT)) {
                throw new BadInputException(argument + ": a port is within 1-" + Fep.MAX_PORT);
            }
            Path path = Path.of(onPort ? argument.substring(equals + 1) : argument);
            if (!path.equals(Outputs.STANDARD_STREAM) && !Files.exists(path)) {
                throw new BadInputException(path, new NoSuchFileException(argument));
            }
            filesByPort.computeIfAbsent(port, unused -> new ArrayList<>()).add(path);
        }
        if (filesByPort.size() > 1 && filesByPort.containsKey(NO_PORT)) {
            throw new BadInputException("give every capture as PORT=FILE, or none");
        }
        if (filesByPort.size() > MAX_MERGED_PORTS) {
            throw new BadInputException("at most " + MAX_MERGED_PORTS + " ports can be merged");
        }
    }

    public List<Path> paths() {
        List<Path> paths = new ArrayList<>();
        for (List<Path> files : filesByPort.values()) {
            paths.addAll(files);
        }
        return paths;
    }

    /** The stored size, or 0 for a stream. */
    public long length() {
        return paths().stream().mapToLong(path -> path.toFile().length()).sum();
    }

    public FrameSource open(CaptureSettings settings) {
        List<FrameSource> sources = new ArrayList<>();
        for (Map.Entry<Integer, List<Path>> files : filesByPort.entrySet()) {
            sources.add(new Sequence(
                    files.getValue(), files.getKey() == NO_PORT ? settings : settings.onPort(files.getKey())));
        }
        return sources.size() == 1 ? sources.get(0) : new Merge(sources);
    }
}
