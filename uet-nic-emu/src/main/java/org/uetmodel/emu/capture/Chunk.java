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

    void reset(long firstFrameNumber) {
        batch.reset(array, firstFrameNumber);
        decisions.forget();
    }
}
