package org.uetmodel.core.tables;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.uetmodel.wire.IpAddress;
import org.uetmodel.wire.IpPrefix;

/** The tables of the jobs that share a JobID on a FEP, by disjoint prefixes of one address family. Immutable. */
final class SourceRoutes implements JobRoutes {
    record Route(IpPrefix prefix, LabelTable table) {}

    private static final Comparator<Route> IN_ADDRESS_ORDER = Comparator.<Route>comparingLong(
                    route -> ordered(route.prefix.first().high()))
            .thenComparingLong(route -> ordered(route.prefix.first().low()))
            .thenComparingInt(route -> route.prefix.length());

    private final List<Route> routes;
    private final int[] tables;
    /** For each route, the halves of its first address, and then those of its host bits. */
    private final long[] prefixes;
    /** 63 bits of each route's first address, if those tell the routes apart, as they do in all but odd plans. */
    private final @Nullable SortedKeys shortKeys;

    private final boolean keyedByLow;

    /** A prefix inside another is left out, so it must lead to the same table. */
    SourceRoutes(Collection<Route> unsorted) {
        routes = new ArrayList<>();
        for (Route route : unsorted.stream().sorted(IN_ADDRESS_ORDER).toList()) {
            if (routes.isEmpty() || !routes.get(routes.size() - 1).prefix.overlaps(route.prefix)) {
                routes.add(route);
            }
        }
        tables = routes.stream().mapToInt(route -> route.table.slot()).toArray();
        prefixes = routes.stream()
                .flatMapToLong(route -> {
                    IpAddress first = route.prefix.first();
                    IpAddress last = route.prefix.last();
                    return LongStream.of(
                            first.high(), first.low(), first.high() ^ last.high(), first.low() ^ last.low());
                })
                .toArray();
        keyedByLow = routes.stream()
                        .map(route -> route.prefix.first().high())
                        .distinct()
                        .count()
                == 1;
        long[] keys = routes.stream()
                .mapToLong(route -> shortKey(
                        route.prefix.first().high(), route.prefix.first().low()))
                .toArray();
        shortKeys = LongStream.of(keys).distinct().count() == keys.length ? new SortedKeys(keys) : null;
    }

    List<Route> routes() {
        return routes;
    }

    /** Returns the slot of a table, or {@link LabelTables#NONE}. */
    int match(long sourceHigh, long sourceLow) {
        int route =
                shortKeys != null ? shortKeys.floor(shortKey(sourceHigh, sourceLow)) : search(sourceHigh, sourceLow);
        long outside = ((sourceLow ^ prefixes[4 * route + 1]) & ~prefixes[4 * route + 3])
                | ((sourceHigh ^ prefixes[4 * route]) & ~prefixes[4 * route + 2]);
        return outside == 0 ? tables[route] : LabelTables.NONE;
    }

    private long shortKey(long high, long low) {
        return (keyedByLow ? low : high) >>> 1;
    }

    /** Returns the last route that starts at or before the address, or else the first. */
    private int search(long high, long low) {
        int route = 0;
        for (int count = tables.length; count > 1; count -= count >>> 1) {
            int step = count >>> 1;
            route += step & ~below(high, low, prefixes[4 * (route + step)], prefixes[4 * (route + step) + 1]);
        }
        return route;
    }

    /** All ones if the first address is the lower. Without a branch, since sources come in no order. */
    private static int below(long high, long low, long otherHigh, long otherLow) {
        long borrow = less(low, otherLow);
        return (int) (less(high, otherHigh) | (borrow & ~less(otherHigh, high)));
    }

    /** Unsigned. */
    private static long less(long a, long b) {
        return ((~a & b) | (~(a ^ b) & (a - b))) >> 63;
    }

    private static long ordered(long unsigned) {
        return unsigned ^ Long.MIN_VALUE;
    }
}
