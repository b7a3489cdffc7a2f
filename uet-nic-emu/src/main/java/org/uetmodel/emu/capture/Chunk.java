package org.uetmodel.emu.capture;

import java.nio.ByteBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.uetmodel.core.steering.Decisions;
import org.uetmodel.core.steering.FrameBatch;

/** A reusable piece of a capture: its bytes, its frames and their decisions. One thread owns it at a time. */
public final class Chunk {
    /** The longest frame, which is also libpcap's limit. */
    public static final int MAX_FRAME_LENGTH = 1 << 18;
    /** The longest record that is read whole: a frame and its options. */
    static final int CAPACITY = 2 * MAX_FRAME_LENGTH;

    private static final int MAX_FRAMES = 4096;

    final byte[] array = new byte[CAPACITY];
    final ByteBuffer bytes = ByteBuffer.wrap(array);
    final UnsafeBuffer buffer = new UnsafeBuffer(array);

    private final FrameBatch batch = new FrameBatch(MAX_FRAMES);
    private final Decisions decisions = new Decisions(batch);

    public FrameBatch batch() {
        return batch;
    }

    public Decisions decisions() {
        return decisions;
    }

    public void reset(long firstFrameNumber) {
        batch.reset(array, firstFrameNumber);
        decisions.forget();
    }

    /** Whether {@link #append} can take any frame. */
    public boolean hasRoom() {
        return !batch.isFull() && end() <= CAPACITY - MAX_FRAME_LENGTH;
    }

    /** Copies a frame in. */
    public void append(FrameBatch from, int frame) {
        int length = from.capturedLength(frame);
        System.arraycopy(from.bytes(), from.offset(frame), array, end(), length);
        batch.add(end(), length, from.wireLength(frame), from.arrival(frame), from.timestampNanos(frame));
    }

    private int end() {
        return batch.size() == 0 ? 0 : batch.capturedEnd(batch.size() - 1);
    }
}
