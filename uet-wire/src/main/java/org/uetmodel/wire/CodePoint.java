package org.uetmodel.wire;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A named value of a header field. */
public interface CodePoint {
    int code();

    String name();

    /** Returns a table from each value of a field of this width to its name, with null for the unassigned. */
    static <C extends CodePoint> @Nullable C[] table(C[] named, int width) {
        @Nullable C[] table = Arrays.copyOf(named, 1 << width);
        Arrays.fill(table, null);
        for (C point : named) {
            table[point.code()] = point;
        }
        return table;
    }
}
