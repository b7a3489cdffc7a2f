package org.uetmodel.core.tables;

import static org.uetmodel.core.Errno.EINVAL;

/**
 * @param depth how many descriptors the ring holds, and how many buffers may be posted: a power of two
 * @param policy what the transport does when either runs out
 */
public record QueueSettings(int depth, Policy policy) {
    public static final int MAX_DEPTH = 1 << 20;
    public static final QueueSettings DEFAULT = new QueueSettings(128, Policy.RETRY);

    /** None of them loses a message that was acknowledged. */
    public enum Policy {
        /** The sender is told, and tries again. */
        RETRY,
        /** The sender's messages fail, and its packet delivery context ends. */
        DISCONNECT,
        /** The sender is held back until there is room. An extension between these NICs. */
        CREDIT
    }

    public QueueSettings {
        if (depth < 1 || depth > MAX_DEPTH || Integer.bitCount(depth) != 1) {
            throw EINVAL.because("a queue's depth is a power of two, up to " + MAX_DEPTH);
        }
    }
}
