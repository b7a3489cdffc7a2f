package org.uetmodel.core.tables;

import static org.uetmodel.core.Errno.EDEADLK;

import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** Read-copy-update: readers mark their batches, and a writer waits until each has left the batch that it was in. */
public final class Readers {
    private final List<Section> sections = new CopyOnWriteArrayList<>();

    /** One reader's mark. Entering and leaving never wait. One thread uses it at a time. */
    public final class Section implements AutoCloseable {
        /** Odd inside a batch. */
        private final AtomicLong phase = new AtomicLong();

        private long threadId;

        public void enter() {
            threadId = Thread.currentThread().getId();
            // A volatile write: the tables are read only after a writer can see that we are inside.
            phase.set(phase.getPlain() + 1);
            // Some tables are read plainly, and only a volatile read keeps a plain one from passing that write.
            phase.get();
        }

        public void leave() {
            phase.setRelease(phase.getPlain() + 1);
        }

        @Override
        public void close() {
            sections.remove(this);
        }
    }

    public Section register() {
        Section section = new Section();
        sections.add(section);
        return section;
    }

    /** Throws EDEADLK if this thread is inside a batch, where it could never see a grace period end. */
    public void requireQuiescent() {
        for (Section section : sections) {
            if ((section.phase.get() & 1) == 1
                    && section.threadId == Thread.currentThread().getId()) {
                throw EDEADLK.because("a control call cannot be made from inside a batch");
            }
        }
    }

    /** Returns once no reader can still hold anything that was unpublished before the call. */
    void synchronize() {
        VarHandle.fullFence();
        for (Section section : sections) {
            long phase = section.phase.get();
            for (int spins = 0; (phase & 1) == 1 && section.phase.get() == phase; spins++) {
                if (spins < 1000) {
                    Thread.onSpinWait();
                } else {
                    LockSupport.parkNanos(10_000);
                }
            }
        }
    }
}
