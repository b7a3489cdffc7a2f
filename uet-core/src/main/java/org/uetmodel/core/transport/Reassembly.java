package org.uetmodel.core.transport;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.uetmodel.core.steering.Packet;
import org.uetmodel.core.steering.Reason;
import org.uetmodel.core.tables.EndpointEntry;
import org.uetmodel.wire.Opcode;
import org.uetmodel.wire.StandardRequest;

/** A message of several packets, while it arrives. */
final class Reassembly {
    final Tenant tenant;
    final EndpointEntry endpoint;
    final WorkQueue queue;
    final int messageId;
    final Opcode opcode;
    final long length;
    long missing;
    /** A message's packets have consecutive PSNs, so once the PSN after this has come, no more of it will. */
    int highestPsn;

    /** The first refusal holds for the rest of the message. */
    Reason verdict = Reason.OK;

    @Nullable
    Completion slot;

    Reassembly(Tenant tenant, EndpointEntry endpoint, WorkQueue queue, Packet first, int psn) {
        this.tenant = tenant;
        this.endpoint = endpoint;
        this.queue = queue;
        messageId = first.get(StandardRequest.MESSAGE_ID);
        opcode = requireNonNull(first.opcode());
        length = first.requestLength();
        missing = length;
        highestPsn = psn;
    }

    /** Gives back its buffer and its slot. */
    void fail(Reason reason) {
        verdict = reason;
        if (slot != null) {
            queue.abandon(slot);
            slot = null;
        }
    }
}
