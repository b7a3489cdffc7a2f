package org.uetmodel.emu.pipeline;

import java.util.List;
import org.agrona.concurrent.Agent;
import org.jctools.queues.atomic.SpscAtomicArrayQueue;
import org.uetmodel.core.steering.Classifier;
import org.uetmodel.emu.capture.FrameSource;

/** Fills free slots, and hands each to a worker. When they are all busy it classifies, while the bytes are in its cache. */
final class ReaderAgent implements Agent {
    private final FrameSource source;
    private final SpscAtomicArrayQueue<Slot> free;
    private final SpscAtomicArrayQueue<Slot> inOrder;
    private final WorkerAgent[] workers;
    private final Classifier classifier;
    private long nextFrameNumber = 1;
    private volatile boolean ended;

    ReaderAgent(
            FrameSource source,
            SpscAtomicArrayQueue<Slot> free,
            SpscAtomicArrayQueue<Slot> inOrder,
            List<WorkerAgent> workers,
            Classifier classifier) {
        this.source = source;
        this.free = free;
        this.inOrder = inOrder;
        this.workers = workers.toArray(new WorkerAgent[0]);
        this.classifier = classifier;
    }

    @Override
    public int doWork() {
        Slot slot = ended ? null : free.poll();
        if (slot == null) {
            return 0;
        }
        if (!source.fill(slot.chunk, nextFrameNumber)) {
            ended = true;
            return 0;
        }
        nextFrameNumber += slot.chunk.batch().size();
        slot.classified.setPlain(false);
        // Never full: it has room for every slot.
        inOrder.add(slot);
        for (WorkerAgent worker : workers) {
            if (worker.offer(slot)) {
                return 1;
            }
        }
        slot.classify(classifier);
        return 1;
    }

    boolean hasEnded() {
        return ended;
    }

    @Override
    public void onClose() {
        classifier.close();
    }

    @Override
    public String roleName() {
        return "uet-reader";
    }
}
