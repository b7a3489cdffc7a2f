package org.uetmodel.core.transport;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A binary heap of PDCs by deadline. Each PDC knows its place, so moving one allocates nothing. */
final class PdcTimers {
    private final List<Pdc> heap = new ArrayList<>(0);

    long earliest() {
        return heap.isEmpty() ? Transport.NEVER : heap.get(0).deadline;
    }

    /** Removes and returns a PDC whose time has come. */
    @Nullable
    Pdc takeDue(long now) {
        if (heap.isEmpty() || earliest() > now) {
            return null;
        }
        Pdc due = heap.get(0);
        cancel(due);
        return due;
    }

    /** Makes sure that the PDC is woken no later than this. Waking early is harmless, so deadlines are never put off. */
    void wakeBy(Pdc pdc, long deadline) {
        if (pdc.removed || (pdc.timerIndex >= 0 && pdc.deadline <= deadline)) {
            return;
        }
        if (pdc.timerIndex < 0) {
            pdc.timerIndex = heap.size();
            heap.add(pdc);
        }
        pdc.deadline = deadline;
        settle(pdc, pdc.timerIndex);
    }

    void cancel(Pdc pdc) {
        if (pdc.timerIndex >= 0) {
            Pdc last = heap.remove(heap.size() - 1);
            if (last != pdc) {
                settle(last, pdc.timerIndex);
            }
            pdc.timerIndex = -1;
        }
    }

    private void settle(Pdc pdc, int from) {
        int at = from;
        while (at > 0 && heap.get((at - 1) / 2).deadline > pdc.deadline) {
            at = move((at - 1) / 2, at);
        }
        for (int child = 2 * at + 1; child < heap.size(); child = 2 * at + 1) {
            int earlier = child + 1 < heap.size() && heap.get(child + 1).deadline < heap.get(child).deadline
                    ? child + 1
                    : child;
            if (heap.get(earlier).deadline >= pdc.deadline) {
                break;
            }
            at = move(earlier, at);
        }
        heap.set(at, pdc);
        pdc.timerIndex = at;
    }

    private int move(int from, int to) {
        heap.set(to, heap.get(from));
        heap.get(to).timerIndex = to;
        return from;
    }
}
