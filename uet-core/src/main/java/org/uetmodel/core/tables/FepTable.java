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

/** Finds the FEP of a frame. FEPs are fixed with the device, and are known by their position in its list. */
public final class FepTable {
    public static final int NONE = -1;
    public static final int MAX_FEPS = 4096;

    /** A slot holds the link, the two halves of the address, and the FEP's position. */
    private static final int SLOT_LONGS = 4;

    private final List<Fep> feps;
    private final Map<Fep, Integer> positions = new HashMap<>();
    private final long[] slots;

    FepTable(List<Fep> feps) {
        if (feps.isEmpty() || feps.size() > MAX_FEPS) {
            throw EINVAL.because("a device has from 1 to " + MAX_FEPS + " FEPs");
        }
        this.feps = List.copyOf(feps);
        slots = new long[SLOT_LONGS * BitUtil.findNextPositivePowerOfTwo(4 * feps.size())];
        Set<String> names = new HashSet<>();
        for (Fep fep : feps) {
            long link = link(fep.port(), fep.vlans(), fep.ip().v6());
            int slot = slotOf(link, fep.ip().high(), fep.ip().low());
            if (!names.add(fep.name())) {
                throw EEXIST.because("two FEPs are named " + fep.name());
            }
            if (slots[slot] != 0) {
                throw EEXIST.because("FEP " + fep.name() + " has the port, tags and address of "
                        + get((int) slots[slot + 3]).name());
            }
            slots[slot] = link;
            slots[slot + 1] = fep.ip().high();
            slots[slot + 2] = fep.ip().low();
            slots[slot + 3] = positions.size();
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
        int slot = slotOf(link(port, vlans, v6), high, low);
        return slots[slot] == 0 ? NONE : (int) slots[slot + 3];
    }

    private int slotOf(long link, long high, long low) {
        int mask = slots.length - SLOT_LONGS;
        int slot = (int) (((link * 0x1_0001 + high + low) * RcuLongMap.GOLDEN_RATIO) >>> 44) & mask;
        while (((slots[slot] ^ link) | (slots[slot + 1] ^ high) | (slots[slot + 2] ^ low)) != 0 && slots[slot] != 0) {
            slot = (slot + SLOT_LONGS) & mask;
        }
        return slot;
    }

    /** Never 0, which marks a free slot. */
    private static long link(int port, int vlans, boolean v6) {
        return ((long) port << 26) | ((long) vlans << 2) | (v6 ? 3 : 1);
    }
}
