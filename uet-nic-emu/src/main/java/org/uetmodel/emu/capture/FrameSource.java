package org.uetmodel.emu.capture;

import java.util.function.Consumer;

/** Frames in order. */
public interface FrameSource extends AutoCloseable {
    /**
     * Puts the next frames in the chunk, or returns false at the end. Damage is thrown only once the frames before it
     * have been returned.
     */
    boolean fill(Chunk chunk, long firstFrameNumber);

    /** Whether {@link #fill} may wait for a writer, as on a pipe. */
    boolean mayWait();

    /** Any thread may call it. A waiting {@link #fill} then returns false. */
    @Override
    void close();

    /** Reads to the end on this thread. The batch is valid only during the call. */
    default void forEach(Consumer<Chunk> consumer) {
        Chunk chunk = new Chunk();
        for (long next = 1; fill(chunk, next); next += chunk.batch().size()) {
            consumer.accept(chunk);
        }
    }
}
