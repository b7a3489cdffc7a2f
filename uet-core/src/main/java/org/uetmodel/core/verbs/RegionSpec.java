package org.uetmodel.core.verbs;

import static org.uetmodel.core.Errno.EINVAL;

import java.util.OptionalInt;
import java.util.Set;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.tables.Access;
import org.uetmodel.core.tables.Memory;
import org.uetmodel.core.tables.Range;

/**
 * What a new region is.
 *
 * @param length unsigned
 * @param jkey the one job that may use it, or null for any
 * @param resourceIndex the one index through which it is reached, if there is only one
 * @param anonymous whether a request that matched no job may use it
 */
public record RegionSpec(
        long key,
        long length,
        Set<Access> access,
        @Nullable Jkey jkey,
        OptionalInt resourceIndex,
        boolean anonymous,
        Memory memory) {
    public RegionSpec {
        access = Set.copyOf(access);
        if (!Range.ALL.contains(resourceIndex.orElse(0))) {
            throw EINVAL.because("a resource index has 12 bits");
        }
    }

    /** The caller's buffer, for one job to read and write. */
    public static RegionSpec of(long key, Jkey jkey, MutableDirectBuffer buffer) {
        return new RegionSpec(
                key,
                buffer.capacity(),
                Set.of(Access.READ, Access.WRITE),
                jkey,
                OptionalInt.empty(),
                false,
                Memory.of(buffer));
    }
}
