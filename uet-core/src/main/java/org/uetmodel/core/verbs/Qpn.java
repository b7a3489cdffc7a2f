package org.uetmodel.core.verbs;

import static org.uetmodel.core.Errno.EINVAL;

import org.uetmodel.core.tables.Range;

/**
 * An on-wire label as the verbs name it.
 *
 * <pre>
 * | absolute:1 | zero:7 | resource index:12 | PIDonFEP:12 |
 * </pre>
 */
public record Qpn(boolean absolute, int pidOnFep, int resourceIndex) {
    private static final int RESERVED = 0x7F00_0000;

    public Qpn {
        if (!Range.ALL.contains(pidOnFep) || !Range.ALL.contains(resourceIndex)) {
            throw EINVAL.because("a PIDonFEP and a resource index have 12 bits each");
        }
    }

    public static Qpn relative(int pidOnFep, int resourceIndex) {
        return new Qpn(false, pidOnFep, resourceIndex);
    }

    public static Qpn absolute(int pidOnFep, int resourceIndex) {
        return new Qpn(true, pidOnFep, resourceIndex);
    }

    public static Qpn fromBits(int bits) {
        if ((bits & RESERVED) != 0) {
            throw EINVAL.because("bits 30:24 of a QPN are reserved");
        }
        return new Qpn(bits < 0, bits & Range.MAX, (bits >>> 12) & Range.MAX);
    }

    public int toBits() {
        return (absolute ? 1 << 31 : 0) | (resourceIndex << 12) | pidOnFep;
    }
}
