package org.uetmodel.emu.pipeline;

import java.util.concurrent.atomic.AtomicBoolean;
import org.uetmodel.core.steering.Classifier;
import org.uetmodel.emu.capture.Chunk;

/** A chunk on its way round the pipeline. */
final class Slot {
    final Chunk chunk = new Chunk();
    /** Set by the worker once the decisions are written; the committer then owns the chunk. */
    final AtomicBoolean classified = new AtomicBoolean();

    void classify(Classifier classifier) {
        classifier.classify(chunk.decisions());
        classified.setRelease(true);
    }
}
