package org.uetmodel.wire;

/** What precedes the IP header of a captured frame. */
public enum LinkType {
    ETHERNET,
    LINUX_SLL,
    LINUX_SLL2,
    RAW_IP,
    /** Any that holds no UET. */
    OTHER;

    // Comparisons, not fields: the JIT folds these for a constant, and does not trust an enum's fields.
    int length() {
        return this == ETHERNET ? 14 : this == LINUX_SLL ? 16 : this == LINUX_SLL2 ? 20 : 0;
    }
}
