package org.uetmodel.emu.io;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** A file that appears whole, at {@link #finish}, or not at all. */
public final class OutputFile extends Output {
    private final Path target;
    private final @Nullable Path partial;
    private final OutputStream stream;

    private OutputFile(Path name, Path target, @Nullable Path partial, OutputStream stream, int capacity) {
        super(name.toString(), stream, capacity);
        this.target = target;
        this.partial = partial;
        this.stream = stream;
    }

    /** Returns a name under which to prepare a file. What still has that name at exit is deleted. */
    public static Path partialBeside(Path target) {
        Path partial =
                target.resolveSibling(".uet-" + Long.toHexString(new SplittableRandom().nextLong()) + ".partial");
        partial.toFile().deleteOnExit();
        return partial;
    }

    static OutputFile create(Path path, int capacity) {
        try {
            if (Files.exists(path) && !Files.isRegularFile(path)) {
                // A pipe or a device cannot be replaced.
                return new OutputFile(path, path, null, Files.newOutputStream(path), capacity);
            }
            Path target = Files.exists(path) ? path.toRealPath() : path.toAbsolutePath();
            Path partial = partialBeside(target);
            Files.createFile(partial);
            if (Files.exists(target)
                    && target.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.setPosixFilePermissions(partial, Files.getPosixFilePermissions(target));
            }
            return new OutputFile(path, target, partial, new AppendingStream(partial), capacity);
        } catch (IOException e) {
            throw new BadInputException(path, e);
        }
    }

    @Override
    public void finish() {
        flush();
        try {
            if (partial != null) {
                Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException e) {
            throw new BadInputException(target, e);
        }
    }

    /** Discards the file unless it was finished. */
    @Override
    public void close() {
        try {
            stream.close();
            if (partial != null) {
                Files.deleteIfExists(partial);
            }
        } catch (IOException e) {
            throw new BadInputException(target, e);
        }
    }

    /** Holds no file descriptor between writes, since a command may write thousands of files at once. */
    private static final class AppendingStream extends OutputStream {
        private final Path path;

        AppendingStream(Path path) {
            this.path = path;
        }

        @Override
        public void write(int b) throws IOException {
            write(new byte[] {(byte) b}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            try (OutputStream out = new FileOutputStream(path.toFile(), true)) {
                out.write(bytes, offset, length);
            }
        }
    }
}
