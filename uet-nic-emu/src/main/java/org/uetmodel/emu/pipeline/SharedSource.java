package org.uetmodel.emu.pipeline;

import java.util.concurrent.atomic.AtomicBoolean;
import org.jctools.queues.atomic.SpscAtomicArrayQueue;
import org.uetmodel.emu.capture.FrameSource;

/**
 * A source that readers take turns at. None waits for its turn: it finds the source busy, and does other work. The turn
 * also makes its holder the one producer of the committer's ring.
 */
final class SharedSource {
    private final FrameSource source;
    private final SpscAtomicArrayQueue<Slot> inOrder;
    /** It stays set after the end or a failure. */
    private final AtomicBoolean busy = new AtomicBoolean();

    private long nextFrameNumber = 1;
    private volatile boolean ended;

    /** @param inOrder has room for every slot */
    SharedSource(FrameSource source, SpscAtomicArrayQueue<Slot> inOrder) {
        this.source = source;
        this.inOrder = inOrder;
    }

    /** Puts the next frames in the slot, and the slot in line. Returns false if the source is busy or has ended. */
    boolean tryFill(Slot slot) {
        if (busy.get() || !busy.compareAndSet(false, true)) {
            return false;
        }
        if (!source.fill(slot.chunk, nextFrameNumber)) {
            ended = true;
            return false;
        }
        nextFrameNumber += slot.chunk.batch().size();
        slot.classified.setPlain(false);
        inOrder.add(slot);
        busy.set(false);
        return true;
    }

    boolean hasEnded() {
        return ended;
    }
}
