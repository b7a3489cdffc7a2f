package org.uetmodel.core.transport;

import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.Int2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** Which PSNs of one direction have arrived, the responses that are kept for them, and the messages in reassembly. */
final class ReceiveWindow {
    /** MP_RANGE: how far beyond CACK_PSN a packet may be. */
    static final int RANGE = 1024;

    final List<Reassembly> reassemblies = new ArrayList<>(0);
    /** Bytes since the last ACK. */
    int unacknowledged;

    long receivedBytes;

    private final long[] received = new long[RANGE / Long.SIZE];
    private @Nullable Int2ObjectHashMap<Response> stored;
    /** All up to it have arrived, and have no stored response. */
    private int cackPsn;
    /** All before it have arrived. */
    private int expectedPsn;

    private int highestPsn;

    ReceiveWindow(int startPsn) {
        cackPsn = startPsn - 1;
        highestPsn = cackPsn;
        expectedPsn = startPsn;
    }

    int cackPsn() {
        return cackPsn;
    }

    int expectedPsn() {
        return expectedPsn;
    }

    boolean isTooNew(int psn) {
        return psn - cackPsn > RANGE;
    }

    boolean isTooOld(int psn) {
        return psn - cackPsn < -RANGE;
    }

    boolean has(int psn) {
        return psn - cackPsn <= 0 || (!isTooNew(psn) && (received[word(psn)] & (1L << psn)) != 0);
    }

    /** Whether a later packet has come first. */
    boolean fillsGap(int psn) {
        return psn - highestPsn < 0;
    }

    /** The 64 PSNs from this one, with the first in the lowest bit. */
    long sack(int base) {
        int cumulative = Math.max(0, Math.min(Long.SIZE, cackPsn - base + 1));
        long bitmap = cumulative == 0 ? 0 : -1L >>> (Long.SIZE - cumulative);
        int count = Math.min(Long.SIZE, highestPsn - base + 1);
        for (int bit = cumulative; bit < count; bit++) {
            bitmap |= has(base + bit) ? 1L << bit : 0;
        }
        return bitmap;
    }

    @Nullable
    Response storedFor(int psn) {
        return stored == null ? null : stored.get(psn);
    }

    /** @param guaranteed a response to keep until it is cleared */
    void record(int psn, @Nullable Response guaranteed) {
        received[word(psn)] |= 1L << psn;
        highestPsn = fillsGap(psn) ? highestPsn : psn;
        if (guaranteed != null) {
            stored = stored == null ? new Int2ObjectHashMap<>() : stored;
            stored.put(psn, guaranteed);
        }
        while (has(expectedPsn)) {
            expectedPsn++;
        }
        clear(cackPsn);
    }

    /** Frees the responses up to CLEAR_PSN. It never passes a packet that has not arrived. */
    void clear(int clearPsn) {
        while (cackPsn + 1 != expectedPsn && (clearPsn - cackPsn > 0 || storedFor(cackPsn + 1) == null)) {
            cackPsn++;
            received[word(cackPsn)] &= ~(1L << cackPsn);
            release(stored == null ? null : stored.remove(cackPsn));
        }
    }

    /** Takes as received what the source says was acknowledged, which a capture may lack. */
    void skipTo(int clearPsn) {
        // Half the number space away, a PSN is both behind the window and ahead of its next packet.
        if (clearPsn - cackPsn <= 0 || isTooNew(clearPsn)) {
            return;
        }
        while (clearPsn - expectedPsn >= 0) {
            record(expectedPsn, null);
            clear(clearPsn);
        }
    }

    void releaseResponses() {
        if (stored != null) {
            stored.values().forEach(ReceiveWindow::release);
            stored = null;
        }
    }

    private static void release(@Nullable Response response) {
        if (response != null && response.tenant != null) {
            response.tenant.messages--;
        }
    }

    private static int word(int psn) {
        return (psn & (RANGE - 1)) >>> 6;
    }
}
