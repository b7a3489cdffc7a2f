package org.uetmodel.emu.journal;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.concurrent.Agent;
import org.agrona.concurrent.AgentRunner;
import org.agrona.concurrent.BackoffIdleStrategy;
import org.agrona.concurrent.IdleStrategy;
import org.agrona.concurrent.UnsafeBuffer;
import org.agrona.concurrent.ringbuffer.OneToOneRingBuffer;
import org.agrona.concurrent.ringbuffer.RingBufferDescriptor;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.steering.FrameBatch;
import org.uetmodel.core.steering.Reason;
import org.uetmodel.core.verbs.ControlListener;
import org.uetmodel.emu.config.Host;
import org.uetmodel.emu.io.BadInputException;
import org.uetmodel.emu.pipeline.Observer;
import org.uetmodel.emu.replay.Outcome;
import org.uetmodel.emu.replay.PerOutcome;
import org.uetmodel.emu.replay.Summary;

/** Writes a journal. A control call is stored before it returns; frames go through a ring to a thread of their own. */
public final class Journal implements AutoCloseable {
    private static final int RING_BYTES = 1 << 23;
    private static final int DOCUMENT_BYTES = 1 << 16;
    private static final byte[] NO_TEXTS = Entry.encodeTexts();

    private final JournalStore store;
    private final boolean withFrames;
    private final boolean mayWait;
    private final OneToOneRingBuffer ring = new OneToOneRingBuffer(
            new UnsafeBuffer(ByteBuffer.allocateDirect(RING_BYTES + RingBufferDescriptor.TRAILER_LENGTH)));
    private final AgentRunner writer;
    private final ExpandableArrayBuffer document = new ExpandableArrayBuffer(2 * DOCUMENT_BYTES);
    private final AtomicLong lost = new AtomicLong();
    private int documentLength;
    private boolean closing;
    private long lostRecorded;
    private volatile @Nullable Throwable failure;

    /** @param mayWait whether frames can wait for the disk, as a capture's can and a link's cannot */
    public Journal(Path directory, String command, boolean transport, boolean withFrames, boolean mayWait) {
        store = JournalStore.forWriting(directory);
        this.withFrames = withFrames;
        this.mayWait = mayWait;
        storeNow(Entry.Kind.START, Entry.FORMAT, command, Boolean.toString(transport));
        writer = new AgentRunner(
                new BackoffIdleStrategy(10, 10, 100_000, 5_000_000), error -> failure = error, null, new Agent() {
                    @Override
                    public int doWork() {
                        return drain();
                    }

                    @Override
                    public String roleName() {
                        return "uet-journal";
                    }
                });
        AgentRunner.startOnThread(writer);
    }

    public ControlListener listenerFor(Path configuration) {
        String device = Host.nameOf(configuration);
        return (caller, call, subject, refusal) -> storeNow(
                Entry.Kind.CONTROL,
                0,
                device,
                caller,
                call,
                subject,
                refusal == null ? "ok" : String.valueOf(refusal.getMessage()));
    }

    public Observer observer() {
        return new PerOutcome<byte[]>() {
            @Override
            protected byte[] prepare(Outcome outcome) {
                Reason reason = outcome.reason();
                return Summary.isFailure(reason)
                        ? Entry.encodeTexts(
                                outcome.device(),
                                reason.verdict().label(),
                                reason.label(),
                                outcome.returnCode(),
                                outcome.job())
                        : NO_TEXTS;
            }

            @Override
            protected void accept(byte[] texts, FrameBatch batch, int frame) {
                if (withFrames) {
                    offer(Entry.Kind.FRAME, NO_TEXTS, batch, frame, batch.capturedLength(frame));
                }
                if (texts != NO_TEXTS) {
                    offer(Entry.Kind.VERDICT, texts, batch, frame, 0);
                }
            }
        };
    }

    /** Records an event that was applied while running, in its place among the frames. For the committer's thread. */
    public void recordEvent(String yaml) {
        if (withFrames) {
            byte[] texts = Entry.encodeTexts(yaml);
            int at = claim(Entry.length(texts, 0), true);
            Entry.encode(ring.buffer(), at, Entry.Kind.EVENT, wallClock(), 0, 0, 0, texts, 0);
            ring.commit(at);
        }
    }

    public boolean recordsEvents() {
        return withFrames;
    }

    /** The records that the writer could not keep up with. */
    public long lost() {
        return lost.get();
    }

    @Override
    public void close() {
        IdleStrategy idle = new BackoffIdleStrategy();
        while (ring.size() > 0 && failure == null) {
            idle.idle();
        }
        // Not while the writer is in the store, whose files an interrupt would close.
        synchronized (this) {
            closing = true;
        }
        writer.close();
        try (store) {
            requireHealthy();
            recordLosses();
        }
    }

    private void offer(Entry.Kind kind, byte[] texts, FrameBatch batch, int frame, int byteCount) {
        int at = claim(Entry.length(texts, byteCount), mayWait);
        if (at < 0) {
            lost.setRelease(lost.getPlain() + 1);
            return;
        }
        int bytes = Entry.encode(
                ring.buffer(),
                at,
                kind,
                batch.timestampNanos(frame),
                batch.frameNumber(frame),
                batch.wireLength(frame),
                batch.arrival(frame),
                texts,
                byteCount);
        ring.buffer().putBytes(bytes, batch.bytes(), batch.offset(frame), byteCount);
        ring.commit(at);
    }

    private int claim(int length, boolean wait) {
        int at = ring.tryClaim(1, length);
        while (at < 0 && wait) {
            requireHealthy();
            LockSupport.parkNanos(50_000);
            at = ring.tryClaim(1, length);
        }
        return at;
    }

    private synchronized int drain() {
        if (closing) {
            return 0;
        }
        int records = ring.read(
                (type, buffer, at, length) -> {
                    document.putBytes(documentLength, buffer, at, length);
                    documentLength += length;
                    if (documentLength >= DOCUMENT_BYTES) {
                        storeDocument();
                    }
                },
                4096);
        if (documentLength > 0) {
            storeDocument();
        }
        recordLosses();
        return records;
    }

    private void storeDocument() {
        int length = documentLength;
        documentLength = 0;
        store.append(document.byteArray(), length);
    }

    private void recordLosses() {
        long total = lost.get();
        if (total > lostRecorded) {
            storeNow(Entry.Kind.LOST, total - lostRecorded);
            lostRecorded = total;
        }
    }

    private void storeNow(Entry.Kind kind, long number, String... texts) {
        byte[] encoded = Entry.encodeTexts(texts);
        byte[] record = new byte[Entry.length(encoded, 0)];
        Entry.encode(new UnsafeBuffer(record), 0, kind, wallClock(), number, 0, 0, encoded, 0);
        store.append(record, record.length);
    }

    private void requireHealthy() {
        if (failure != null) {
            throw new BadInputException(String.valueOf(failure.getMessage()));
        }
    }

    private static long wallClock() {
        return Duration.between(Instant.EPOCH, Instant.now()).toNanos();
    }
}
