package org.uetmodel.core.steering;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.tables.EndpointEntry;
import org.uetmodel.core.tables.JobTable;
import org.uetmodel.core.tables.KeyEntry;
import org.uetmodel.core.tables.LabelRow;
import org.uetmodel.core.tables.LabelTable;
import org.uetmodel.core.tables.RegionEntry;
import org.uetmodel.core.tables.Space;
import org.uetmodel.core.tables.Tables;
import org.uetmodel.wire.MemoryKey;
import org.uetmodel.wire.NextHeader;
import org.uetmodel.wire.Opcode;
import org.uetmodel.wire.Pds;
import org.uetmodel.wire.PdsType;
import org.uetmodel.wire.SesRequest;

/** The checks from a well-formed request to its queue: job, key, label, admission, generation and region. */
public final class AddressChecks {
    private static final int RMA = Space.RMA.ordinal();
    private static final int SPACE_BITS = 3;
    private static final int HAS_GENERATION = 4;
    private static final byte UNSUPPORTED = -1;
    /** By PDS type and opcode: the space for {@link LabelRow#find} and {@link #HAS_GENERATION}, or unsupported. */
    private static final byte[] OPERATIONS = operations();

    private final Tables tables;
    private final JobTable jobs;

    public AddressChecks(Tables tables) {
        this.tables = tables;
        jobs = tables.jobs();
    }

    /** Returns the region that an RMA request names in its endpoint's protection domain, whoever it admits. */
    public @Nullable RegionEntry region(Packet packet) {
        EndpointEntry endpoint = endpoint(packet);
        RegionEntry region = endpoint.region(packet.memoryKey());
        if (region == null && packet.nextHeader() == NextHeader.REQUEST_SMALL) {
            return endpoint.region(packet.memoryKey() | MemoryKey.IDEMPOTENT_SAFE);
        }
        return region;
    }

    /** Reads the table entries that {@link #check} will, so that the cache misses of a burst can overlap. */
    int prefetch(Packet[] packets, int count, @Nullable LabelTable[] matched) {
        // One level of the tables in each loop: the shorter a loop, the more of its misses are in flight at once.
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum += jobs.touch(packets[i].jobId(), packets[i].fep);
        }
        for (int i = 0; i < count; i++) {
            matched[i] = matchJob(packets[i]);
        }
        for (int i = 0; i < count; i++) {
            LabelTable table = matched[i];
            sum += table == null ? 0 : table.touch(packets[i].pidOnFep());
        }
        return sum;
    }

    private @Nullable LabelTable matchJob(Packet packet) {
        return jobs.match(packet.jobId(), packet.fep, packet.sourceHigh(), packet.sourceLow());
    }

    public Reason check(Packet packet) {
        LabelTable jobTable = matchJob(packet);
        LabelTable table = packet.is(SesRequest.REL) ? jobTable : tables.absolute(packet.fep);
        if (table == null) {
            return jobs.existsInAnyScope(packet.jobId()) ? Reason.JOB_OUT_OF_SCOPE : Reason.UNKNOWN_JOB;
        }
        int jobSdi = KeyEntry.CLEAR;
        if (jobTable != null) {
            packet.jobSlot = jobTable.jobSlot();
            jobSdi = jobTable.jobSdi();
        }
        boolean underHandleKey = packet.sdi != jobSdi;
        if (underHandleKey && (jobSdi != KeyEntry.CLEAR || !(tables.key(packet.sdi) instanceof KeyEntry.OfHandle))) {
            return packet.sdi == KeyEntry.CLEAR ? Reason.KEY_REQUIRED : Reason.KEY_MISMATCH;
        }
        int operation = operation(packet);
        if (operation == UNSUPPORTED) {
            return Reason.BAD_OPCODE;
        }
        long cell = table.find(packet.pidOnFep(), packet.resourceIndex(), operation & SPACE_BITS);
        if (cell == LabelRow.VACANT) {
            return table.row(packet.pidOnFep()).length == 0 ? Reason.UNKNOWN_PID : Reason.UNKNOWN_INDEX;
        }
        packet.cell = cell;
        if (!packet.is(SesRequest.REL) && !endpoint(packet).admission().admits(packet.jobSlot)) {
            return Reason.JOB_NOT_ALLOWED;
        }
        if (underHandleKey && !handleServes(packet)) {
            return Reason.HANDLE_MISMATCH;
        }
        if (tables.hasHandleKeys() && packet.sdi == KeyEntry.CLEAR && ownerHasKeyForSource(packet)) {
            return Reason.HANDLE_KEY_REQUIRED;
        }
        return checkOperation(packet, operation, cell);
    }

    private Reason checkOperation(Packet packet, int operation, long cell) {
        if (packet.is(SesRequest.IE)) {
            return Reason.INITIATOR_ERROR;
        }
        if (overrunsMessage(packet)) {
            return Reason.BAD_REQUEST_LENGTH;
        }
        if ((operation & HAS_GENERATION) != 0) {
            return hasGeneration(packet, cell) ? Reason.OK : Reason.BAD_GENERATION;
        }
        return operation == RMA ? checkRegion(packet) : Reason.OK;
    }

    private Reason checkRegion(Packet packet) {
        RegionEntry region = region(packet);
        if (region == null || !region.admits(packet.jobSlot, packet.resourceIndex())) {
            return Reason.BAD_MKEY;
        }
        if (lacksRight(packet, region)) {
            return Reason.NO_ACCESS;
        }
        if (mayRepeatUnsafely(packet, region.key())) {
            return Reason.NOT_IDEMPOTENT;
        }
        return region.holds(packet.bufferOffset(), packet.extent()) ? Reason.OK : Reason.OUT_OF_BOUNDS;
    }

    private static int operation(Packet packet) {
        return OPERATIONS[(packet.pdsTypeCode() << 6) | packet.get(SesRequest.OPCODE)];
    }

    private static boolean overrunsMessage(Packet packet) {
        return packet.messageOffset() + packet.payloadLength > packet.requestLength();
    }

    private static boolean hasGeneration(Packet packet, long cell) {
        return packet.get(SesRequest.RI_GENERATION) == LabelRow.generation(cell);
    }

    private static boolean lacksRight(Packet packet, RegionEntry region) {
        Opcode opcode = packet.opcode();
        return (opcode != Opcode.WRITE && !region.readable()) || (opcode != Opcode.READ && !region.writable());
    }

    /** Whether it is RUDI, to a region whose key does not allow that. */
    public static boolean mayRepeatUnsafely(Packet packet, long regionKey) {
        return packet.pdsType() == PdsType.RUDI_REQ && (regionKey & MemoryKey.IDEMPOTENT_SAFE) == 0;
    }

    /** Whether the request's generation counts. */
    public static boolean checksGeneration(Packet packet) {
        return operation(packet) != UNSUPPORTED && (operation(packet) & HAS_GENERATION) != 0;
    }

    /** Returns the first check that the request fails under any tables, or OK. */
    public static Reason firstInherentFailure(Packet packet) {
        boolean any = operation(packet) == UNSUPPORTED || packet.is(SesRequest.IE) || overrunsMessage(packet);
        return any ? inherentFailures(packet).iterator().next() : Reason.OK;
    }

    private static Set<Reason> inherentFailures(Packet packet) {
        Set<Reason> failures = EnumSet.noneOf(Reason.class);
        addIf(failures, operation(packet) == UNSUPPORTED, Reason.BAD_OPCODE);
        addIf(failures, packet.is(SesRequest.IE), Reason.INITIATOR_ERROR);
        addIf(failures, overrunsMessage(packet), Reason.BAD_REQUEST_LENGTH);
        return failures;
    }

    /** Returns every check that a refused request fails, since another NIC may take them in another order. */
    public Set<Reason> allFailures(Packet packet, Reason first) {
        Set<Reason> failures = inherentFailures(packet);
        failures.add(first);
        boolean hasEndpoint = first.compareTo(Reason.UNKNOWN_INDEX) > 0;
        addIf(
                failures,
                hasEndpoint && checksGeneration(packet) && !hasGeneration(packet, packet.cell),
                Reason.BAD_GENERATION);
        if (hasEndpoint && operation(packet) == RMA) {
            RegionEntry region = region(packet);
            addIf(failures, region == null || !region.admits(packet.jobSlot, packet.resourceIndex()), Reason.BAD_MKEY);
            addIf(failures, region != null && lacksRight(packet, region), Reason.NO_ACCESS);
            addIf(
                    failures,
                    mayRepeatUnsafely(packet, region != null ? region.key() : packet.memoryKey()),
                    Reason.NOT_IDEMPOTENT);
            addIf(
                    failures,
                    region != null && !region.holds(packet.bufferOffset(), packet.extent()),
                    Reason.OUT_OF_BOUNDS);
        }
        return failures;
    }

    private static void addIf(Set<Reason> failures, boolean fails, Reason reason) {
        if (fails) {
            failures.add(reason);
        }
    }

    private boolean handleServes(Packet packet) {
        return tables.key(packet.sdi) instanceof KeyEntry.OfHandle key
                && key.owner() == endpoint(packet).owner()
                && key.serves(packet.fep, packet.v6(), packet.sourceHigh(), packet.sourceLow());
    }

    private boolean ownerHasKeyForSource(Packet packet) {
        return endpoint(packet).owner().hasKeyFor(packet.fep, packet.v6(), packet.sourceHigh(), packet.sourceLow());
    }

    private EndpointEntry endpoint(Packet packet) {
        return tables.endpoints().get(LabelRow.endpointSlot(packet.cell));
    }

    private static byte[] operations() {
        byte[] operations = new byte[1 << (Pds.TYPE.width() + SesRequest.OPCODE.width())];
        Arrays.fill(operations, UNSUPPORTED);
        for (PdsType mode : PdsType.values()) {
            for (Opcode opcode : Opcode.values()) {
                Space space = Space.of(opcode);
                boolean generation = (space == Space.SEND || space == Space.TAGGED) && mode != PdsType.UUD_REQ;
                if (carries(mode, opcode)) {
                    operations[(mode.code() << 6) | opcode.code()] =
                            (byte) ((space == null ? LabelRow.ANY_SPACE : space.ordinal())
                                    | (generation ? HAS_GENERATION : 0));
                }
            }
        }
        return operations;
    }

    private static boolean carries(PdsType mode, Opcode opcode) {
        return switch (mode) {
            case RUDI_REQ -> opcode == Opcode.WRITE || opcode == Opcode.READ;
            case UUD_REQ -> opcode == Opcode.SEND || opcode == Opcode.DATAGRAM_SEND;
            default -> true;
        };
    }
}
