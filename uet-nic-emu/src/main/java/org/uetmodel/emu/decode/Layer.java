package org.uetmodel.emu.decode;

/** The parts of a frame, in their order. */
public enum Layer {
    FRAME("Frame"),
    IP("IP"),
    UDP("UDP"),
    ENTROPY("Entropy header"),
    TSS("TSS"),
    PDS("PDS"),
    SMALL_REQUEST("SES small request"),
    MEDIUM_REQUEST("SES medium request"),
    STANDARD_REQUEST("SES standard request"),
    RENDEZVOUS("Rendezvous extension"),
    ATOMIC("Atomic extension"),
    SWAP("Compare-and-swap extension"),
    RESPONSE("SES response"),
    DATA("Payload and trailer");

    final String title;

    Layer(String title) {
        this.title = title;
    }
}
