package org.uetmodel.core.transport;

/** Where a NIC's frames go. */
@FunctionalInterface
public interface FrameSink {
    /** The frame starts at offset 0, and the array is reused after the call. It must not call back into the NIC. */
    void send(int port, byte[] frame, int length);
}
