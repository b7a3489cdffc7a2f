package org.uetmodel.core.tables;

import java.util.Arrays;
import java.util.function.LongUnaryOperator;
import org.agrona.collections.LongArrayList;

/**
 * The resource indices of one PIDonFEP, as an immutable array of sorted runs. A run is four longs: its first and last
 * index in one, then a cell for each {@link Space}. A cell holds the endpoint's slot, its queue's slot and the
 * generation, so that a plain send needs no other memory. Its top byte means nothing.
 */
public final class LabelRow {
    /** The cell of a label that has no endpoint. */
    public static final long VACANT = 0;

    /** Stands for the first space that has an endpoint. */
    public static final int ANY_SPACE = 3;

    static final long[] EMPTY = {};

    private static final int RUN_LONGS = 4;
    private static final Space[] SPACES = Space.values();

    private LabelRow() {}

    /** Receives the cells of a part of a row, with the indices that share each. */
    @FunctionalInterface
    public interface CellVisitor {
        void visit(long cell, Space space, int firstIndex, int lastIndex);
    }

    public static long cell(int endpointSlot, int queueSlot, int generation) {
        return ((endpointSlot + 1L) << 32) | ((long) queueSlot << 8) | generation;
    }

    public static int endpointSlot(long cell) {
        return ((int) (cell >>> 32) & 0xFF_FFFF) - 1;
    }

    public static int queueSlot(long cell) {
        return (int) cell >>> 8;
    }

    public static int generation(long cell) {
        return (int) cell & 0xFF;
    }

    /** Returns the cell of a label in a row that is not empty. Takes a {@link Space}'s ordinal, or {@link #ANY_SPACE}. */
    public static long find(long[] row, int index, int space) {
        int run = runAtOrBefore(row, index);
        if (((index - first(row, run)) | (last(row, run) - index)) < 0) {
            return VACANT;
        }
        return space == ANY_SPACE ? firstCell(row, run) : row[run + 1 + space];
    }

    static long firstCell(long[] row, int run) {
        return row[run + 1] != VACANT ? row[run + 1] : row[run + 2] != VACANT ? row[run + 2] : row[run + 3];
    }

    static void visit(long[] row, Labels labels, CellVisitor visitor) {
        Range indices = labels.indices();
        int run = runAtOrBefore(row, indices.first());
        for (; run < row.length && first(row, run) <= indices.last(); run += RUN_LONGS) {
            int first = Math.max(first(row, run), indices.first());
            int last = Math.min(last(row, run), indices.last());
            for (Space space : SPACES) {
                long cell = row[run + 1 + space.ordinal()];
                if (first <= last && cell != VACANT && labels.spaces().contains(space)) {
                    visitor.visit(cell, space, first, last);
                }
            }
        }
    }

    /** Returns a copy in which the cells of these labels, vacant ones too, have been through {@code change}. */
    static long[] rewrite(long[] row, Labels labels, LongUnaryOperator change) {
        Range indices = labels.indices();
        int from = runAtOrBefore(row, indices.first());
        int to = Math.min(row.length, runAtOrBefore(row, indices.last()) + RUN_LONGS);
        LongArrayList middle = new LongArrayList();
        long[] vacant = new long[SPACES.length];
        int next = 0;
        for (int run = from; run < to; run += RUN_LONGS) {
            appendSplit(middle, next, first(row, run) - 1, vacant, labels, change);
            appendSplit(
                    middle,
                    first(row, run),
                    last(row, run),
                    Arrays.copyOfRange(row, run + 1, run + RUN_LONGS),
                    labels,
                    change);
            next = last(row, run) + 1;
        }
        appendSplit(middle, next, Range.MAX, vacant, labels, change);

        long[] rewritten = Arrays.copyOf(row, from + middle.size() + row.length - to);
        System.arraycopy(middle.toLongArray(), 0, rewritten, from, middle.size());
        System.arraycopy(row, to, rewritten, from + middle.size(), row.length - to);
        return rewritten;
    }

    /** Appends the parts of a run that lie before, inside and after the labels; only the inside part changes. */
    private static void appendSplit(
            LongArrayList out, int first, int last, long[] cells, Labels labels, LongUnaryOperator change) {
        Range indices = labels.indices();
        long[] changed = cells.clone();
        for (Space space : SPACES) {
            if (labels.spaces().contains(space)) {
                changed[space.ordinal()] = change.applyAsLong(cells[space.ordinal()]);
            }
        }
        append(out, first, Math.min(last, indices.first() - 1), cells);
        append(out, Math.max(first, indices.first()), Math.min(last, indices.last()), changed);
        append(out, Math.max(first, indices.last() + 1), last, cells);
    }

    private static void append(LongArrayList out, int first, int last, long[] cells) {
        if (first <= last && (cells[0] | cells[1] | cells[2]) != VACANT) {
            out.addLong(((long) first << 32) | last);
            for (long cell : cells) {
                out.addLong(cell);
            }
        }
    }

    /** The last run that starts at or before the index, or the first run. No branch depends on the index. */
    private static int runAtOrBefore(long[] row, int index) {
        int run = 0;
        for (int count = row.length >>> 2; count > 1; count -= count >>> 1) {
            int step = (count >>> 1) * RUN_LONGS;
            run += step & ~((index - first(row, run + step)) >> 31);
        }
        return run;
    }

    private static int first(long[] row, int run) {
        return (int) (row[run] >>> 32);
    }

    private static int last(long[] row, int run) {
        return (int) row[run];
    }
}
