package org.uetmodel.core.path;

import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.uetmodel.wire.MacAddress;

/** Whatever knows the fabric: a subnet manager, a neighbour table, a file. */
@FunctionalInterface
public interface PathResolver {
    /** Answers for many peers at once, and leaves out those that it cannot reach. */
    Map<Peer, NextHop> resolve(Set<Peer> peers);

    /** For a flat network whose FEPs have their default MAC addresses. */
    static PathResolver flat(int mtu) {
        return peers -> peers.stream()
                .collect(Collectors.toMap(
                        peer -> peer, peer -> new NextHop(MacAddress.derivedFrom(peer.address()), mtu)));
    }
}
