package org.uetmodel.core.tables;

import static org.uetmodel.core.Errno.EINVAL;

import org.uetmodel.wire.Envelope;
import org.uetmodel.wire.Ip;
import org.uetmodel.wire.IpAddress;
import org.uetmodel.wire.MacAddress;

/**
 * A fabric endpoint: a local address on a port, behind up to two VLAN tags.
 *
 * @param outerVlan 0 unless there are two tags
 * @param vlan the inner or only tag, or 0
 */
public record Fep(String name, int port, int outerVlan, int vlan, IpAddress ip, MacAddress mac) {
    public static final int MAX_PORT = 0xFFFF;
    public static final int MAX_VLAN = 0xFFF;

    public Fep {
        if (port < 1 || port > MAX_PORT) {
            throw EINVAL.because("a port is within 1-" + MAX_PORT);
        }
        if (vlan < 0 || vlan > MAX_VLAN || outerVlan < 0 || outerVlan > MAX_VLAN) {
            throw EINVAL.because("a VLAN ID is within 0-" + MAX_VLAN);
        }
        if (outerVlan != 0 && vlan == 0) {
            throw EINVAL.because("an outer VLAN needs an inner one");
        }
    }

    /** Untagged, with a MAC address that follows from the IP address. */
    public static Fep of(String name, int port, String ip) {
        IpAddress address = IpAddress.parse(ip);
        return new Fep(name, port, 0, 0, address, MacAddress.derivedFrom(address));
    }

    /** A record's own is slow to link, which would add to every start of a short program. */
    @Override
    public int hashCode() {
        return name.hashCode();
    }

    public Fep onVlan(int vlan) {
        return new Fep(name, port, outerVlan, vlan, ip, mac);
    }

    /** As "port 1 VLAN 100". */
    public static String describeLink(int port, int vlans) {
        int outer = vlans >>> Ip.VLAN_ID_BITS;
        return "port " + port
                + (vlans == 0 ? " untagged" : " VLAN " + (outer == 0 ? "" : outer + ".") + (vlans & Ip.VLAN_ID_MASK));
    }

    public String describeLink() {
        return describeLink(port, vlans());
    }

    /** As {@link Envelope#vlans} gives them. */
    public int vlans() {
        return Envelope.vlans(outerVlan, vlan);
    }
}
