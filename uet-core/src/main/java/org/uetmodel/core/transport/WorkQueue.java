package org.uetmodel.core.transport;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.agrona.MutableDirectBuffer;
import org.agrona.collections.Object2IntHashMap;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.tables.JobEntry;
import org.uetmodel.core.tables.QueueRing;
import org.uetmodel.wire.Opcode;
import org.uetmodel.wire.ReturnCode;

/** The transport's side of a queue: posted buffers and completions, each bounded by the queue's depth. */
final class WorkQueue {
    final QueueRing ring;
    /** The PDCs to give credit once there is room. */
    final Set<Pdc> waiting = new LinkedHashSet<>();

    private final Deque<Completion> untagged = new ArrayDeque<>(2);
    private final Deque<Completion> tagged = new ArrayDeque<>(2);
    private final Deque<Completion> done = new ArrayDeque<>(2);
    private final Deque<Completion> spare = new ArrayDeque<>(2);
    /** For each job, its messages that are arriving or are not yet polled. */
    private final Object2IntHashMap<Object> slotsByJob = new Object2IntHashMap<>(0);

    private int receiveSlots;
    private int sendSlots;

    WorkQueue(QueueRing ring) {
        this.ring = ring;
    }

    boolean post(
            MutableDirectBuffer buffer,
            long id,
            boolean isTagged,
            long tag,
            long ignoredBits,
            @Nullable JobEntry onlyJob) {
        if (untagged.size() + tagged.size() >= depth()) {
            return false;
        }
        Completion posted = blank(true);
        posted.buffer = buffer;
        posted.id = id;
        posted.matchTag = tag;
        posted.ignoredBits = ignoredBits;
        posted.onlyJob = onlyJob;
        (isTagged ? tagged : untagged).add(posted);
        return true;
    }

    /** Whether the job is within its even share, so that it cannot starve the others that feed the queue. */
    boolean hasSlotFor(@Nullable JobEntry job, int jobsOnDevice) {
        int share = Math.max(1, depth() / Math.max(1, Math.min(ring.tenants(), jobsOnDevice + 1)));
        return receiveSlots < depth() && slotsByJob.getValue(tenant(job)) < share;
    }

    /** Returns the oldest buffer that the message may use, and leaves it posted. */
    @Nullable
    Completion match(boolean isTagged, long tag, @Nullable JobEntry job) {
        Deque<Completion> posted = isTagged ? tagged : untagged;
        Completion oldest = posted.peek();
        if (oldest == null || fits(oldest, tag, job)) {
            return oldest;
        }
        for (Completion candidate : posted) {
            if (fits(candidate, tag, job)) {
                return candidate;
            }
        }
        return null;
    }

    /** Takes a slot for an arriving message, with its buffer if it needs one. */
    Completion admit(@Nullable Completion matched, Opcode opcode, @Nullable JobEntry job) {
        Completion slot = matched != null ? matched : blank(true);
        if (matched != null) {
            (opcode.isTagged() ? tagged : untagged).removeFirstOccurrence(matched);
        }
        slot.opcode = opcode;
        slot.job = job;
        count(job, 1);
        return slot;
    }

    /** Undoes {@link #admit} for a message that will never be whole. Its buffer is posted again. */
    void abandon(Completion slot) {
        count(slot.job, -1);
        if (slot.buffer != null) {
            (slot.opcode.isTagged() ? tagged : untagged).addFirst(slot);
        }
    }

    /** Returns null if as many operations as the depth are posted and not yet polled. */
    @Nullable
    Completion reserveSend() {
        if (sendSlots == depth()) {
            return null;
        }
        sendSlots++;
        return blank(false);
    }

    void complete(Completion completion) {
        done.add(completion);
    }

    /** Returns the next completion, which {@link #recycle} must get back. */
    @Nullable
    Completion take() {
        Completion next = done.poll();
        if (next != null && !next.received) {
            sendSlots--;
        } else if (next != null) {
            count(next.job, -1);
            if (next.job != null && !next.job.isLive()) {
                // The message is discarded, but its buffer must go back to its owner.
                ring.countDiscarded();
                next.status = ReturnCode.CANCELLED;
                next.job = null;
                next.length = 0;
            }
        }
        return next;
    }

    void recycle(Completion completion) {
        completion.buffer = null;
        spare.push(completion);
    }

    /** Gives back the buffers that were posted for a job that has ended. */
    void cancelOrphans() {
        for (Deque<Completion> posted : List.of(untagged, tagged)) {
            for (Completion orphan : List.copyOf(posted)) {
                if (orphan.onlyJob != null && !orphan.onlyJob.isLive()) {
                    posted.remove(orphan);
                    orphan.status = ReturnCode.CANCELLED;
                    orphan.job = null;
                    orphan.length = 0;
                    count(null, 1);
                    complete(orphan);
                }
            }
        }
    }

    private static boolean fits(Completion posted, long tag, @Nullable JobEntry job) {
        return ((posted.matchTag ^ tag) & ~posted.ignoredBits) == 0
                && (posted.onlyJob == null || posted.onlyJob == job);
    }

    private Completion blank(boolean received) {
        Completion completion = spare.isEmpty() ? new Completion() : spare.pop();
        completion.received = received;
        completion.status = ReturnCode.OK;
        completion.id = 0;
        completion.peer = null;
        completion.onlyJob = null;
        completion.generation = 0;
        return completion;
    }

    private void count(@Nullable JobEntry job, int change) {
        receiveSlots += change;
        int held = slotsByJob.getValue(tenant(job)) + change;
        if (held == 0) {
            slotsByJob.removeKey(tenant(job));
        } else {
            slotsByJob.put(tenant(job), held);
        }
    }

    private Object tenant(@Nullable JobEntry job) {
        return job == null ? this : job;
    }

    private int depth() {
        return ring.settings().depth();
    }
}
