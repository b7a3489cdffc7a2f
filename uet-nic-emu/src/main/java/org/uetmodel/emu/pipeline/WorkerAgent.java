package org.uetmodel.emu.pipeline;

import org.agrona.concurrent.Agent;
import org.jctools.queues.atomic.SpscAtomicArrayQueue;
import org.uetmodel.core.steering.Classifier;

/** Classifies the slots that its reader has filled. */
final class WorkerAgent implements Agent {
    private final SpscAtomicArrayQueue<Slot> filled;
    private final Classifier classifier;

    WorkerAgent(SpscAtomicArrayQueue<Slot> filled, Classifier classifier) {
        this.filled = filled;
        this.classifier = classifier;
    }

    @Override
    public int doWork() {
        Slot slot = filled.poll();
        if (slot == null) {
            return 0;
        }
        classifier.classify(slot.chunk.decisions());
        slot.classified.setRelease(true);
        return 1;
    }

    @Override
    public void onClose() {
        classifier.close();
    }

    @Override
    public String roleName() {
        return "uet-worker";
    }
}
