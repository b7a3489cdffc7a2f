package org.uetmodel.emu.stat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.LongSupplier;
import org.agrona.concurrent.Agent;
import org.agrona.concurrent.AgentRunner;
import org.agrona.concurrent.SleepingMillisIdleStrategy;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.counters.Counters;
import org.uetmodel.core.counters.KeyCounter;
import org.uetmodel.core.counters.PortCounter;
import org.uetmodel.core.steering.Decisions;
import org.uetmodel.core.steering.PortStatistics;
import org.uetmodel.core.steering.Reason;
import org.uetmodel.core.tables.JobEntry;
import org.uetmodel.core.tables.QueueRing;
import org.uetmodel.core.verbs.Inventory;
import org.uetmodel.emu.config.Host;
import org.uetmodel.emu.io.BadInputException;
import org.uetmodel.emu.io.OutputFile;
import org.uetmodel.emu.pipeline.Observer;

/**
 * Copies a host's counters into a {@link CounterFile} every 10 ms, on a thread of its own. The packet path therefore
 * never writes to a cache line that a monitor is reading.
 */
public final class CounterPublisher implements Observer, AutoCloseable {
    public static final int LIFESPAN_MILLIS = 10;

    private record Source(CounterName name, LongSupplier value) {}

    /** An object that ends and comes back under its name adds to the same counter, which so only rises. */
    private record Entry(int offset, List<LongSupplier> parts) {}

    private final Path path;
    private final FileChannel channel;
    private final AgentRunner runner;
    private final ConcurrentLinkedQueue<Source> added = new ConcurrentLinkedQueue<>();
    /** The committer's: the objects whose counters are known. */
    private final Set<Object> known = new HashSet<>();

    private final Map<CounterName, Entry> entries = new LinkedHashMap<>();
    private final UnsafeBuffer file = new UnsafeBuffer(new byte[0]);
    private int used = CounterFile.HEADER_LENGTH;
    private volatile @Nullable Throwable failure;

    public CounterPublisher(Path path, List<Host> hosts) {
        this.path = path;
        hosts.forEach(this::tablesChanged);
        // A monitor that has an earlier run's file mapped keeps that one.
        Path fresh = OutputFile.partialBeside(path);
        try {
            if (Files.exists(path) && !Files.isRegularFile(path)) {
                throw new BadInputException(path + ": counters need a regular file");
            }
            channel = FileChannel.open(
                    fresh, StandardOpenOption.CREATE_NEW, StandardOpenOption.READ, StandardOpenOption.WRITE);
            publish();
            Files.move(fresh, path, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new BadInputException(path, e);
        }
        runner = new AgentRunner(
                new SleepingMillisIdleStrategy(LIFESPAN_MILLIS), error -> failure = error, null, new Agent() {
                    @Override
                    public int doWork() throws IOException {
                        publish();
                        return 0;
                    }

                    @Override
                    public String roleName() {
                        return "uet-counters";
                    }
                });
        AgentRunner.startOnThread(runner);
    }

    public void add(CounterName name, LongSupplier value) {
        added.add(new Source(name, value));
    }

    @Override
    public void observe(Host host, Decisions decisions, int from, int to) {}

    @Override
    public void tablesChanged(Host host) {
        for (PortStatistics port : host.device().statistics().ports()) {
            if (known.add(port)) {
                String number = Integer.toString(port.port());
                add(host, "port", number, "rx_frames", port::frames);
                add(host, "port", number, port.counters(), PortCounter.values());
                add(host, "reason", number, port.reasons(), Reason.values());
            }
        }
        for (JobEntry job : host.allJobs()) {
            if (known.add(job)) {
                add(host, "job", job.name(), "packets", job::packets);
                add(host, "job", job.name(), "bytes", job::bytes);
                add(host, "job", job.name(), "rejected", job::rejected);
            }
        }
        for (QueueRing queue : host.allQueues()) {
            if (known.add(queue)) {
                add(host, "queue", queue.name(), "packets", queue::packets);
                add(host, "queue", queue.name(), "bytes", queue::bytes);
                add(host, "queue", queue.name(), "discarded", queue::discarded);
            }
        }
        for (Inventory.KeyInfo key : host.device().keys()) {
            if (known.add(key.counters())) {
                add(host, "key", key.name(), key.counters(), KeyCounter.values());
            }
        }
    }

    /** Leaves the final values in the file. */
    @Override
    public void close() {
        runner.close();
        try (channel) {
            if (failure != null) {
                throw new IOException(failure.getMessage(), failure);
            }
            publish();
        } catch (IOException e) {
            throw new BadInputException(path, e);
        }
    }

    private <N extends Enum<N>> void add(Host host, String kind, String subject, Counters<N> counters, N[] names) {
        for (N name : names) {
            add(host, kind, subject, name.name().toLowerCase(Locale.ROOT), () -> counters.get(name));
        }
    }

    private void add(Host host, String kind, String subject, String counter, LongSupplier value) {
        add(new CounterName(host.name(), kind, subject, counter), value);
    }

    private void publish() throws IOException {
        for (Source source = added.poll(); source != null; source = added.poll()) {
            Entry entry = entries.get(source.name);
            (entry != null ? entry : append(source.name)).parts.add(source.value);
        }
        for (Entry entry : entries.values()) {
            long value = 0;
            for (LongSupplier part : entry.parts) {
                value += part.getAsLong();
            }
            if (file.getLong(entry.offset) != value) {
                file.putLongRelease(entry.offset, value);
            }
        }
        file.putLongRelease(CounterFile.USED_OFFSET, used);
    }

    private Entry append(CounterName name) throws IOException {
        byte[] label = name.encode();
        Entry entry = new Entry(used, new ArrayList<>(1));
        int end = used + CounterFile.recordLength(label.length);
        if (end > file.capacity()) {
            // Real zeros, so that a full disk is an error now and not a crash later.
            ByteBuffer zeros = ByteBuffer.allocate(Math.max(1 << 16, end));
            while (zeros.hasRemaining()) {
                channel.write(zeros);
            }
            file.wrap(channel.map(FileChannel.MapMode.READ_WRITE, 0, channel.size()));
            file.putLong(0, CounterFile.MAGIC);
        }
        file.putInt(used + CounterFile.LABEL_OFFSET, label.length);
        file.putBytes(used + CounterFile.LABEL_OFFSET + Integer.BYTES, label);
        used = end;
        entries.put(name, entry);
        return entry;
    }
}
