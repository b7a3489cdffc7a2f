package org.uetmodel.core.transport;

import static org.uetmodel.core.Errno.EINVAL;

/** Says how many packets a PDC may have in flight. Each PDC has its own. */
public interface CongestionControl {
    /** Also the least that a target tracks, so no peer is overrun. */
    int MAX_WINDOW = 128;

    /** From 1 to {@link #MAX_WINDOW}. */
    int window();

    default void acknowledged(int payloadBytes, boolean congestionMarked) {}

    /** A packet timed out or was trimmed. */
    default void lost() {}

    static CongestionControl fixed(int packets) {
        if (packets < 1 || packets > MAX_WINDOW) {
            throw EINVAL.because("a window is within 1-" + MAX_WINDOW + " packets");
        }
        return () -> packets;
    }
}
