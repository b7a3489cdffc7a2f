package org.uetmodel.core.quota;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an object costs. It stays with the cgroup that was charged, wherever the process moves. */
public final class Charge {
    /** For a kernel user. */
    public static final Charge NONE = new Charge(null, new QuotaDevice("", List.of()), new long[0]);

    private final @Nullable Cgroup cgroup;
    private final QuotaDevice device;
    private final long[] amounts;

    Charge(@Nullable Cgroup cgroup, QuotaDevice device, long[] amounts) {
        this.cgroup = cgroup;
        this.device = device;
        this.amounts = amounts;
    }

    /** Gives back a part. */
    public void release(String resourceType, long amount) {
        if (cgroup != null) {
            release(cgroup, device.indexOf(resourceType), amount);
        }
    }

    /** Gives back all that is left. */
    public void release() {
        for (int type = 0; cgroup != null && type < amounts.length; type++) {
            release(cgroup, type, amounts[type]);
        }
    }

    private void release(Cgroup from, int type, long amount) {
        from.uncharge(device, type, amount);
        amounts[type] -= amount;
    }
}
