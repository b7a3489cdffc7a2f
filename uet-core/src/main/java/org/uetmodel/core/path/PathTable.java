package org.uetmodel.core.path;

import static org.uetmodel.core.Errno.EHOSTUNREACH;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The authoritative path to each peer. Address handles and address tables hold only the peer, so an update reaches them
 * all at once. Nothing expires. Readers take no lock.
 */
public final class PathTable {
    private final Map<Peer, NextHop> paths = new ConcurrentHashMap<>();

    public @Nullable NextHop find(Peer peer) {
        return paths.get(peer);
    }

    /** Throws EHOSTUNREACH if there is no path. */
    public NextHop get(Peer peer) {
        NextHop hop = paths.get(peer);
        if (hop == null) {
            throw EHOSTUNREACH.because("there is no path to " + peer);
        }
        return hop;
    }

    public void update(Map<Peer, NextHop> changed) {
        paths.putAll(changed);
    }
}
