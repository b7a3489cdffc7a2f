package org.uetmodel.emu.traffic;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.agrona.collections.IntHashSet;
import org.agrona.collections.Long2LongHashMap;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.steering.AddressChecks;
import org.uetmodel.core.steering.Packet;
import org.uetmodel.core.steering.Reason;
import org.uetmodel.core.tables.JobEntry;
import org.uetmodel.core.tables.Range;
import org.uetmodel.core.tables.Space;
import org.uetmodel.emu.io.Text;
import org.uetmodel.wire.MemoryKey;
import org.uetmodel.wire.NextHeader;
import org.uetmodel.wire.Opcode;
import org.uetmodel.wire.SesRequest;

/** What the requests to one FEP need of a configuration. */
final class Demand {
    /** In place of a JobID, for the absolute table. */
    static final int ABSOLUTE = JobEntry.MAX_JOB_ID + 1;
    /** With more changes of generation than this, they are taken for stale senders, and the commonest wins. */
    static final int MAX_CHANGES = 200;

    private static final int MAX_TABLES = 50_000;
    private static final int MAX_LABELS = 1 << 21;
    private static final int MAX_REGIONS = 50_000;
    private static final int ANY_GENERATION = 256;

    record Region(long length, boolean read, boolean write) {}

    /** The generation that a label has from this frame on. */
    record Change(long frame, long label, int generation) {}

    /** Labels as {@link #label} packs them, to their first, latest and leading generations, and the leader's lead. */
    final Long2LongHashMap labels = new Long2LongHashMap(-1);

    final Map<Integer, Map<Long, Region>> regionsByTable = new TreeMap<>();
    final List<Change> changes = new ArrayList<>();
    final IntHashSet tables = new IntHashSet();
    private int regionCount;

    static long label(int table, int pidOnFep, int space, int index) {
        return ((long) table << 26) | (pidOnFep << 14) | (space << 12) | index;
    }

    static int table(long label) {
        return (int) (label >>> 26);
    }

    static int pidOnFep(long label) {
        return (int) (label >>> 14) & Range.MAX;
    }

    static Space space(long label) {
        return Space.values()[(int) (label >>> 12) & 3];
    }

    static int index(long label) {
        return (int) label & Range.MAX;
    }

    boolean followsChanges() {
        return changes.size() <= MAX_CHANGES;
    }

    int generation(long label) {
        long state = labels.get(label);
        return (int) (followsChanges() ? state : state >>> 18) & 0xFF;
    }

    /** Takes a well-formed request. Returns null, or why no configuration that is made here delivers it. */
    @Nullable
    String add(Packet request, long frame) {
        Opcode opcode = requireNonNull(request.opcode());
        int table = request.is(SesRequest.REL) ? request.jobId() : ABSOLUTE;
        long label = label(
                table,
                request.pidOnFep(),
                requireNonNullElse(Space.of(opcode), Space.SEND).ordinal(),
                request.resourceIndex());
        long state = labels.get(label);
        if (state < 0 && (labels.size() == MAX_LABELS || (tables.size() == MAX_TABLES && !tables.contains(table)))) {
            return "past the limit of " + Text.count(MAX_TABLES) + " JobIDs and " + Text.count(MAX_LABELS) + " labels";
        }
        String impossible = opcode.isRma() ? addRegion(request, opcode, table) : null;
        if (impossible != null) {
            return impossible;
        }
        if (state < 0) {
            tables.add(table);
        }
        long next = AddressChecks.checksGeneration(request)
                ? vote(state, label, request.get(SesRequest.RI_GENERATION), frame)
                : state < 0 ? ANY_GENERATION : state;
        if (next != state) {
            labels.put(label, next);
        }
        return null;
    }

    /** Boyer and Moore's majority vote, in {@code | lead:8 | unused:1 | leader:8 | unused:1 | latest:8 | any:1 | first:8 |}. */
    private long vote(long state, long label, int generation, long frame) {
        if (state < 0 || state == ANY_GENERATION) {
            return (1L << 27) | ((long) generation << 18) | ((long) generation << 9) | generation;
        }
        if (((state >>> 9) & 0xFF) != generation && followsChanges()) {
            changes.add(new Change(frame, label, generation));
        }
        long lead = state >>> 27;
        long leader = lead == 0 ? generation : (state >>> 18) & 0xFF;
        return (Math.min(0xFF, lead + (leader == generation ? 1 : -1)) << 27)
                | (leader << 18)
                | ((long) generation << 9)
                | (state & 0xFF);
    }

    private @Nullable String addRegion(Packet request, Opcode opcode, int table) {
        long key = request.memoryKey()
                | (request.nextHeader() == NextHeader.REQUEST_SMALL ? MemoryKey.IDEMPOTENT_SAFE : 0);
        long end = request.bufferOffset() + request.extent();
        if (AddressChecks.mayRepeatUnsafely(request, key)) {
            return Reason.NOT_IDEMPOTENT.label();
        }
        if (Long.compareUnsigned(end, request.bufferOffset()) < 0) {
            return Reason.OUT_OF_BOUNDS.label();
        }
        Map<Long, Region> regions = regionsByTable.computeIfAbsent(table, unused -> new TreeMap<>());
        Region old = regions.get(key);
        if (old == null && ++regionCount > MAX_REGIONS) {
            return "past the limit of " + Text.count(MAX_REGIONS) + " regions";
        }
        regions.put(key, widen(old, new Region(end, opcode != Opcode.WRITE, opcode != Opcode.READ)));
        return null;
    }

    static Region widen(@Nullable Region a, Region b) {
        return a == null
                ? b
                : new Region(
                        Long.compareUnsigned(a.length, b.length) > 0 ? a.length : b.length,
                        a.read || b.read,
                        a.write || b.write);
    }
}
