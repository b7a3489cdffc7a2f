package org.uetmodel.core.steering;

import java.util.Objects;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.wire.LinkType;

/** Packs into one int what all the frames of an interface share: the port, a restored VLAN tag and the link type. */
public final class Arrival {
    private static final LinkType[] LINK_TYPES = LinkType.values();
    private static final int VLAN_SHIFT = 16;
    private static final int LINK_TYPE_SHIFT = 28;

    private Arrival() {}

    /**
     * @param port 0 is a port with no FEP
     * @param restoredVlan an outermost tag that the capture lost, or 0
     */
    public static int of(int port, LinkType linkType, int restoredVlan) {
        return Objects.checkIndex(port, Fep.MAX_PORT + 1)
                | (Objects.checkIndex(restoredVlan, Fep.MAX_VLAN + 1) << VLAN_SHIFT)
                | (linkType.ordinal() << LINK_TYPE_SHIFT);
    }

    public static int port(int arrival) {
        return arrival & Fep.MAX_PORT;
    }

    public static int restoredVlan(int arrival) {
        return (arrival >>> VLAN_SHIFT) & Fep.MAX_VLAN;
    }

    public static LinkType linkType(int arrival) {
        int ordinal = arrival >>> LINK_TYPE_SHIFT;
        // Spelt out for Ethernet, so that the JIT compiles the parser with that constant.
        return ordinal == 0 ? LinkType.ETHERNET : LINK_TYPES[ordinal];
    }
}
