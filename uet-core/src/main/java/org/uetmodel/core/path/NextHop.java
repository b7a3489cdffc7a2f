package org.uetmodel.core.path;

import static org.uetmodel.core.Errno.EINVAL;

import org.uetmodel.wire.MacAddress;

/** @param mtu the longest IP packet that reaches the peer */
public record NextHop(MacAddress mac, int mtu) {
    public static final int MIN_MTU = 1280;
    public static final int JUMBO_MTU = 9000;

    public NextHop {
        if (mtu < MIN_MTU || mtu > 0xFFFF) {
            throw EINVAL.because("an MTU is within " + MIN_MTU + "-65535");
        }
    }
}
