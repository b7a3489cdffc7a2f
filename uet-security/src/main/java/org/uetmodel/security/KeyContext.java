package org.uetmodel.security;

import java.nio.ByteBuffer;
import org.uetmodel.wire.Envelope;
import org.uetmodel.wire.TssHeader;

/** The inputs of the key derivation for one packet. Reusable, by one thread. */
final class KeyContext {
    private static final int CLUSTER_LABEL = 0x5531;
    private static final int SERVER_LABEL = 0x5532;
    private static final short OUTPUT_BITS = 352;

    /** The label, the family, the epoch and the rekey value; 0 in direct mode. */
    long period;

    long sourceHigh;
    long sourceLow;

    /** Reads the context from a packet that this NIC sends or receives. */
    void load(KeySettings settings, Envelope envelope, TssHeader tss, boolean sending) {
        if (settings.mode() == KeySettings.Mode.DIRECT) {
            period = 0;
            return;
        }
        boolean cluster = settings.mode() == KeySettings.Mode.CLUSTER;
        long rekey = cluster ? ((tss.counter() & settings.rekeyMask()) >>> settings.rekeyShift()) & 0xFFFF_FFFFL : 0;
        period = (envelope.v6() ? Long.MIN_VALUE : 0)
                | ((long) (cluster ? CLUSTER_LABEL : SERVER_LABEL) << 48)
                | ((long) tss.epoch() << 32)
                | rekey;
        // A cluster key is the sender's, and a server key the client's.
        boolean ofSource = cluster || settings.isServer() != sending;
        sourceHigh = ofSource ? envelope.sourceHigh() : envelope.destinationHigh();
        sourceLow = ofSource ? envelope.sourceLow() : envelope.destinationLow();
        if (!envelope.v6() && tss.is(TssHeader.SP)) {
            sourceLow = tss.get(TssHeader.SSI);
        }
    }

    boolean isDirect() {
        return period == 0;
    }

    int sourceHash() {
        return (int) (((sourceHigh * 31 + sourceLow) * 0x9E37_79B9_7F4A_7C15L) >>> 40);
    }

    /** Rises by one with each rekeying or epoch. */
    int generation() {
        return generation(period);
    }

    static int generation(long period) {
        return (int) period + (char) (period >>> 32);
    }

    /** The CMAC input that follows the block counter. */
    byte[] fixedInput() {
        boolean v6 = period < 0;
        ByteBuffer input = ByteBuffer.allocate(v6 ? 31 : 15);
        input.putShort((short) ((period >>> 48) & 0x7FFF)).position(v6 ? 7 : 3);
        input.putShort((short) (period >>> 32)).putInt((int) period);
        if (v6) {
            input.putLong(sourceHigh).putLong(sourceLow);
        } else {
            input.putInt((int) sourceLow);
        }
        return input.putShort(OUTPUT_BITS).array();
    }
}
