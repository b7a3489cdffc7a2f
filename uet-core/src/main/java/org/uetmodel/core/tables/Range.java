package org.uetmodel.core.tables;

import static org.uetmodel.core.Errno.EINVAL;

/** PIDonFEPs or resource indices from {@code first} to {@code last}, both included. */
public record Range(int first, int last) {
    public static final int MAX = 0xFFF;
    public static final Range ALL = new Range(0, MAX);

    public Range {
        if (first < 0 || last > MAX || first > last) {
            throw EINVAL.because(first + "-" + last + " is not a rising range within 0-" + MAX);
        }
    }

    public static Range of(int only) {
        return new Range(only, only);
    }

    public int size() {
        return last - first + 1;
    }

    public boolean contains(int value) {
        return first <= value && value <= last;
    }

    public boolean overlaps(Range other) {
        return first <= other.last && other.first <= last;
    }

    /** Needs ranges that overlap. */
    public Range intersection(Range other) {
        return new Range(Math.max(first, other.first), Math.min(last, other.last));
    }

    @Override
    public String toString() {
        return first == last ? Integer.toString(first) : first + "-" + last;
    }
}
