package org.uetmodel.core.tables;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an endpoint's labels lead to, beyond the queue that their cells name. */
public final class EndpointEntry {
    private static final Admission NOBODY = new Admission(false, false, List.of());

    private final int slot;
    private final ProcessEntry owner;
    private final RcuLongMap<RegionEntry> regions;
    private volatile Admission admission = NOBODY;

    /** @param regions those of the endpoint's protection domain, by key */
    public EndpointEntry(int slot, ProcessEntry owner, RcuLongMap<RegionEntry> regions) {
        this.slot = slot;
        this.owner = owner;
        this.regions = regions;
    }

    public int slot() {
        return slot;
    }

    public ProcessEntry owner() {
        return owner;
    }

    public @Nullable RegionEntry region(long key) {
        return regions.get(key);
    }

    /** For an absolute endpoint. */
    public Admission admission() {
        return admission;
    }

    public void admit(Admission admission) {
        this.admission = admission;
    }
}
