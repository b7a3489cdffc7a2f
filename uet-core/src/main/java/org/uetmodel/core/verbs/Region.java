package org.uetmodel.core.verbs;

import static org.uetmodel.core.Errno.EEXIST;

import org.uetmodel.core.tables.Access;
import org.uetmodel.core.tables.RegionEntry;

/** Memory that peers reach by its key, through the endpoints of its protection domain. */
public final class Region extends Resource {
    final ProtectionDomain domain;
    final RegionSpec spec;

    private Region(ProtectionDomain domain, RegionSpec spec) {
        super(domain.owner, "region", nameOf(spec), domain.owner.chargeObjects(1));
        this.domain = domain;
        this.spec = spec;
        pin(domain);
        Jkey jkey = spec.jkey();
        if (jkey != null) {
            pin(jkey);
        }
        domain.regions.put(
                spec.key(),
                new RegionEntry(
                        spec.key(),
                        spec.length(),
                        spec.access().contains(Access.READ),
                        spec.access().contains(Access.WRITE),
                        jkey == null ? RegionEntry.ANY : jkey.job.entry().slot(),
                        spec.resourceIndex().orElse(RegionEntry.ANY),
                        spec.anonymous(),
                        spec.memory()));
    }

    static Region create(ProtectionDomain domain, RegionSpec spec) {
        if (spec.jkey() != null) {
            spec.jkey().requireUsableIn(domain);
        }
        if (domain.regions.get(spec.key()) != null) {
            throw EEXIST.because(domain.owner.name() + " already has a region with key " + nameOf(spec));
        }
        return new Region(domain, spec);
    }

    static String nameOf(RegionSpec spec) {
        return "0x" + Long.toHexString(spec.key());
    }

    @Override
    void unpublish() {
        domain.regions.remove(spec.key());
        owner.device.tables.accessRemoved();
    }
}
