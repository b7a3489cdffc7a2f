package org.uetmodel.wire;

/** What precedes the IP header of a captured frame. */
public enum LinkType {
    ETHERNET(12, 14),
    LINUX_SLL(14, 16),
    LINUX_SLL2(0, 20),
    RAW_IP(0, 0),
    /** Any that holds no UET. */
    OTHER(0, 0);

    final int etherTypeOffset;
    final int length;

    LinkType(int etherTypeOffset, int length) {
        this.etherTypeOffset = etherTypeOffset;
        this.length = length;
    }
}
