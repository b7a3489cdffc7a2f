package org.uetmodel.core.verbs;

import static org.uetmodel.core.Errno.EINVAL;

import org.jspecify.annotations.Nullable;
import org.uetmodel.core.tables.Scope;

/**
 * What a new job is.
 *
 * @param key all the job's packets are sealed under it
 * @param addressTableSize how many entries its address table has room for
 */
public record JobSpec(
        String name, int jobId, Scope scope, @Nullable JobKeyHandle key, int addressTableSize) {
    public static final int MAX_ADDRESS_TABLE_SIZE = 1 << 20;

    public JobSpec {
        if (addressTableSize < 0 || addressTableSize > MAX_ADDRESS_TABLE_SIZE) {
            throw EINVAL.because("an address table has at most " + MAX_ADDRESS_TABLE_SIZE + " entries");
        }
    }

    /** On the whole device, in clear, with no address table. */
    public static JobSpec of(String name, int jobId) {
        return new JobSpec(name, jobId, Scope.DEVICE, null, 0);
    }

    public JobSpec within(Scope scope) {
        return new JobSpec(name, jobId, scope, key, addressTableSize);
    }

    public JobSpec under(JobKeyHandle key) {
        return new JobSpec(name, jobId, scope, key, addressTableSize);
    }

    public JobSpec withAddressTable(int size) {
        return new JobSpec(name, jobId, scope, key, size);
    }
}
