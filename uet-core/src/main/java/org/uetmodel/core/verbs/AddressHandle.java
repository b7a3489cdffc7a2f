package org.uetmodel.core.verbs;

import static org.uetmodel.core.Errno.EINVAL;
import static org.uetmodel.core.Errno.EPERM;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.counters.Counters;
import org.uetmodel.core.counters.KeyCounter;
import org.uetmodel.core.path.Peer;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.core.tables.FepTable;
import org.uetmodel.core.tables.KeyEntry;
import org.uetmodel.security.HandleKey;
import org.uetmodel.security.KeyMaterial;
import org.uetmodel.security.KeySettings;
import org.uetmodel.wire.IpAddress;

/** One process's route to one peer. Its key, if it has one, is never a job's, and dies with it. */
public final class AddressHandle extends Resource {
    final ProtectionDomain domain;
    final IpAddress address;
    final BitSet feps;
    final KeyEntry.@Nullable OfHandle key;

    private AddressHandle(
            ProtectionDomain domain, String name, IpAddress address, BitSet feps, @Nullable HandleKey handleKey) {
        super(
                domain.owner,
                "handle",
                name,
                handleKey == null ? domain.owner.chargeObjects(1) : domain.owner.chargeForKey(handleKey));
        this.domain = domain;
        this.address = address;
        this.feps = feps;
        pin(domain);
        owner.handles.put(name, this);
        key = handleKey == null
                ? null
                : new KeyEntry.OfHandle(
                        handleKey.state().settings().sdi(),
                        owner.name() + "/" + name,
                        handleKey,
                        new Counters<>(KeyCounter.values()),
                        owner.entry,
                        address,
                        feps);
        if (key != null) {
            owner.device.tables.add(key);
            // Clear packets from the peer lose their access.
            owner.device.tables.accessRemoved();
        }
    }

    static AddressHandle create(ProtectionDomain domain, String name, IpAddress address, List<Fep> feps) {
        return new AddressHandle(domain, name, address, check(domain.owner, name, feps), null);
    }

    static AddressHandle createKeyed(
            ProtectionDomain domain,
            String name,
            IpAddress address,
            List<Fep> feps,
            KeySettings settings,
            @Nullable KeyMaterial an0,
            @Nullable KeyMaterial an1) {
        Context owner = domain.owner;
        BitSet positions = check(owner, name, feps);
        if (!owner.grantedSdis.contains(settings.sdi())) {
            throw EPERM.because(owner.name() + " has no grant for SDI " + settings.sdi());
        }
        owner.device.tables.requireFree(settings.sdi());
        return new AddressHandle(domain, name, address, positions, new HandleKey(settings, an0, an1));
    }

    /** Where a send through this handle goes, from the one FEP that can reach the peer. */
    public Destination to(Qpn qpn) {
        FepTable table = owner.device.tables.feps();
        List<Fep> able = feps.stream()
                .mapToObj(table::get)
                .filter(fep -> fep.ip().v6() == address.v6())
                .toList();
        if (able.size() != 1) {
            throw EINVAL.because(this + " serves " + able.size() + " FEPs that could reach " + address + ": name one");
        }
        return to(able.get(0), qpn);
    }

    public Destination to(Fep fep, Qpn qpn) {
        if (!feps.get(owner.device.tables.feps().positionOf(fep))) {
            throw EINVAL.because(this + " does not serve FEP " + fep.name());
        }
        return new Destination(this, new JobAddress(new Peer(fep, address), qpn), 0);
    }

    public IpAddress peer() {
        return address;
    }

    public Optional<KeySettings> keySettings() {
        return Optional.ofNullable(key).map(entry -> entry.domain().state().settings());
    }

    public void updateKey(KeyUpdate update) {
        run("set_key", () -> {
            if (key == null) {
                throw EINVAL.because(this + " has no key");
            }
            update.applyTo(key, owner.device.tables, next -> {});
        });
    }

    private static BitSet check(Context owner, String name, List<Fep> feps) {
        Device.requireFreeName(owner.handles, "handle", name);
        FepTable table = owner.device.tables.feps();
        BitSet positions = new BitSet(0);
        for (Fep fep : feps.isEmpty() ? table.all() : feps) {
            positions.set(table.positionOf(fep));
        }
        return positions;
    }

    @Override
    void unpublish() {
        owner.handles.remove(name());
        owner.device.tables.accessRemoved();
        if (key != null) {
            owner.device.tables.remove(key);
        }
    }
}
