package org.uetmodel.emu.replay;

import java.util.List;
import org.uetmodel.core.steering.FrameBatch;

/** Notices whether any frame matches a filter. */
public final class Tripwire extends PerOutcome<Boolean> {
    private final List<Filter> filters;
    private boolean tripped;

    public Tripwire(List<Filter> anyOf) {
        filters = anyOf;
    }

    public boolean isTripped() {
        return tripped;
    }

    @Override
    protected Boolean prepare(Outcome outcome) {
        return filters.stream().anyMatch(filter -> filter.matches(outcome));
    }

    @Override
    protected void accept(Boolean matches, FrameBatch batch, int frame) {
        tripped |= matches;
    }
}
