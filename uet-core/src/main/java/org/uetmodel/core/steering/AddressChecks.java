package org.uetmodel.core.steering;

import org.jspecify.annotations.Nullable;
import org.uetmodel.core.tables.EndpointEntry;
import org.uetmodel.core.tables.JobTable;
import org.uetmodel.core.tables.KeyEntry;
import org.uetmodel.core.tables.LabelRow;
import org.uetmodel.core.tables.LabelTable;
import org.uetmodel.core.tables.RegionEntry;
import org.uetmodel.core.tables.Space;
import org.uetmodel.core.tables.Tables;
import org.uetmodel.wire.Envelope;
import org.uetmodel.wire.MemoryKey;
import org.uetmodel.wire.NextHeader;
import org.uetmodel.wire.Opcode;
import org.uetmodel.wire.PdsType;
import org.uetmodel.wire.SesRequest;
import org.uetmodel.wire.UetHeaders;

/** The checks from a well-formed request to its queue: job, key, label, admission, generation and region. */
public final class AddressChecks {
    private final Tables tables;
    private final JobTable jobs;

    public AddressChecks(Tables tables) {
        this.tables = tables;
        jobs = tables.jobs();
    }

    /** The first step. It is apart so that the cache misses of many packets can overlap. */
    public @Nullable LabelTable matchJob(Packet packet) {
        return jobs.match(
                packet.headers.jobId(), packet.fep, packet.envelope.sourceHigh(), packet.envelope.sourceLow());
    }

    /** @param jobTable the result of {@link #matchJob} */
    public Reason check(Packet packet, @Nullable LabelTable jobTable) {
        UetHeaders request = packet.headers;
        boolean relative = request.is(SesRequest.REL);
        LabelTable table = relative ? jobTable : tables.absolute(packet.fep);
        if (table == null) {
            return jobs.existsInAnyScope(request.jobId()) ? Reason.JOB_OUT_OF_SCOPE : Reason.UNKNOWN_JOB;
        }
        packet.jobSlot = jobTable == null ? Tables.NO_JOB : jobTable.jobSlot();
        int jobSdi = jobTable == null ? KeyEntry.CLEAR : jobTable.jobSdi();
        KeyEntry.OfHandle handleKey = null;
        if (packet.sdi != jobSdi) {
            if (packet.sdi == KeyEntry.CLEAR) {
                return Reason.KEY_REQUIRED;
            }
            if (jobSdi != KeyEntry.CLEAR || !(tables.key(packet.sdi) instanceof KeyEntry.OfHandle key)) {
                return Reason.KEY_MISMATCH;
            }
            handleKey = key;
        }
        Opcode opcode = request.opcode();
        if (opcode == null || !carries(request.pdsType(), opcode)) {
            return Reason.BAD_OPCODE;
        }
        long[] row = table.row(request.pidOnFep());
        if (row.length == 0) {
            return Reason.UNKNOWN_PID;
        }
        Space space = Space.of(opcode);
        long cell = LabelRow.find(row, request.resourceIndex(), space);
        if (cell == LabelRow.VACANT) {
            return Reason.UNKNOWN_INDEX;
        }
        packet.cell = cell;
        if (!relative && !endpoint(packet).admission().admits(packet.jobSlot)) {
            return Reason.JOB_NOT_ALLOWED;
        }
        if (handleKey != null && !serves(handleKey, packet)) {
            return Reason.HANDLE_MISMATCH;
        }
        if (packet.sdi == KeyEntry.CLEAR && tables.hasHandleKeys() && ownerHasKeyForSource(packet)) {
            return Reason.HANDLE_KEY_REQUIRED;
        }
        if (request.is(SesRequest.IE)) {
            return Reason.INITIATOR_ERROR;
        }
        if (request.messageOffset() + packet.payloadLength > request.requestLength()) {
            return Reason.BAD_REQUEST_LENGTH;
        }
        if (space == Space.RMA) {
            return checkRegion(packet, opcode);
        }
        boolean stale = request.get(SesRequest.RI_GENERATION) != LabelRow.generation(cell);
        return stale && space != null && request.pdsType() != PdsType.UUD_REQ ? Reason.BAD_GENERATION : Reason.OK;
    }

    /** Returns the region that an RMA request names in its endpoint's protection domain, whoever it admits. */
    public @Nullable RegionEntry region(Packet packet) {
        EndpointEntry endpoint = endpoint(packet);
        RegionEntry region = endpoint.region(packet.headers.memoryKey());
        if (region == null && packet.headers.nextHeader() == NextHeader.REQUEST_SMALL) {
            return endpoint.region(packet.headers.memoryKey() | MemoryKey.IDEMPOTENT_SAFE);
        }
        return region;
    }

    private static boolean carries(PdsType mode, Opcode opcode) {
        if (mode == PdsType.RUDI_REQ) {
            return opcode == Opcode.WRITE || opcode == Opcode.READ;
        }
        return mode != PdsType.UUD_REQ || opcode == Opcode.SEND || opcode == Opcode.DATAGRAM_SEND;
    }

    private boolean serves(KeyEntry.OfHandle key, Packet packet) {
        Envelope envelope = packet.envelope;
        return key.owner() == endpoint(packet).owner()
                && key.serves(packet.fep, envelope.v6(), envelope.sourceHigh(), envelope.sourceLow());
    }

    private boolean ownerHasKeyForSource(Packet packet) {
        Envelope envelope = packet.envelope;
        return endpoint(packet)
                .owner()
                .hasKeyFor(packet.fep, envelope.v6(), envelope.sourceHigh(), envelope.sourceLow());
    }

    private Reason checkRegion(Packet packet, Opcode opcode) {
        UetHeaders request = packet.headers;
        RegionEntry region = region(packet);
        if (region == null || !region.admits(packet.jobSlot, request.resourceIndex())) {
            return Reason.BAD_MKEY;
        }
        if ((!region.readable() && opcode != Opcode.WRITE) || (!region.writable() && opcode != Opcode.READ)) {
            return Reason.NO_ACCESS;
        }
        if (request.pdsType() == PdsType.RUDI_REQ && (region.key() & MemoryKey.IDEMPOTENT_SAFE) == 0) {
            return Reason.NOT_IDEMPOTENT;
        }
        return region.holds(request.bufferOffset(), request.extent()) ? Reason.OK : Reason.OUT_OF_BOUNDS;
    }

    private EndpointEntry endpoint(Packet packet) {
        return tables.endpoints().get(LabelRow.endpointSlot(packet.cell));
    }
}
