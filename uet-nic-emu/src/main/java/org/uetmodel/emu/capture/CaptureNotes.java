package org.uetmodel.emu.capture;

import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** What readers notice beside the frames. The reading thread writes it. */
public final class CaptureNotes {
    private static final Map<Integer, String> LINK_NAMES = Map.of(
            0,
            "BSD loopback",
            9,
            "PPP",
            105,
            "802.11",
            108,
            "OpenBSD loopback",
            127,
            "radiotap",
            197,
            "ERF",
            231,
            "D-Bus",
            239,
            "NFLOG",
            247,
            "InfiniBand",
            253,
            "Netlink");

    private final AtomicLong bytesRead = new AtomicLong();
    private final Map<Integer, AtomicLong> foreignFrames = new ConcurrentHashMap<>();

    /** From the files as they are stored. */
    public long bytesRead() {
        return bytesRead.get();
    }

    /** The frames of each link type that cannot hold UET, by its description. */
    public Map<String, Long> foreignFrames() {
        Map<String, Long> counts = new TreeMap<>();
        foreignFrames.forEach((type, count) -> {
            if (count.get() > 0) {
                counts.put(type + (LINK_NAMES.containsKey(type) ? " (" + LINK_NAMES.get(type) + ")" : ""), count.get());
            }
        });
        return counts;
    }

    void addBytes(long count) {
        bytesRead.addAndGet(count);
    }

    AtomicLong foreignCounter(int linkTypeNumber) {
        return foreignFrames.computeIfAbsent(linkTypeNumber, unused -> new AtomicLong());
    }
}
