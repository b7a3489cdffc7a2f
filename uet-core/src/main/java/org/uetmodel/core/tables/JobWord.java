package org.uetmodel.core.tables;

/**
 * All that a packet needs of its job, in one word. The upper part goes into its {@link Descriptor} as it is.
 *
 * <pre>
 * | serial:19 | slot + 1:17 | unused:3 | SDI + 1:25 |
 * </pre>
 */
public final class JobWord {
    /** For a request that matched no job. */
    public static final long NONE = 0;

    /** A serial tells a job from the earlier ones in its slot. */
    static final int MAX_SERIAL = (1 << 19) - 1;

    private static final int SLOT_SHIFT = 28;
    private static final int SERIAL_SHIFT = 45;

    private JobWord() {}

    static long of(int slot, int serial, int sdi) {
        return ((long) serial << SERIAL_SHIFT) | ((slot + 1L) << SLOT_SHIFT) | (sdi + 1L);
    }

    /** The job's slot, or {@link Tables#NO_JOB}. */
    public static int slot(long word) {
        return ((int) (word >>> SLOT_SHIFT) & 0x1_FFFF) - 1;
    }

    /** The SDI of the job's key, or {@link KeyEntry#CLEAR}. */
    public static int sdi(long word) {
        return ((int) word & 0x1FF_FFFF) - 1;
    }

    /** Clears the lower part. */
    public static long identity(long word) {
        return word & (-1L << SLOT_SHIFT);
    }

    static int serial(long word) {
        return (int) (word >>> SERIAL_SHIFT);
    }
}
