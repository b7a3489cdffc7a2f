package org.uetmodel.wire;

/** The flag bits of a 64-bit memory key. */
public final class MemoryKey {
    /** RUDI may reach the region. */
    public static final long IDEMPOTENT_SAFE = 1L << 63;
    /** The small header may reach the region; the key's low 12 bits are the resource index. */
    public static final long OPTIMIZED = 1L << 62;

    private MemoryKey() {}
}
