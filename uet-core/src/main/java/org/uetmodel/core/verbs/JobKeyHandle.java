package org.uetmodel.core.verbs;

import org.uetmodel.core.counters.Counters;
import org.uetmodel.core.counters.KeyCounter;
import org.uetmodel.core.quota.Charge;
import org.uetmodel.security.KeySettings;

/** A privileged context's hold on a job key. It is EBUSY while a job has the key. */
public final class JobKeyHandle extends Resource {
    final SharedKey key;

    JobKeyHandle(Context owner, SharedKey key, Charge charge) {
        super(owner, "key", key.entry.name(), charge);
        this.key = key;
    }

    public KeySettings settings() {
        return key.entry.domain().state().settings();
    }

    public Counters<KeyCounter> counters() {
        return key.entry.counters();
    }

    /** Returns once no reader can use the old state, which is then wiped. */
    public void update(KeyUpdate update) {
        run("set_key", () -> update.applyTo(key.entry, owner.device.tables, key::admit));
    }

    @Override
    boolean isBusy() {
        return !key.jobs.isEmpty();
    }

    @Override
    void unpublish() {
        key.releaseHandle();
    }
}
