package org.uetmodel.core.tables;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;
import org.agrona.BitUtil;

/**
 * The endpoints of one job on one FEP, or a FEP's absolute endpoints: a {@link LabelRow} for each PIDonFEP. PIDonFEPs
 * that were filled by the same calls share one row, so a range costs little more than a single label.
 */
public final class LabelTable implements JobRoutes {
    private static final VarHandle ROW = MethodHandles.arrayElementVarHandle(long[][].class);
    private static final long[][] NO_ROWS = {};

    private final LabelTables owner;
    private final int slot;
    private volatile long[][] rows = NO_ROWS;

    LabelTable(LabelTables owner, int slot) {
        this.owner = owner;
        this.slot = slot;
    }

    int slot() {
        return slot;
    }

    /** Returns the row of a PIDonFEP, which is empty if it has no endpoint. */
    public long[] row(int pidOnFep) {
        long[][] current = rows;
        long[] row = pidOnFep < current.length ? current[pidOnFep] : LabelRow.EMPTY;
        VarHandle.acquireFence();
        return row;
    }

    /** Gives these vacant labels a cell. */
    public void fill(Labels labels, long cell) {
        boolean first = rows == NO_ROWS;
        rewrite(labels, vacant -> cell);
        if (first) {
            owner.setSole(this, labels, cell);
        }
    }

    /** Returns the slot of any endpoint at this PIDonFEP, or -1. */
    public int anyEndpointSlot(int pidOnFep) {
        long[] row = row(pidOnFep);
        return LabelRow.endpointSlot(row.length == 0 ? LabelRow.VACANT : LabelRow.firstCell(row, 0));
    }

    /** Visits the cells in use among these labels' indices and spaces, at one PIDonFEP. */
    public void visit(int pidOnFep, Labels labels, LabelRow.CellVisitor visitor) {
        LabelRow.visit(row(pidOnFep), labels, visitor);
    }

    /** Puts the cell of each of these labels through {@code change}. A reader sees a row before or after, whole. */
    public void rewrite(Labels labels, LongUnaryOperator change) {
        owner.clearSole(this);
        long[][] current = reaching(labels.pids().last());
        long[] before = null;
        long[] after = LabelRow.EMPTY;
        for (int pid = labels.pids().first(); pid <= labels.pids().last(); pid++) {
            if (current[pid] != before) {
                before = current[pid];
                after = LabelRow.rewrite(before, labels, change);
            }
            ROW.setRelease(current, pid, after);
        }
    }

    private long[][] reaching(int pidOnFep) {
        long[][] current = rows;
        if (pidOnFep < current.length) {
            return current;
        }
        long[][] longer = Arrays.copyOf(current, BitUtil.findNextPositivePowerOfTwo(pidOnFep + 1));
        Arrays.fill(longer, current.length, longer.length, LabelRow.EMPTY);
        rows = longer;
        return longer;
    }
}
