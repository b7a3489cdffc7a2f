package org.uetmodel.core.verbs;

import static org.uetmodel.core.Errno.EINVAL;

import java.util.function.Consumer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.steering.Decisions;
import org.uetmodel.core.steering.FrameBatch;
import org.uetmodel.core.steering.Reason;
import org.uetmodel.core.tables.JobEntry;
import org.uetmodel.core.transport.Completion;
import org.uetmodel.core.transport.Transport;
import org.uetmodel.core.transport.Work;

/**
 * A device with its transport on: frames in, frames out through its sink, and a next deadline. One thread uses it, and
 * passes the time in nanoseconds from any origin that is not negative. Control calls may come from any thread.
 */
public final class Nic implements AutoCloseable {
    private final Device device;
    private final Transport transport;
    private final Runnable onClose;
    private final Decisions single = new Decisions(new FrameBatch(1));
    private long frames;

    Nic(Device device, Transport transport, Runnable onClose) {
        this.device = device;
        this.transport = transport;
        this.onClose = onClose;
    }

    /** Takes an Ethernet frame at the start of the array, which is not kept, and says what became of it. */
    public Reason receive(int port, byte[] frame, int length, long nowNanos) {
        single.batch().reset(frame, ++frames).add(0, length, port);
        receive(single, 0, nowNanos);
        return single.reason(0);
    }

    /** Takes one frame of a batch, and records its decision there. */
    public void receive(Decisions decisions, int frame, long nowNanos) {
        transport.enter(nowNanos);
        try {
            transport.catchUp();
            transport.receive(decisions, frame);
        } finally {
            transport.leave();
        }
    }

    /** When {@link #tick} must next be called, or {@link Transport#NEVER}. Any other call may bring it forward. */
    public long nextDeadline() {
        return transport.nextDeadline();
    }

    /** Retransmits, retries and closes, as far as that is due. */
    public void tick(long nowNanos) {
        transport.enter(nowNanos);
        try {
            transport.catchUp();
            transport.expire();
        } finally {
            transport.leave();
        }
    }

    /**
     * Posts an operation in the jkey's job. Its completion goes to the queue. The NIC checks it as {@link Transmitter}
     * does, and throws if it is not allowed.
     *
     * @return false, with nothing posted, while as many operations as the queue's depth have not been polled
     */
    public boolean post(Jkey jkey, Destination destination, Queue queue, Work work, long nowNanos) {
        transport.enter(nowNanos);
        try {
            transport.catchUp();
            requireOwn(queue).requireOwner(jkey.owner);
            JobAddress to = destination.authorize(jkey.domain, jkey);
            return transport.post(
                    jkey.authority, to.peer(), destination.key(jkey), to.qpn().toBits(), queue.ring, work);
        } finally {
            transport.leave();
        }
    }

    /** Posts a buffer for the next untagged send of any job that feeds the queue. Returns false if the queue is full. */
    public boolean postReceive(Queue queue, MutableDirectBuffer buffer, long id) {
        return postBuffer(queue, buffer, id, false, 0, 0, null);
    }

    /**
     * Posts a buffer for a send whose tag equals this one outside the ignored bits.
     *
     * @param onlyJob keeps other jobs that feed the queue from matching it; null for any
     */
    public boolean postTagged(
            Queue queue, MutableDirectBuffer buffer, long id, long tag, long ignoredBits, @Nullable Jkey onlyJob) {
        if (onlyJob != null) {
            onlyJob.requireOwner(queue.owner);
            onlyJob.job.requireLive();
        }
        return postBuffer(queue, buffer, id, true, tag, ignoredBits, onlyJob == null ? null : onlyJob.job.entry());
    }

    /** Passes on the queue's completions and returns how many. The consumer may call the NIC. */
    public int poll(Queue queue, Consumer<Completion> consumer) {
        int count = 0;
        for (Completion next = take(requireOwn(queue)); next != null; next = queue.isOpen() ? take(queue) : null) {
            try {
                consumer.accept(next);
            } finally {
                transport.recycle(queue.ring, next);
            }
            count++;
        }
        return count;
    }

    /** How many PDCs it holds, closed ones that still turn away late packets included. */
    public int pdcCount() {
        return transport.pdcCount();
    }

    @Override
    public void close() {
        transport.close();
        onClose.run();
    }

    private boolean postBuffer(
            Queue queue,
            MutableDirectBuffer buffer,
            long id,
            boolean tagged,
            long tag,
            long ignoredBits,
            @Nullable JobEntry onlyJob) {
        transport.enter(0);
        try {
            transport.catchUp();
            return transport.postBuffer(requireOwn(queue).ring, buffer, id, tagged, tag, ignoredBits, onlyJob);
        } finally {
            transport.leave();
        }
    }

    private @Nullable Completion take(Queue queue) {
        transport.enter(0);
        try {
            transport.catchUp();
            return transport.take(queue.ring);
        } finally {
            transport.leave();
        }
    }

    private Queue requireOwn(Queue queue) {
        queue.requireOpen();
        if (queue.owner.device != device) {
            throw EINVAL.because(queue + " is on another device");
        }
        return queue;
    }
}
