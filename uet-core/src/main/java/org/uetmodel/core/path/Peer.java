package org.uetmodel.core.path;

import static org.uetmodel.core.Errno.EINVAL;

import org.jspecify.annotations.Nullable;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.wire.IpAddress;

/** A remote address as seen from one FEP. The same address on two VLANs is two hosts. */
public record Peer(Fep fep, IpAddress address) {
    public Peer {
        if (fep.ip().v6() != address.v6()) {
            throw EINVAL.because(
                    "FEP " + fep.name() + " cannot reach " + address + ", which is of the other IP version");
        }
    }

    public static Peer of(Fep fep, String address) {
        return new Peer(fep, IpAddress.parse(address));
    }

    /** Cheaper than a record's own, since each send looks its peer up. */
    @Override
    public int hashCode() {
        return 31 * fep.name().hashCode() + Long.hashCode(address.high() + address.low());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Peer peer && address.equals(peer.address) && fep.equals(peer.fep);
    }

    @Override
    public String toString() {
        return address + " on " + fep.name();
    }
}
