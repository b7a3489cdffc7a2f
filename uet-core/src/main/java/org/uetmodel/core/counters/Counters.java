package org.uetmodel.core.counters;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** One counter for each constant of an enum. Reading changes nothing. */
public final class Counters<N extends Enum<N>> {
    private static final VarHandle VALUE = MethodHandles.arrayElementVarHandle(long[].class);

    private final long[] values;

    public Counters(N[] names) {
        values = new long[names.length];
    }

    public long get(N name) {
        return (long) VALUE.getOpaque(values, name.ordinal());
    }

    /** For the counter's one writer. The end of its batch publishes the value. */
    public void add(N name, long amount) {
        values[name.ordinal()] += amount;
    }
}
