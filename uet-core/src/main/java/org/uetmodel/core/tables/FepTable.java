package org.uetmodel.core.tables;

import static org.uetmodel.core.Errno.EEXIST;
import static org.uetmodel.core.Errno.EINVAL;
import static org.uetmodel.core.Errno.ENOENT;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.agrona.BitUtil;
import org.jspecify.annotations.Nullable;
import org.uetmodel.wire.IpAddress;

/** Finds the FEP of a frame. FEPs are fixed with the device, and are known by their position in its list. */
public final class FepTable {
    public static final int NONE = -1;
    public static final int MAX_FEPS = 4096;

    /** @param where the port, tags and address family, packed */
    private record Link(
            long where,
            long high,
            long low,
            int position,
            @Nullable Link next) {}

    private final List<Fep> feps;
    private final Map<Fep, Integer> positions = new HashMap<>();
    private final @Nullable Link[] buckets;

    FepTable(List<Fep> feps) {
        if (feps.isEmpty() || feps.size() > MAX_FEPS) {
            throw EINVAL.because("a device has from 1 to " + MAX_FEPS + " FEPs");
        }
        this.feps = List.copyOf(feps);
        buckets = new Link[BitUtil.findNextPositivePowerOfTwo(8 * feps.size())];
        Set<String> names = new HashSet<>();
        for (Fep fep : feps) {
            IpAddress ip = fep.ip();
            int twin = find(fep.port(), fep.vlans(), ip.v6(), ip.high(), ip.low());
            if (!names.add(fep.name())) {
                throw EEXIST.because("two FEPs are named " + fep.name());
            }
            if (twin != NONE) {
                throw EEXIST.because("FEP " + fep.name() + " has the port, tags and address of "
                        + get(twin).name());
            }
            long where = where(fep.port(), fep.vlans(), ip.v6());
            int bucket = bucket(where + ip.high(), ip.low());
            buckets[bucket] = new Link(where, ip.high(), ip.low(), positions.size(), buckets[bucket]);
            positions.put(fep, positions.size());
        }
    }

    public List<Fep> all() {
        return feps;
    }

    public Fep get(int fep) {
        return feps.get(fep);
    }

    public int positionOf(Fep fep) {
        Integer position = positions.get(fep);
        if (position == null) {
            throw ENOENT.because("the device has no FEP " + fep.name());
        }
        return position;
    }

    /** Returns the position of the FEP, or {@link #NONE}. */
    public int find(int port, int vlans, boolean v6, long high, long low) {
        long where = where(port, vlans, v6);
        Link link = buckets[bucket(where + high, low)];
        while (link != null && ((link.low ^ low) | (link.high ^ high) | (link.where ^ where)) != 0) {
            link = link.next;
        }
        return link == null ? NONE : link.position;
    }

    private static long where(int port, int vlans, boolean v6) {
        return ((long) vlans << 17) | (v6 ? port | (1 << 16) : port);
    }

    private int bucket(long rest, long low) {
        return (int) (((rest + low) * RcuLongMap.GOLDEN_RATIO) >>> 48) & (buckets.length - 1);
    }
}
