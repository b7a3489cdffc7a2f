package org.uetmodel.emu.inspect;

import java.util.Iterator;
import org.uetmodel.core.steering.Reason;
import org.uetmodel.emu.capture.Chunk;
import org.uetmodel.emu.capture.FrameSource;

/** A generator's frames, as if from a capture. */
public final class GeneratedFrames implements FrameSource {
    private final Generator generator;
    private final Iterator<Reason> reasons;

    /** @param reasons one for each frame */
    public GeneratedFrames(Generator generator, Iterator<Reason> reasons) {
        this.generator = generator;
        this.reasons = reasons;
    }

    @Override
    public boolean fill(Chunk chunk, long firstFrameNumber) {
        chunk.reset(firstFrameNumber);
        while (chunk.hasRoom() && reasons.hasNext()) {
            long number = firstFrameNumber + chunk.batch().size();
            chunk.append(generator.next(reasons.next(), number), 0);
        }
        return chunk.batch().size() > 0;
    }

    @Override
    public boolean mayWait() {
        return false;
    }

    @Override
    public void close() {}
}
