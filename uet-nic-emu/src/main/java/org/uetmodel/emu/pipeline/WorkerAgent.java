package org.uetmodel.emu.pipeline;

import org.agrona.concurrent.Agent;
import org.jctools.queues.atomic.SpscAtomicArrayQueue;
import org.uetmodel.core.steering.Classifier;

/** Classifies the slots that the reader hands it. */
final class WorkerAgent implements Agent {
    /** One to work on and one to follow. More would only go cold. */
    private static final int BACKLOG = 2;

    private final SpscAtomicArrayQueue<Slot> inbox = new SpscAtomicArrayQueue<>(2 * BACKLOG);
    private final Classifier classifier;

    WorkerAgent(Classifier classifier) {
        this.classifier = classifier;
    }

    /** For the reader's thread. */
    boolean offer(Slot slot) {
        return inbox.size() < BACKLOG && inbox.offer(slot);
    }

    @Override
    public int doWork() {
        Slot slot = inbox.poll();
        if (slot == null) {
            return 0;
        }
        slot.classify(classifier);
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
