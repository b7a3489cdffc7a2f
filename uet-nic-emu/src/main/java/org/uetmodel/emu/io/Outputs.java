package org.uetmodel.emu.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The files that one command writes. None may be one of its inputs, or be named twice. */
public final class Outputs implements AutoCloseable {
    public static final Path STANDARD_STREAM = Path.of("-");

    private final Output standard;
    private final Set<Object> inputs = new HashSet<>();
    private final Set<Object> written = new HashSet<>();
    private final List<Output> opened = new ArrayList<>();

    public Outputs(Output standard, Collection<Path> inputs) {
        this.standard = standard;
        for (Path input : inputs) {
            this.inputs.add(identity(input.equals(STANDARD_STREAM) ? Path.of("/dev/stdin") : input));
        }
    }

    /** Opens a file, or standard output for "-". */
    public Output open(Path path) {
        return open(path, 1 << 18);
    }

    public Output open(Path path, int bufferLength) {
        if (path.equals(STANDARD_STREAM)) {
            if (!written.add(path)) {
                throw new BadInputException("only one output can go to standard output");
            }
            return standard;
        }
        claim(path);
        Output file = OutputFile.create(path, bufferLength);
        opened.add(file);
        return file;
    }

    /** For a file that the caller writes in its own way. */
    public void claim(Path path) {
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            return;
        }
        Object identity = identity(path);
        if (inputs.contains(identity)) {
            throw new BadInputException(path + ": is an input of this command, and will not be overwritten");
        }
        if (!written.add(identity)) {
            throw new BadInputException(path + ": is named for two outputs");
        }
    }

    public Path directory(Path path) {
        try {
            return Files.isDirectory(path) ? path : Files.createDirectories(path);
        } catch (IOException e) {
            throw new BadInputException(path, e);
        }
    }

    public boolean usesStandardOutput() {
        return written.contains(STANDARD_STREAM);
    }

    /** Puts every file in its place. */
    public void finish() {
        opened.forEach(Output::flush);
        opened.forEach(Output::finish);
    }

    @Override
    public void close() {
        opened.forEach(Output::close);
    }

    /** The same for every name of one file. */
    private static Object identity(Path path) {
        try {
            Object key = Files.readAttributes(path, BasicFileAttributes.class).fileKey();
            return key != null ? key : path.toRealPath();
        } catch (IOException absent) {
            return path.toAbsolutePath().normalize();
        }
    }
}
