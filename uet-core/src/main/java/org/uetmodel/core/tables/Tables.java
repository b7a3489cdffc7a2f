package org.uetmodel.core.tables;

import static org.uetmodel.core.Errno.EEXIST;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a device's data plane reads. A control call changes the tables and then {@link #publish}es, which
 * returns once no reader can use what it removed.
 */
public final class Tables {
    /** The job slot of a request that matched none. */
    public static final int NO_JOB = -1;

    public static final int MAX_QUEUES = 1 << 17;
    /** Over all rings, at 16 bytes each. */
    public static final int MAX_DESCRIPTORS = 1 << 23;

    public static final int MAX_ENDPOINTS = 1 << 22;

    private final DeviceSettings settings;
    private final FepTable feps;
    private final JobTable jobs;
    private final LabelTables labelTables;
    private final Pool<EndpointEntry> endpoints = new Pool<>("endpoint ranges", MAX_ENDPOINTS);
    private final Queues queues = new Queues();
    private final RcuLongMap<KeyEntry> keys = new RcuLongMap<>();
    private final Readers readers = new Readers();
    private final List<Runnable> afterGrace = new ArrayList<>();

    private final AtomicLong version = new AtomicLong();
    private boolean accessRemoved;
    private int handleKeys;
    private volatile boolean hasHandleKeys;

    public Tables(DeviceSettings settings) {
        this.settings = settings;
        feps = new FepTable(settings.feps());
        labelTables = new LabelTables(settings.feps().size());
        jobs = new JobTable(feps, labelTables);
    }

    public DeviceSettings settings() {
        return settings;
    }

    public FepTable feps() {
        return feps;
    }

    public JobTable jobs() {
        return jobs;
    }

    public LabelTables labelTables() {
        return labelTables;
    }

    public Pool<EndpointEntry> endpoints() {
        return endpoints;
    }

    public Queues queues() {
        return queues;
    }

    public Readers readers() {
        return readers;
    }

    public @Nullable KeyEntry key(int sdi) {
        return keys.get(sdi);
    }

    public boolean hasHandleKeys() {
        return hasHandleKeys;
    }

    /** Throws EEXIST if a key has this SDI. */
    public void requireFree(int sdi) {
        if (keys.get(sdi) != null) {
            throw EEXIST.because("SDI " + sdi + " is in use");
        }
    }

    public void add(KeyEntry key) {
        if (key instanceof KeyEntry.OfHandle ofHandle) {
            ofHandle.owner().add(ofHandle);
            hasHandleKeys = ++handleKeys > 0;
        }
        keys.put(key.sdi(), key);
    }

    public void remove(KeyEntry key) {
        keys.remove(key.sdi());
        if (key instanceof KeyEntry.OfHandle ofHandle) {
            ofHandle.owner().remove(ofHandle);
            hasHandleKeys = --handleKeys > 0;
        }
        retire(key.domain().state()::wipe);
    }

    /** Rises with every control call. What was classified under an earlier version may no longer hold. */
    public long version() {
        return version.get();
    }

    /** Makes the next {@link #publish} wait for readers. */
    public void accessRemoved() {
        accessRemoved = true;
    }

    /** Runs a step once no reader can hold what was removed before the next {@link #publish}. */
    public void retire(Runnable step) {
        accessRemoved();
        afterGrace.add(step);
    }

    public void publish() {
        version.incrementAndGet();
        if (accessRemoved) {
            accessRemoved = false;
            readers.synchronize();
            afterGrace.forEach(Runnable::run);
            afterGrace.clear();
        }
    }
}
