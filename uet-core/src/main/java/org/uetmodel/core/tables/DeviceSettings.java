package org.uetmodel.core.tables;

import static org.uetmodel.core.Errno.EINVAL;

import java.util.List;
import org.uetmodel.security.KeySettings;
import org.uetmodel.wire.Encapsulation;

/**
 * What is fixed for the life of a device.
 *
 * @param crc whether clear packets end in a CRC
 * @param trimmedDscps the DSCPs with which switches mark the packets that they trim
 * @param firstHandleSdi with {@code lastHandleSdi}, the SDIs of handle keys; job keys take the others
 */
public record DeviceSettings(
        String name,
        List<Fep> feps,
        Encapsulation encapsulation,
        boolean crc,
        List<Integer> trimmedDscps,
        int firstHandleSdi,
        int lastHandleSdi) {
    public DeviceSettings {
        feps = List.copyOf(feps);
        trimmedDscps = List.copyOf(trimmedDscps);
        for (int dscp : trimmedDscps) {
            if (dscp < 0 || dscp > 63) {
                throw EINVAL.because("a DSCP is within 0-63");
            }
        }
        if (firstHandleSdi < 0 || firstHandleSdi > lastHandleSdi || lastHandleSdi > KeySettings.MAX_SDI) {
            throw EINVAL.because("the handle SDIs must be a rising range within 0-0xffffff");
        }
    }

    public static DeviceSettings of(Fep... feps) {
        return new DeviceSettings(
                "uet0", List.of(feps), Encapsulation.DEFAULT, true, List.of(), 0x80_0000, KeySettings.MAX_SDI);
    }

    public DeviceSettings withTrimmedDscps(Integer... dscps) {
        return new DeviceSettings(name, feps, encapsulation, crc, List.of(dscps), firstHandleSdi, lastHandleSdi);
    }

    public boolean isHandleSdi(int sdi) {
        return firstHandleSdi <= sdi && sdi <= lastHandleSdi;
    }
}
