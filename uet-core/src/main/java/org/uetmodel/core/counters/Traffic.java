package org.uetmodel.core.counters;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * Counts the packets delivered to a job or a queue. A base class, since a separate object would cost each packet another
 * cache line. The committer writes it.
 */
public abstract class Traffic {
    private static final VarHandle PACKETS = field(MethodHandles.lookup(), "packets");
    private static final VarHandle BYTES = field(MethodHandles.lookup(), "bytes");

    @SuppressWarnings("UnusedVariable") // Read through its handle.
    private long packets;

    @SuppressWarnings("UnusedVariable")
    private long bytes;

    /** Finds a {@code long} field of the lookup's class. */
    protected static VarHandle field(MethodHandles.Lookup lookup, String name) {
        try {
            return lookup.findVarHandle(lookup.lookupClass(), name, long.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }

    public final long packets() {
        return (long) PACKETS.getOpaque(this);
    }

    /** Of payload. */
    public final long bytes() {
        return (long) BYTES.getOpaque(this);
    }

    public final void count(int payloadLength) {
        // Plain writes, which the end of the batch publishes.
        packets++;
        bytes += payloadLength;
    }
}
