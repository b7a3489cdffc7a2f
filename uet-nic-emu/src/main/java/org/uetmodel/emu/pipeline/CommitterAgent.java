package org.uetmodel.emu.pipeline;

import org.agrona.concurrent.Agent;
import org.jctools.queues.atomic.SpscAtomicArrayQueue;

/** Takes classified slots in the capture's order, and gives them back to their readers. */
final class CommitterAgent implements Agent {
    private final SpscAtomicArrayQueue<Slot> inOrder;
    private final Stage stage;

    CommitterAgent(SpscAtomicArrayQueue<Slot> inOrder, Stage stage) {
        this.inOrder = inOrder;
        this.stage = stage;
    }

    @Override
    public int doWork() {
        int committed = 0;
        for (Slot slot = inOrder.peek();
                slot != null && slot.classified.getAcquire() && committed < inOrder.capacity();
                slot = inOrder.peek()) {
            stage.process(slot.chunk.decisions());
            inOrder.remove().giveBack();
            committed++;
        }
        return committed;
    }

    @Override
    public String roleName() {
        return "uet-committer";
    }
}
