package org.uetmodel.core.tables;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/**
 * All of a device's {@link LabelTable}s, by slot. What a packet needs of each lies side by side in one array, so that
 * thousands of jobs fit in the second-level cache.
 */
public final class LabelTables {
    /** The slot of no table. */
    public static final int NONE = 0;

    private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(long[].class);

    // A table's head. While one call has made all its labels, the head has them too, and a packet needs no row.
    /** A {@link JobWord}. */
    private static final int JOB = 0;
    /** The first and the last label, each as PIDonFEP and index in 16 bits. */
    private static final int SOLE_RANGE = 1;
    /** Their cell, with a top bit for each space, or 0. A reader who sees only one of these two set finds nothing. */
    private static final int SOLE_CELL = 2;

    private static final int HEAD_LONGS = 3;
    private static final long NO_LABELS = 1L << 32;

    private final Pool<LabelTable> tables = new Pool<>("label tables", Integer.MAX_VALUE);
    /** Plain, so that a loop reads it once. The fence before a reader uses a slot makes it new enough. */
    private long[] heads = new long[4 * HEAD_LONGS];

    /** Makes a table of no job for {@link #NONE}, and one for each FEP's absolute endpoints. */
    LabelTables(int feps) {
        for (int slot = 0; slot <= feps; slot++) {
            add(JobWord.NONE);
        }
    }

    /** The slot of the table of a FEP's absolute endpoints. */
    public static int absolute(int fep) {
        return fep + 1;
    }

    public LabelTable get(int table) {
        return tables.get(table);
    }

    /** Returns the {@link JobWord} of the table's job. */
    public long job(int table) {
        return heads[HEAD_LONGS * table + JOB];
    }

    /**
     * Returns a label's cell if the table's head has it, or else {@link LabelRow#VACANT}.
     *
     * @param labelWord the PIDonFEP and the resource index, as an SES request has them
     * @param space as for {@link LabelRow#find}
     */
    public long lookUp(int table, int labelWord, int space) {
        int label = labelWord & Descriptor.LABEL_BITS;
        long sole = heads[HEAD_LONGS * table + SOLE_CELL];
        long range = heads[HEAD_LONGS * table + SOLE_RANGE];
        // A half that is out of its range goes negative.
        int outside = ((label - (int) (range >>> 32)) | ((int) range - label)) & 0x8000_8000;
        return outside == 0 && (sole << space) < 0 ? sole : LabelRow.VACANT;
    }

    LabelTable add(long job) {
        LabelTable table = tables.add(slot -> new LabelTable(this, slot));
        int head = HEAD_LONGS * table.slot();
        long[] current = head < heads.length ? heads : Arrays.copyOf(heads, 2 * head);
        current[head + JOB] = job;
        current[head + SOLE_RANGE] = NO_LABELS;
        current[head + SOLE_CELL] = 0;
        VarHandle.releaseFence();
        heads = current;
        return table;
    }

    /** For after the grace period. */
    void free(LabelTable table) {
        tables.free(table.slot());
    }

    /** For a table's first labels. */
    void setSole(LabelTable table, Labels labels, long cell) {
        int head = HEAD_LONGS * table.slot();
        long first = ((long) labels.pids().first() << 16) | labels.indices().first();
        long last = ((long) labels.pids().last() << 16) | labels.indices().last();
        long sole = cell;
        for (Space space : labels.spaces()) {
            sole |= Long.MIN_VALUE >>> space.ordinal();
        }
        heads[head + SOLE_RANGE] = (first << 32) | last;
        WORD.setRelease(heads, head + SOLE_CELL, sole);
    }

    void clearSole(LabelTable table) {
        WORD.setVolatile(heads, HEAD_LONGS * table.slot() + SOLE_CELL, 0L);
    }
}
