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

    // Copies from the job, so that matching it touches one object.
    private final int jobSlot;
    private final int jobSdi;
    private volatile long[][] rows = NO_ROWS;
    // While one call has made all the table: its first and last label, each as PIDonFEP and index in 16 bits, and its
    // spaces.
    private int soleFirst;
    private int soleLast;
    private int soleSpaces;
    /** Their cell, or vacant. It is written after the labels, which then never change. */
    private volatile long soleCell = LabelRow.VACANT;

    LabelTable(int jobSlot, int jobSdi) {
        this.jobSlot = jobSlot;
        this.jobSdi = jobSdi;
    }

    public int jobSlot() {
        return jobSlot;
    }

    /** The SDI of the job's key, or {@link KeyEntry#CLEAR}. */
    public int jobSdi() {
        return jobSdi;
    }

    /** Returns the row of a PIDonFEP, which is empty if it has no endpoint. */
    public long[] row(int pidOnFep) {
        long[][] current = rows;
        long[] row = pidOnFep < current.length ? current[pidOnFep] : LabelRow.EMPTY;
        VarHandle.acquireFence();
        return row;
    }

    /**
     * Returns a label's cell, or {@link LabelRow#VACANT}. A job with one range of endpoints needs no row for that, which
     * saves three cache misses when there are thousands of jobs.
     */
    public long find(int pidOnFep, int index, int space) {
        long cell = soleCell;
        int label = (pidOnFep << 16) | index;
        // A half that is out of its range goes negative.
        int outside = ((label - soleFirst) | (soleLast - label)) & 0x8000_8000;
        if (cell != LabelRow.VACANT && outside == 0 && ((soleSpaces >>> space) & 1) != 0) {
            return cell;
        }
        long[] row = row(pidOnFep);
        return row.length == 0 ? LabelRow.VACANT : LabelRow.find(row, index, space);
    }

    /** Reads the memory that {@link #find} will. */
    public int touch(int pidOnFep) {
        return soleCell != LabelRow.VACANT ? 0 : row(pidOnFep).length;
    }

    /** Gives these vacant labels a cell. */
    public void fill(Labels labels, long cell) {
        boolean first = rows == NO_ROWS;
        rewrite(labels, vacant -> cell);
        if (first) {
            soleFirst = (labels.pids().first() << 16) | labels.indices().first();
            soleLast = (labels.pids().last() << 16) | labels.indices().last();
            for (Space space : labels.spaces()) {
                soleSpaces |= 1 << space.ordinal();
            }

            soleCell = cell;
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
        soleCell = LabelRow.VACANT;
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
