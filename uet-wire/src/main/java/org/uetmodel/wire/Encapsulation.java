package org.uetmodel.wire;

/** How a fabric marks UET: a UDP destination port, and an IP protocol for packets directly over IP. */
public record Encapsulation(int udpPort, int ipProtocol) {
    public static final Encapsulation DEFAULT = new Encapsulation(4793, 253);

    public Encapsulation {
        if (udpPort < 0 || udpPort > 0xFFFF) {
            throw new IllegalArgumentException("a UDP port has 16 bits");
        }
        if (ipProtocol < 0 || ipProtocol > 0xFF || ipProtocol == Ip.UDP) {
            throw new IllegalArgumentException("the IP protocol must be within 0-255, and not UDP's 17");
        }
    }
}
