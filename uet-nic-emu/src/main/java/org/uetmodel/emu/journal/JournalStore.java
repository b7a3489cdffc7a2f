package org.uetmodel.emu.journal;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import net.openhft.chronicle.bytes.Bytes;
import net.openhft.chronicle.queue.ChronicleQueue;
import net.openhft.chronicle.queue.ExcerptAppender;
import net.openhft.chronicle.queue.ExcerptTailer;
import net.openhft.chronicle.wire.DocumentContext;
import org.jspecify.annotations.Nullable;
import org.uetmodel.emu.io.BadInputException;

/** A Chronicle Queue whose documents each hold some whole records. What is appended survives the end of the process. */
public final class JournalStore implements AutoCloseable {
    private static final long FOLLOW_NANOS = 50_000_000;

    private final Path directory;
    private final ChronicleQueue queue;
    private @Nullable ExcerptAppender appender;

    private JournalStore(Path directory, boolean readOnly) {
        System.setProperty("chronicle.announcer.disable", "true");
        this.directory = directory;
        queue = ChronicleQueue.singleBuilder(directory)
                .readOnly(readOnly)
                .blockSize(16 << 20)
                .build();
    }

    static JournalStore forWriting(Path directory) {
        try {
            // It tells who talked to whom, and may hold whole frames.
            if (!Files.isDirectory(directory)) {
                Files.createDirectories(
                        directory, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            }
            return new JournalStore(directory, false);
        } catch (IOException e) {
            throw new BadInputException(directory, e);
        } catch (RuntimeException e) {
            throw new BadInputException(directory + ": cannot open the journal: " + e.getMessage());
        }
    }

    /** @param keepWaiting asked at the end of the journal, whether to wait for more */
    public static void read(Path directory, Consumer<Entry> consumer, BooleanSupplier keepWaiting) {
        if (!Files.exists(directory.resolve("metadata.cq4t"))) {
            throw new BadInputException(directory + ": not a journal; --journal makes one");
        }
        try (JournalStore store = guarded(directory, () -> new JournalStore(directory, true))) {
            ExcerptTailer tailer = guarded(directory, store.queue::createTailer);
            while (true) {
                List<Entry> entries = guarded(directory, () -> store.next(tailer));
                entries.forEach(consumer);
                if (entries.isEmpty() && !keepWaiting.getAsBoolean()) {
                    return;
                }
                LockSupport.parkNanos(entries.isEmpty() ? FOLLOW_NANOS : 0);
            }
        }
    }

    /** Control calls and the frame writer both come here, and neither is on the packet path. */
    synchronized void append(byte[] records, int length) {
        try {
            if (appender == null) {
                appender = queue.createAppender();
                appender.singleThreadedCheckDisabled(true);
            }
            try (DocumentContext document = appender.writingDocument()) {
                document.wire().bytes().writeInt(length).write(records, 0, length);
            }
        } catch (RuntimeException | InternalError e) {
            throw new BadInputException(directory + ": cannot write the journal: " + e.getMessage());
        }
    }

    @Override
    public synchronized void close() {
        queue.close();
    }

    private List<Entry> next(ExcerptTailer tailer) {
        List<Entry> entries = new ArrayList<>();
        try (DocumentContext document = tailer.readingDocument()) {
            if (!document.isPresent()) {
                return entries;
            }
            Bytes<?> stored = document.wire().bytes();
            byte[] records = new byte[Objects.checkIndex(stored.readInt(), (int) stored.readRemaining() + 1)];
            stored.read(records);
            for (ByteBuffer in = ByteBuffer.wrap(records); in.hasRemaining(); ) {
                Entry entry = Entry.decode(in);
                if (entry.kind() == Entry.Kind.START && entry.number() > Entry.FORMAT) {
                    throw new BadInputException(
                            directory + ": the journal has format " + entry.number() + ", from a later uet");
                }
                entries.add(entry);
            }
        }
        return entries;
    }

    private static <T> T guarded(Path directory, Supplier<T> reading) {
        try {
            return reading.get();
        } catch (BadInputException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new BadInputException(directory + ": the journal is damaged: " + e);
        }
    }
}
