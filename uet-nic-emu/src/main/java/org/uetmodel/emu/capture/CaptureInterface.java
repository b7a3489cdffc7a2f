package org.uetmodel.emu.capture;

import static java.nio.ByteOrder.BIG_ENDIAN;

import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.agrona.collections.Int2IntHashMap;
import org.jspecify.annotations.Nullable;
import org.uetmodel.wire.LinkType;

/** One interface of a capture, which decides where its frames arrive. */
final class CaptureInterface {
    private static final int SLL2_INDEX_OFFSET = 4;

    private final int arrival;
    private final @Nullable AtomicLong foreignFrames;
    /** By the index in each frame's SLL2 header, if the options name interfaces. */
    private final @Nullable Int2IntHashMap arrivalByIndex;

    CaptureInterface(int id, String name, int linkTypeNumber, CaptureSettings settings) {
        LinkType linkType = switch (linkTypeNumber) {
            case 1 -> LinkType.ETHERNET;
            case 113 -> LinkType.LINUX_SLL;
            case 276 -> LinkType.LINUX_SLL2;
            case 12, 14, 101, 228, 229 -> LinkType.RAW_IP;
            default -> LinkType.OTHER;
        };
        foreignFrames = linkType == LinkType.OTHER ? settings.notes().foreignCounter(linkTypeNumber) : null;
        Set<String> named = new HashSet<>(settings.ports().byInterface().keySet());
        named.addAll(settings.vlans().byInterface().keySet());
        boolean byIndex = linkType == LinkType.LINUX_SLL2 && !named.isEmpty();
        arrival = settings.arrival(byIndex ? -1 : id, name, linkType, id + 1);
        arrivalByIndex = byIndex ? new Int2IntHashMap(-1) : null;
        for (String key : named) {
            if (arrivalByIndex != null && key.matches("\\d{1,9}")) {
                arrivalByIndex.put(
                        Integer.parseInt(key), settings.arrival(Integer.parseInt(key), name, linkType, id + 1));
            }
        }
    }

    void add(Chunk chunk, int offset, int capturedLength, int wireLength, long timestampNanos) {
        int frameArrival = arrival;
        if (foreignFrames != null) {
            foreignFrames.incrementAndGet();
        } else if (arrivalByIndex != null && capturedLength >= SLL2_INDEX_OFFSET + Integer.BYTES) {
            frameArrival =
                    arrivalByIndex.getOrDefault(chunk.buffer.getInt(offset + SLL2_INDEX_OFFSET, BIG_ENDIAN), arrival);
        }
        chunk.batch().add(offset, capturedLength, Math.max(wireLength, capturedLength), frameArrival, timestampNanos);
    }
}
