package org.uetmodel.emu.live;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HexFormat;
import org.uetmodel.emu.io.BadInputException;
import org.uetmodel.security.CounterLease;
import org.uetmodel.security.KeyMaterial;

/** Reserves counters in a file for each key material. The file is locked, and on the disk before any counter is used. */
public final class FileLease implements CounterLease {
    private final Path directory;

    public FileLease(Path directory) {
        this.directory = directory.toAbsolutePath();
    }

    /** One place for all of a user's runs, since two places could give out the same counters. */
    public static Path defaultDirectory() {
        String state = System.getenv("XDG_STATE_HOME");
        return (state == null || state.isEmpty()
                        ? Path.of(System.getProperty("user.home"), ".local", "state")
                        : Path.of(state))
                .resolve("uet/leases");
    }

    @Override
    public long reserve(KeyMaterial.Id material, int count) {
        Path file = directory.resolve(
                HexFormat.of().toHexDigits(material.high()) + HexFormat.of().toHexDigits(material.low()));
        // A file lock keeps out other processes, but not other threads.
        synchronized (FileLease.class) {
            try {
                Files.createDirectories(
                        directory, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
                return advance(file, count);
            } catch (IOException e) {
                throw new BadInputException(file, e);
            }
        }
    }

    @Override
    public boolean isDurable() {
        return true;
    }

    /** The file holds the next counter and its complement. */
    private long advance(Path file, int count) throws IOException {
        try (FileChannel channel = FileChannel.open(
                        file,
                        StandardOpenOption.CREATE,
                        StandardOpenOption.READ,
                        StandardOpenOption.WRITE,
                        StandardOpenOption.SYNC);
                FileChannel parent = FileChannel.open(directory)) {
            channel.lock();
            ByteBuffer stored = ByteBuffer.allocate(2 * Long.BYTES);
            if (channel.read(stored, 0) > 0
                    && (channel.size() != stored.capacity() || stored.getLong(0) != ~stored.getLong(Long.BYTES))) {
                throw new IOException("the lease is damaged, so IVs could repeat: replace the key");
            }
            long first = stored.getLong(0);
            if (channel.write(
                            stored.clear()
                                    .putLong(first + count)
                                    .putLong(~(first + count))
                                    .flip(),
                            0)
                    != stored.capacity()) {
                throw new IOException("the lease could not be written");
            }
            parent.force(true);
            return first;
        }
    }
}
