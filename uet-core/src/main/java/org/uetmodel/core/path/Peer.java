package org.uetmodel.core.path;

import static org.uetmodel.core.Errno.EINVAL;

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

    @Override
    public String toString() {
        return address + " on " + fep.name();
    }
}
