package org.uetmodel.core.tables;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * A ring of {@link Descriptor}s from the committer to one consumer. Both ends are wait-free. It is not a library's ring
 * because there are thousands: its state and its descriptors are one array, so one that is kept drained is 64 bytes of
 * the cache.
 */
public final class Ring {
    private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(long[].class);

    // Positions count descriptors, and never wrap.
    private static final int TAIL = 0;
    private static final int HEAD = 1;
    /** The position of the array's first descriptor. An empty ring starts there again. */
    private static final int ORIGIN = 2;

    private static final int BYTES = 3;
    private static final int DESCRIPTORS = 4;

    // What is seldom used comes after the descriptors, and is counted back from the end.
    private static final int DISCARDED = 1;
    private static final int BYPASSED = 2;
    private static final int OVERHEAD = DESCRIPTORS + BYPASSED;

    private Ring() {}

    static long[] ofDepth(int depth) {
        return new long[OVERHEAD + 2 * depth];
    }

    static long packets(long[] ring) {
        return (long) WORD.getOpaque(ring, TAIL) + (long) WORD.getOpaque(ring, ring.length - BYPASSED);
    }

    static long bytes(long[] ring) {
        return (long) WORD.getOpaque(ring, BYTES);
    }

    static long discarded(long[] ring) {
        return (long) WORD.getOpaque(ring, ring.length - DISCARDED);
    }

    /** Counts a packet that needs no descriptor. */
    static void countBypassed(long[] ring, int payloadLength) {
        ring[ring.length - BYPASSED]++;
        ring[BYTES] += payloadLength;
    }

    static void countDiscarded(long[] ring) {
        WORD.setOpaque(ring, ring.length - DISCARDED, discarded(ring) + 1);
    }

    /** Reads the memory that an append to an empty ring will write. */
    public static long touch(long[] ring) {
        return ring[DESCRIPTORS + 1];
    }

    /** For the committer: how many descriptors the consumer has yet to take. */
    public static int queued(long[] ring) {
        check(ring);
        return (int) (Words.get(ring, TAIL) - Words.getAcquire(ring, HEAD));
    }

    public static boolean hasRoom(long[] ring, int queued) {
        return 2 * queued < mask(ring);
    }

    /** For the committer, which has found room. */
    public static void append(long[] ring, int queued, long frameWord, long jobAndLabel) {
        check(ring);
        long tail = Words.get(ring, TAIL);
        // The consumer uses the origin only while it has descriptors to take, and so never as it moves.
        long sinceOrigin = (tail - Words.get(ring, ORIGIN)) & (-queued >> 31);
        Words.set(ring, ORIGIN, tail - sinceOrigin);
        long at = (2 * sinceOrigin) & mask(ring);
        Words.set(ring, DESCRIPTORS + at, frameWord);
        Words.set(ring, DESCRIPTORS + at + 1, jobAndLabel);
        Words.add(ring, BYTES, frameWord & 0xFFFF);
        Words.setRelease(ring, TAIL, tail + 1);
    }

    /** For the consumer. Passes on what is queued, apart from the descriptors of ended jobs, and returns how many. */
    static int poll(long[] ring, Descriptor descriptor, Consumer<Descriptor> handler) {
        check(ring);
        long tail = Words.getAcquire(ring, TAIL);
        long position = Words.get(ring, HEAD) - Words.get(ring, ORIGIN);
        int queued = (int) (tail - Words.get(ring, HEAD));
        int left = queued;
        int handled = queued;
        try {
            while (left > 0) {
                long at = (2 * position++) & mask(ring);
                left--;
                if (descriptor.load(Words.get(ring, DESCRIPTORS + at), Words.get(ring, DESCRIPTORS + at + 1))) {
                    handler.accept(descriptor);
                } else {
                    countDiscarded(ring);
                    handled--;
                }
            }
        } finally {
            Words.setRelease(ring, HEAD, tail - left);
        }
        return handled;
    }

    /** The one bounds check: in an array of this length, every constant and every masked index is safe. */
    private static void check(long[] ring) {
        Objects.checkIndex(OVERHEAD, ring.length);
    }

    /** Reduces twice a position to the index of a descriptor's first word. */
    private static int mask(long[] ring) {
        return ring.length - OVERHEAD - 1;
    }
}
