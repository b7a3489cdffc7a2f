package org.uetmodel.core.tables;

import static org.uetmodel.core.Errno.EINVAL;

import java.util.List;
import java.util.Set;

/** On-wire labels: each of these PIDonFEPs with each of these resource indices, in these spaces. */
public record Labels(Range pids, Range indices, Set<Space> spaces) {
    private static final Set<Space> ALL_SPACES = Set.of(Space.values());

    public Labels {
        if (spaces.isEmpty()) {
            throw EINVAL.because("an endpoint needs at least one of send, tagged and rma");
        }
        spaces = Set.copyOf(spaces);
    }

    /** The labels in all three spaces. */
    public static Labels of(Range pids, Range indices) {
        return new Labels(pids, indices, ALL_SPACES);
    }

    public static Labels of(int pidOnFep, int resourceIndex) {
        return of(Range.of(pidOnFep), Range.of(resourceIndex));
    }

    public Labels in(Space... only) {
        return new Labels(pids, indices, Set.of(only));
    }

    @Override
    public String toString() {
        return "pid " + pids + " index " + indices;
    }

    public boolean contains(int pidOnFep, int resourceIndex) {
        return pids.contains(pidOnFep) && indices.contains(resourceIndex);
    }

    /** The names of its spaces, in their order. */
    public List<String> spaceNames() {
        return spaces.stream().sorted().map(Space::label).toList();
    }

    /** Counts a label once, however many spaces it is in. */
    public int count() {
        return pids.size() * indices.size();
    }
}
