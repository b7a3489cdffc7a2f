package org.uetmodel.emu.pipeline;

import java.util.concurrent.atomic.AtomicBoolean;
import org.jctools.queues.atomic.SpscAtomicArrayQueue;
import org.uetmodel.emu.capture.Chunk;

/** A chunk on its way round the pipeline. */
final class Slot {
    final Chunk chunk = new Chunk();
    /** Set by the worker once the decisions are written; the committer then owns the chunk. */
    final AtomicBoolean classified = new AtomicBoolean();

    private final SpscAtomicArrayQueue<Slot> toReader;

    Slot(SpscAtomicArrayQueue<Slot> toReader) {
        this.toReader = toReader;
    }

    /** For the committer. */
    void giveBack() {
        toReader.add(this);
    }
}
