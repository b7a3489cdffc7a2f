package org.uetmodel.emu.pipeline;

import org.agrona.concurrent.Agent;
import org.jctools.queues.atomic.SpscAtomicArrayQueue;

/** Takes classified slots in the capture's order, and gives them back to the reader. */
final class CommitterAgent implements Agent {
    private final SpscAtomicArrayQueue<Slot> inOrder;
    private final SpscAtomicArrayQueue<Slot> free;
    private final Stage stage;

    CommitterAgent(SpscAtomicArrayQueue<Slot> inOrder, SpscAtomicArrayQueue<Slot> free, Stage stage) {
        this.inOrder = inOrder;
        this.free = free;
        this.stage = stage;
    }

    @Override
    public int doWork() {
        int committed = 0;
        for (Slot slot = inOrder.peek();
                slot != null && slot.classified.getAcquire() && committed < inOrder.capacity();
                slot = inOrder.peek()) {
            stage.process(slot.chunk.decisions());
            free.add(inOrder.remove());
            committed++;
        }
        return committed;
    }

    @Override
    public String roleName() {
        return "uet-committer";
    }
}
