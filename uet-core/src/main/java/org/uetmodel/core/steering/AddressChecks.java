package org.uetmodel.core.steering;

import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.tables.EndpointEntry;
import org.uetmodel.core.tables.JobTable;
import org.uetmodel.core.tables.JobWord;
import org.uetmodel.core.tables.KeyEntry;
import org.uetmodel.core.tables.LabelRow;
import org.uetmodel.core.tables.LabelTables;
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
    private final LabelTables labelTables;

    public AddressChecks(Tables tables) {
        this.tables = tables;
        jobs = tables.jobs();
        labelTables = tables.labelTables();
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

    /** Takes one request through the steps that {@link Classifier} takes a burst through. */
    public Reason check(Packet packet) {
        lookUpJob(packet);
        VarHandle.acquireFence();
        if (!lookUpLabel(packet)) {
            search(packet);
        }
        return judge(packet);
    }

    /** One read with no branch, so that the cache misses of a burst overlap. It may miss. */
    void lookUpJob(Packet packet) {
        packet.jobTable = jobs.lookUp(packet.jobId(), packet.fep);
        packet.operation = operation(packet);
    }

    /** Tries the head of the label table alone. Returns false if this or the job was missed. */
    boolean lookUpLabel(Packet packet) {
        if (packet.jobTable == LabelTables.NONE) {
            return false;
        }
        readHeads(packet);
        return packet.cell != LabelRow.VACANT;
    }

    private void readHeads(Packet packet) {
        packet.job = labelTables.job(packet.jobTable);
        packet.cell = labelTables.lookUp(table(packet), packet.labelWord(), packet.operation & SPACE_BITS);
    }

    /** Searches the full tables for what was missed. */
    void search(Packet packet) {
        if (packet.jobTable == LabelTables.NONE) {
            packet.jobTable = jobs.match(packet.jobId(), packet.fep, packet.sourceHigh(), packet.sourceLow());
            readHeads(packet);
        }
        if (packet.cell == LabelRow.VACANT) {
            long[] row = row(packet);
            packet.nearMiss =
                    table(packet) == LabelTables.NONE ? jobs.existsInAnyScope(packet.jobId()) : row.length > 0;
            packet.cell = row.length == 0
                    ? LabelRow.VACANT
                    : LabelRow.find(row, packet.resourceIndex(), packet.operation & SPACE_BITS);
        }
    }

    long[] row(Packet packet) {
        return labelTables.get(table(packet)).row(packet.pidOnFep());
    }

    private static int table(Packet packet) {
        return packet.is(SesRequest.REL) ? packet.jobTable : LabelTables.absolute(packet.fep);
    }

    Reason judge(Packet packet) {
        if (packet.cell == LabelRow.VACANT && table(packet) == LabelTables.NONE) {
            return packet.nearMiss ? Reason.JOB_OUT_OF_SCOPE : Reason.UNKNOWN_JOB;
        }
        int jobSdi = JobWord.sdi(packet.job);
        boolean underHandleKey = packet.sdi() != jobSdi;
        if (underHandleKey && (jobSdi != KeyEntry.CLEAR || !(tables.key(packet.sdi()) instanceof KeyEntry.OfHandle))) {
            return packet.isSealed() ? Reason.KEY_MISMATCH : Reason.KEY_REQUIRED;
        }
        if (packet.operation == UNSUPPORTED) {
            return Reason.BAD_OPCODE;
        }
        if (packet.cell == LabelRow.VACANT) {
            return packet.nearMiss ? Reason.UNKNOWN_INDEX : Reason.UNKNOWN_PID;
        }
        if (!packet.is(SesRequest.REL) && !endpoint(packet).admission().admits(packet.jobSlot())) {
            return Reason.JOB_NOT_ALLOWED;
        }
        if (underHandleKey && !handleServes(packet)) {
            return Reason.HANDLE_MISMATCH;
        }
        if (tables.hasHandleKeys() && !packet.isSealed() && ownerHasKeyForSource(packet)) {
            return Reason.HANDLE_KEY_REQUIRED;
        }
        return checkOperation(packet);
    }

    private Reason checkOperation(Packet packet) {
        if (packet.is(SesRequest.IE)) {
            return Reason.INITIATOR_ERROR;
        }
        if (overrunsMessage(packet)) {
            return Reason.BAD_REQUEST_LENGTH;
        }
        if ((packet.operation & HAS_GENERATION) != 0) {
            return hasGeneration(packet) ? Reason.OK : Reason.BAD_GENERATION;
        }
        return packet.operation == RMA ? checkRegion(packet) : Reason.OK;
    }

    private Reason checkRegion(Packet packet) {
        RegionEntry region = region(packet);
        if (region == null || !region.admits(packet.jobSlot(), packet.resourceIndex())) {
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
        return packet.messageOffset() + packet.payloadLength() > packet.requestLength();
    }

    private static boolean hasGeneration(Packet packet) {
        return packet.get(SesRequest.RI_GENERATION) == LabelRow.generation(packet.cell);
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
        addIf(failures, hasEndpoint && checksGeneration(packet) && !hasGeneration(packet), Reason.BAD_GENERATION);
        if (hasEndpoint && operation(packet) == RMA) {
            RegionEntry region = region(packet);
            addIf(
                    failures,
                    region == null || !region.admits(packet.jobSlot(), packet.resourceIndex()),
                    Reason.BAD_MKEY);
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
        return tables.key(packet.sdi()) instanceof KeyEntry.OfHandle key
                && key.owner() == endpoint(packet).owner()
                && key.serves(packet.fep, packet.v6(), packet.sourceHigh(), packet.sourceLow());
    }

    private boolean ownerHasKeyForSource(Packet packet) {
        return endpoint(packet).owner().hasKeyFor(packet.fep, packet.v6(), packet.sourceHigh(), packet.sourceLow());
    }

    private EndpointEntry endpoint(Packet packet) {
        // The cell was a plain read.
        VarHandle.acquireFence();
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
