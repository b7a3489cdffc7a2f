package org.uetmodel.security;

import java.util.OptionalLong;

/**
 * What the members of a secure domain agree on, apart from the key material.
 *
 * @param role this NIC's side in {@link Mode#SERVER}
 * @param ssi the secure source identifier in sealed packets; in {@link Mode#SERVER}, the client's
 * @param rekeyMask in {@link Mode#CLUSTER}, the counter bits that select a new packet key
 * @param sendAn the association to seal under while both are loaded
 * @param test the material is no secret, so tools that cannot keep IVs unique may seal under it
 */
public record KeySettings(
        int sdi,
        Mode mode,
        Role role,
        OptionalLong ssi,
        int epoch,
        long rekeyMask,
        int rekeyShift,
        int sendAn,
        boolean test) {
    public static final int MAX_SDI = 0xFF_FFFF;

    /** How a packet's key follows from the domain key. */
    public enum Mode {
        /** It is the domain key. */
        DIRECT,
        /** Each sender has its own. */
        CLUSTER,
        /** Each client has its own, for both directions. */
        SERVER
    }

    public enum Role {
        SERVER,
        CLIENT
    }

    public KeySettings {
        requireWithin("sdi", sdi, MAX_SDI);
        requireWithin("ssi", ssi.orElse(0), 0xFFFF_FFFFL);
        requireWithin("epoch", epoch, 0xFFFF);
        requireWithin("rekey-shift", rekeyShift, 63);
        requireWithin("send-an", sendAn, 1);
    }

    public static KeySettings of(int sdi, Mode mode) {
        return new KeySettings(sdi, mode, Role.SERVER, OptionalLong.empty(), 0, 0, 0, 0, false);
    }

    public KeySettings withRole(Role role) {
        return new KeySettings(sdi, mode, role, ssi, epoch, rekeyMask, rekeyShift, sendAn, test);
    }

    public KeySettings withSsi(long ssi) {
        return new KeySettings(sdi, mode, role, OptionalLong.of(ssi), epoch, rekeyMask, rekeyShift, sendAn, test);
    }

    public KeySettings withEpoch(int epoch) {
        return new KeySettings(sdi, mode, role, ssi, epoch, rekeyMask, rekeyShift, sendAn, test);
    }

    public KeySettings withRekeying(long rekeyMask, int rekeyShift) {
        return new KeySettings(sdi, mode, role, ssi, epoch, rekeyMask, rekeyShift, sendAn, test);
    }

    public KeySettings withSendAn(int sendAn) {
        return new KeySettings(sdi, mode, role, ssi, epoch, rekeyMask, rekeyShift, sendAn, test);
    }

    public KeySettings forTests() {
        return new KeySettings(sdi, mode, role, ssi, epoch, rekeyMask, rekeyShift, sendAn, true);
    }

    /** Whether this NIC answers many clients under the key. */
    public boolean isServer() {
        return mode == Mode.SERVER && role == Role.SERVER;
    }

    private static void requireWithin(String name, long value, long max) {
        if (value < 0 || value > max) {
            throw new IllegalArgumentException(name + " must be within 0-" + max);
        }
    }
}
