package org.uetmodel.emu.inspect;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import java.util.SplittableRandom;
import org.uetmodel.core.steering.Reason;

/** Draws reasons at random, each in proportion to its weight. */
public final class Mix implements Iterator<Reason> {
    private final Reason[] reasons;
    /** For each reason, the sum of the weights before it. */
    private final long[] starts;

    private final long total;
    private final SplittableRandom random;
    private long left;

    public Mix(Map<Reason, Integer> weights, long count, long seed) {
        reasons = weights.keySet().toArray(new Reason[0]);
        starts = new long[reasons.length];
        long sum = 0;
        for (int i = 0; i < reasons.length; i++) {
            starts[i] = sum;
            sum += requireNonNull(weights.get(reasons[i]));
        }
        total = sum;
        random = new SplittableRandom(~seed);
        left = count;
    }

    @Override
    public boolean hasNext() {
        return left > 0;
    }

    @Override
    public Reason next() {
        left--;
        int found = Arrays.binarySearch(starts, random.nextLong(total));
        return reasons[found >= 0 ? found : ~found - 1];
    }
}
