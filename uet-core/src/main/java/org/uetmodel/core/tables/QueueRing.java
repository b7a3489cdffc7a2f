package org.uetmodel.core.tables;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.function.Consumer;
import org.uetmodel.core.counters.Traffic;

/**
 * A hardware queue: a ring of {@link Descriptor}s from the committer to one consumer. Both ends are wait-free. It is not
 * a library's ring because there are thousands, and a descriptor is two words with no header.
 */
public final class QueueRing implements Traffic {
    private static final VarHandle HEAD = field("head");
    private static final VarHandle TAIL = field("tail");
    private static final VarHandle DISCARDED = field("discarded");

    private static final VarHandle PACKETS = field("packets");
    private static final VarHandle BYTES = field("bytes");

    private final long[] words;
    /** The length of {@link #words}, less one, kept here to spare a cache line. */
    private final int mask;

    private final int slot;
    private long tail;
    private long head;
    /** The position that is at index 0. An empty ring starts there again, so one that is kept drained touches one cache line. */
    private long origin;

    @SuppressWarnings("UnusedVariable") // Read through its handle.
    private long packets;

    @SuppressWarnings("UnusedVariable")
    private long bytes;

    private long discarded;
    private volatile int tenants;
    private final String name;
    private final QueueSettings settings;

    public QueueRing(String name, int slot, QueueSettings settings) {
        this.name = name;
        this.slot = slot;
        this.settings = settings;
        words = new long[2 * settings.depth()];
        mask = words.length - 1;
    }

    /** As {@code process/queue}. */
    public String name() {
        return name;
    }

    public int slot() {
        return slot;
    }

    public QueueSettings settings() {
        return settings;
    }

    /** How many jobs can feed it, with the requests of no job as one. {@link Integer#MAX_VALUE} if any job can. */
    public int tenants() {
        return tenants;
    }

    public void tenants(int tenants) {
        this.tenants = tenants;
    }

    @Override
    public long packets() {
        return (long) PACKETS.getOpaque(this);
    }

    @Override
    public long bytes() {
        return (long) BYTES.getOpaque(this);
    }

    /** For the committer. Plain writes, which the end of its batch publishes. */
    public void count(int payloadLength) {
        packets++;
        bytes += payloadLength;
    }

    /** For the consumer. */
    public void countDiscarded() {
        DISCARDED.setOpaque(this, discarded + 1);
    }

    /** The descriptors that were still queued when their job ended. */
    public long discarded() {
        return (long) DISCARDED.getOpaque(this);
    }

    /** For the committer: reads the memory that the next offer will write. */
    public long touch() {
        return tail + words[0];
    }

    /** For the committer. Returns how many descriptors were ahead of this one, or -1 if the ring is full. */
    public int offer(long frameNumber, int payloadLength, long jobAndLabel) {
        long position = tail;
        int ahead = (int) (position - (long) HEAD.getAcquire(this));
        if (ahead > mask) {
            return -1;
        }
        // The consumer reads the origin only while it has descriptors to take, and so never as it moves.
        origin += (position - origin) & ((ahead - 1L) >> 63);
        int at = (int) (position - origin) & mask;
        words[at] = Descriptor.frameWord(frameNumber, payloadLength);
        words[at + 1] = jobAndLabel;
        TAIL.setRelease(this, position + 2);
        count(payloadLength);
        return ahead >>> 1;
    }

    /** For the consumer. Passes on what is queued, apart from the descriptors of ended jobs, and returns how many. */
    public int poll(Descriptor descriptor, Consumer<Descriptor> handler) {
        long end = (long) TAIL.getAcquire(this);
        long position = head;
        int handled = 0;
        try {
            while (position != end) {
                int at = (int) (position - origin) & mask;
                position += 2;
                if (descriptor.load(words[at], words[at + 1])) {
                    handler.accept(descriptor);
                    handled++;
                } else {
                    countDiscarded();
                }
            }
        } finally {
            HEAD.setRelease(this, position);
        }
        return handled;
    }

    private static VarHandle field(String name) {
        try {
            return MethodHandles.lookup().findVarHandle(QueueRing.class, name, long.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }
}
