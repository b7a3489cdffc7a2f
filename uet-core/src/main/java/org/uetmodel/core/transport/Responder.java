package org.uetmodel.core.transport;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.steering.AddressChecks;
import org.uetmodel.core.steering.Packet;
import org.uetmodel.core.steering.Reason;
import org.uetmodel.core.steering.Verdict;
import org.uetmodel.core.tables.EndpointEntry;
import org.uetmodel.core.tables.JobEntry;
import org.uetmodel.core.tables.LabelRow;
import org.uetmodel.core.tables.QueueRing;
import org.uetmodel.core.tables.QueueSettings;
import org.uetmodel.core.tables.RegionEntry;
import org.uetmodel.wire.Field;
import org.uetmodel.wire.MediumRequest;
import org.uetmodel.wire.NextHeader;
import org.uetmodel.wire.Opcode;
import org.uetmodel.wire.SesRequest;
import org.uetmodel.wire.StandardRequest;

/** The target side of SES: it puts a checked request into a posted buffer or a region. A refused one changes nothing. */
final class Responder {
    /** The response to the last request. */
    final Response response = new Response();
    /** What the last request left to return, if it was a long read. */
    @Nullable
    ReadReturn readReturn;

    private final Engine engine;
    private final Trigger trigger;
    private final Packet request;
    private final AddressChecks addressChecks;
    private final Atomics atomics = new Atomics();
    /** The slot that {@link #admit} found, or null if the message needs none. */
    private @Nullable Completion admitted;

    Responder(Engine engine, AddressChecks addressChecks) {
        this.engine = engine;
        this.addressChecks = addressChecks;
        trigger = engine.trigger;
        request = trigger.packet;
    }

    /**
     * Returns the final reason. Unless its verdict is to drop, {@link #response} holds the answer.
     *
     * @param pdc null for RUDI and UUD
     * @param checked the result of the stateless checks
     */
    Reason handle(@Nullable Pdc pdc, Reason checked) {
        response.reset(request, trigger.psn);
        readReturn = null;
        Reassembly partial = pdc == null || response.small ? null : find(pdc.receiving().reassemblies);
        Reason reason = checked == Reason.OK ? execute(pdc, partial) : checked;
        if (partial != null
                && (reason != Reason.OK || request.opcode() == Opcode.MSG_ERROR)
                && partial.verdict == Reason.OK
                && reason.verdict() != Verdict.DROP) {
            partial.fail(reason == Reason.OK ? Reason.BAD_MESSAGE : reason);
        }
        if (reason.verdict() == Verdict.REFUSE) {
            response.reset(response.messageId, response.jobId, 0).code = requireNonNull(reason.returnCode());
            response.generation = reason == Reason.BAD_GENERATION ? LabelRow.generation(request.cell()) : 0;
        } else if (reason == Reason.OK) {
            ring().count(request.payloadLength());
            engine.tables.jobs().counters().countDelivered(request.jobSlot(), request.payloadLength());
        }
        return reason;
    }

    /** Forgets the messages that are whole, and those of which no more can come. */
    static void prune(ReceiveWindow window, boolean all) {
        for (int i = window.reassemblies.size() - 1; i >= 0; i--) {
            Reassembly partial = window.reassemblies.get(i);
            if (all || partial.missing <= 0 || window.expectedPsn() - partial.highestPsn > 1) {
                partial.fail(Reason.BAD_MESSAGE);
                partial.tenant.messages--;
                window.reassemblies.remove(i);
            }
        }
    }

    private @Nullable Reassembly find(List<Reassembly> reassemblies) {
        for (int i = 0; i < reassemblies.size(); i++) {
            Reassembly partial = reassemblies.get(i);
            if (partial.messageId == response.messageId) {
                return partial;
            }
        }
        return null;
    }

    private Reason execute(@Nullable Pdc pdc, @Nullable Reassembly partial) {
        return switch (requireNonNull(request.opcode())) {
            case NO_OP, MSG_ERROR -> Reason.OK;
            case READ -> read(pdc);
            case ATOMIC, FETCHING_ATOMIC -> atomic();
            case WRITE -> pdc == null ? place(null) : receive(pdc, partial);
            case SEND, TAGGED_SEND -> receive(pdc, partial);
            case DATAGRAM_SEND -> pdc == null ? receive(null, null) : Reason.UNSUPPORTED;
            default -> Reason.UNSUPPORTED;
        };
    }

    private Reason receive(@Nullable Pdc pdc, @Nullable Reassembly known) {
        boolean whole = request.payloadLength() == request.requestLength();
        if (!whole && (pdc == null || response.small)) {
            return Reason.BAD_MESSAGE;
        }
        WorkQueue queue = engine.queue(ring());
        if (pdc == null || (whole && known == null)) {
            Reason reason = admit(pdc, queue, null);
            if (reason == Reason.OK) {
                place(admitted);
                complete(pdc, queue, admitted);
            }
            return reason;
        }
        Reassembly partial = known != null
                ? known
                : new Reassembly(engine.pdcs.tenant(trigger.job()), endpoint(), queue, request, trigger.psn);
        if (partial.endpoint != endpoint()
                || partial.tenant.job != trigger.job()
                || partial.opcode != request.opcode()
                || partial.length != request.requestLength()) {
            return Reason.BAD_MESSAGE;
        }
        Reason reason = partial.verdict == Reason.OK ? admit(pdc, queue, partial.slot) : partial.verdict;
        if (reason.verdict() == Verdict.DROP) {
            return reason;
        }
        if (known == null) {
            partial.tenant.messages++;
            pdc.receiving().reassemblies.add(partial);
        }
        partial.highestPsn += Math.max(0, trigger.psn - partial.highestPsn);
        partial.missing -= request.payloadLength();
        if (reason != Reason.OK) {
            partial.fail(reason);
            return reason;
        }
        place(admitted);
        partial.slot = partial.missing > 0 ? admitted : null;
        if (partial.missing <= 0) {
            complete(pdc, queue, admitted);
        }
        return Reason.OK;
    }

    private Reason admit(@Nullable Pdc pdc, WorkQueue queue, @Nullable Completion held) {
        admitted = held;
        Opcode opcode = requireNonNull(request.opcode());
        if (held != null || engine.settings.endlessBuffers || (opcode == Opcode.WRITE && !hasHeaderData())) {
            return Reason.OK;
        }
        JobEntry job = trigger.job();
        if (!queue.hasSlotFor(job, engine.tables.jobs().size())) {
            return noRoom(pdc, queue, Reason.QUEUE_FULL);
        }
        long tag = opcode.isTagged() ? longField(StandardRequest.MATCH_BITS) : 0;
        Completion matched = opcode == Opcode.WRITE ? null : queue.match(opcode.isTagged(), tag, job);
        if (matched == null && opcode != Opcode.WRITE) {
            return noRoom(pdc, queue, Reason.NO_BUFFER);
        }
        if (matched != null && requireNonNull(matched.buffer).capacity() < request.requestLength()) {
            return Reason.TOO_LONG;
        }
        Completion slot = queue.admit(matched, opcode, job);
        slot.tag = tag;
        slot.length = request.requestLength();
        slot.initiator = (int) longField(StandardRequest.INITIATOR);
        slot.headerData = 0;
        admitted = slot;
        return Reason.OK;
    }

    /** An ordered PDC is held at PDS, so that nothing overtakes. An unordered one is answered, so that its window moves on. */
    private Reason noRoom(@Nullable Pdc pdc, WorkQueue queue, Reason lack) {
        QueueSettings.Policy policy = queue.ring.settings().policy();
        if (pdc == null) {
            return Reason.NO_ROOM;
        }
        if (policy == QueueSettings.Policy.CREDIT) {
            queue.waiting.add(pdc);
        }
        if (policy == QueueSettings.Policy.DISCONNECT) {
            return Reason.DISCONNECTED;
        }
        return pdc.isOrdered() ? Reason.NO_ROOM : policy == QueueSettings.Policy.CREDIT ? Reason.HELD : lack;
    }

    private Reason place(@Nullable Completion slot) {
        if (slot != null && hasHeaderData()) {
            slot.headerData = longField(response.small ? MediumRequest.HEADER_DATA : StandardRequest.HEADER_DATA);
        }
        if (!trigger.isWhole()) {
            return Reason.OK;
        }
        if (request.opcode() == Opcode.WRITE) {
            region().memory()
                    .write(
                            request.bufferOffset() + request.messageOffset(),
                            trigger.body,
                            request.payloadOffset(),
                            request.payloadLength());
        } else if (slot != null) {
            requireNonNull(slot.buffer)
                    .putBytes(
                            (int) request.messageOffset(),
                            trigger.body,
                            request.payloadOffset(),
                            request.payloadLength());
        }
        return Reason.OK;
    }

    private void complete(@Nullable Pdc pdc, WorkQueue queue, @Nullable Completion slot) {
        if (slot != null) {
            slot.peer = (pdc != null ? pdc : trigger.route()).peer;
            queue.complete(slot);
        }
    }

    private Reason read(@Nullable Pdc pdc) {
        long rest = request.requestLength() - request.messageOffset();
        long asked = response.small ? rest : request.is(SesRequest.SOM) ? 0 : longField(StandardRequest.PAYLOAD_LENGTH);
        // The first request has no length of its own: it asks for one payload MTU, or all if it is also the last.
        long length = asked != 0
                ? asked
                : request.is(SesRequest.EOM)
                        ? rest
                        : Math.min(rest, engine.payloadMtu(pdc != null ? pdc : trigger.route()));
        if (length > rest || length > Emitter.MAX_RESPONSE_DATA) {
            return Reason.BAD_MESSAGE;
        }
        long offset = request.bufferOffset() + request.messageOffset();
        if (pdc == null || request.requestLength() <= engine.settings.maxAckData) {
            region().memory().read(offset, response.carry((int) length), 0, (int) length);
        } else {
            Tenant tenant = engine.pdcs.tenant(trigger.job());
            tenant.messages++;
            readReturn = new ReadReturn(tenant, endpoint(), region(), offset, (int) length, response.copy());
        }
        return Reason.OK;
    }

    private Reason atomic() {
        Reason reason = Atomics.check(request);
        if (reason == Reason.OK && trigger.isWhole()) {
            atomics.execute(request, trigger.body, region().memory(), response);
        }
        return reason;
    }

    private boolean hasHeaderData() {
        return request.is(SesRequest.HD)
                && request.is(SesRequest.SOM)
                && request.nextHeader() != NextHeader.REQUEST_SMALL;
    }

    /** 0 for a small header, which ends before any of these fields. */
    private long longField(Field<?> field) {
        return request.nextHeader() == NextHeader.REQUEST_SMALL ? 0 : field.read(trigger.body, request.sesOffset());
    }

    QueueRing ring() {
        return engine.tables.queues().get(LabelRow.queueSlot(request.cell()));
    }

    private EndpointEntry endpoint() {
        return engine.tables.endpoints().get(LabelRow.endpointSlot(request.cell()));
    }

    private RegionEntry region() {
        return requireNonNull(addressChecks.region(request));
    }
}
