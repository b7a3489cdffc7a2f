package org.uetmodel.core.verbs;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.core.tables.RcuLongMap;
import org.uetmodel.core.tables.RegionEntry;
import org.uetmodel.security.KeyMaterial;
import org.uetmodel.security.KeySettings;
import org.uetmodel.wire.IpAddress;

/** The jkeys, endpoints, regions and address handles that may be used together. */
public final class ProtectionDomain extends Resource {
    final RcuLongMap<RegionEntry> regions = new RcuLongMap<>();

    ProtectionDomain(Context owner) {
        super(owner, "protection domain of", owner.name(), owner.chargeObjects(1));
    }

    public Jkey createJkey(JobHandle job) {
        return call("create_jkey", job.name(), () -> {
            job.requireOwner(owner);
            job.job.requireLive();
            return new Jkey(this, job);
        });
    }

    /** Takes all the labels, at one {@code hca_object} each, or none. */
    public Endpoint createEndpoint(EndpointSpec spec) {
        return call("create_endpoint", spec.labels().toString(), () -> Endpoint.create(this, spec));
    }

    public Region createRegion(RegionSpec spec) {
        return call("create_region", Region.nameOf(spec), () -> Region.create(this, spec));
    }

    /** A handle without a key. With no FEP named, it serves them all. */
    public AddressHandle createHandle(String name, IpAddress peer, List<Fep> feps) {
        return call("create_handle", name, () -> AddressHandle.create(this, name, peer, feps));
    }

    /** A handle with a key of its own, whose SDI the process has been granted. Copies the material. */
    public AddressHandle createHandle(
            String name,
            IpAddress peer,
            List<Fep> feps,
            KeySettings key,
            @Nullable KeyMaterial an0,
            @Nullable KeyMaterial an1) {
        return call("create_handle", name, () -> AddressHandle.createKeyed(this, name, peer, feps, key, an0, an1));
    }

    @Override
    void unpublish() {}
}
