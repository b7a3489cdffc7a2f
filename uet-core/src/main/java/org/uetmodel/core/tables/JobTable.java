package org.uetmodel.core.tables;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static org.uetmodel.core.Errno.EEXIST;
import static org.uetmodel.core.Errno.EINVAL;
import static org.uetmodel.core.Errno.ENOSPC;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.uetmodel.wire.IpAddress;
import org.uetmodel.wire.IpPrefix;

/** Matches a JobID within its scope: by FEP, then by source. */
public final class JobTable {
    public static final int MAX_JOBS = 1 << 16;
    /** A job has a table on each FEP of its scope. */
    public static final int MAX_LABEL_TABLES = 1 << 19;

    private final FepTable feps;
    private final LabelTables labelTables;
    private final Pool<JobEntry> entries = new Pool<>("jobs", MAX_JOBS);
    private final RcuLongMap<JobRoutes> routes = new RcuLongMap<>();
    private final RouteCache cache = new RouteCache();
    private final RcuLongMap<Integer> jobsWithId = new RcuLongMap<>();
    /** For each slot, how many of its jobs have ended, which is the serial of the one that is live. */
    private volatile int[] serials = new int[4];

    private final JobCounters counters = new JobCounters();
    private int labelTableCount;

    /** A job with its table on each FEP of its scope, by the FEP's position. */
    public record Placed(JobEntry entry, Scope scope, Map<Integer, LabelTable> tables) {}

    JobTable(FepTable feps, LabelTables labelTables) {
        this.labelTables = labelTables;
        this.feps = feps;
    }

    /** As {@link #match} in one read, except that it may miss. An acquire fence must come before the slot's use. */
    public int lookUp(int jobId, int fep) {
        return cache.get(key(jobId, fep));
    }

    /** Returns the slot of the job that a packet from this source would match, or {@link Tables#NO_JOB}. */
    public int jobSlot(int jobId, int fep, IpAddress source) {
        return JobWord.slot(labelTables.job(match(jobId, fep, source.high(), source.low())));
    }

    /** Returns the slot of the matching job's table on this FEP, or {@link LabelTables#NONE}. */
    public int match(int jobId, int fep, long sourceHigh, long sourceLow) {
        JobRoutes found = routes.get(key(jobId, fep));
        if (found instanceof SourceRoutes bySource) {
            return bySource.match(sourceHigh, sourceLow);
        }
        return found instanceof LabelTable table ? table.slot() : LabelTables.NONE;
    }

    public int size() {
        return entries.size();
    }

    public boolean existsInAnyScope(int jobId) {
        return jobsWithId.get(jobId) != null;
    }

    public JobEntry get(int slot) {
        return entries.get(slot);
    }

    public JobCounters counters() {
        return counters;
    }

    @Nullable
    JobEntry find(int slot) {
        return entries.find(slot);
    }

    /** Whether the job that a descriptor names has yet to end. */
    boolean isLive(int slot, int serial) {
        return serials[slot] == serial;
    }

    /** Throws unless {@link #add} will succeed. */
    public void check(int jobId, Scope scope) {
        if (jobId < 0 || jobId > JobEntry.MAX_JOB_ID) {
            throw EINVAL.because("a JobID has 24 bits");
        }
        entries.requireRoom();
        if (labelTableCount + fepsOf(scope).size() > MAX_LABEL_TABLES) {
            throw ENOSPC.because("the FEPs in all jobs' scopes add up to at most " + MAX_LABEL_TABLES);
        }
        for (Fep fep : fepsOf(scope)) {
            for (SourceRoutes.Route taken : routesOf(jobId, fep)) {
                if (scope.remotes(fep.ip().v6()).stream().anyMatch(taken.prefix()::overlaps)) {
                    throw EEXIST.because("job "
                            + get(JobWord.slot(labelTables.job(taken.table().slot())))
                                    .name() + " already has JobID " + jobId + " on FEP " + fep.name() + " for "
                            + taken.prefix());
                }
            }
        }
    }

    public Placed add(String name, int jobId, Scope scope, @Nullable KeyEntry key) {
        JobEntry job = entries.add(slot -> {
            serials = slot < serials.length ? serials : Arrays.copyOf(serials, 2 * slot);
            return new JobEntry(name, jobId, slot, serials[slot], key, counters);
        });
        jobsWithId.put(jobId, requireNonNullElse(jobsWithId.get(jobId), 0) + 1);
        Map<Integer, LabelTable> tables = new LinkedHashMap<>(2);
        for (Fep fep : fepsOf(scope)) {
            LabelTable table = labelTables.add(job.word());
            tables.put(feps.positionOf(fep), table);
            List<SourceRoutes.Route> all = new ArrayList<>(routesOf(jobId, fep));
            for (IpPrefix prefix : scope.remotes(fep.ip().v6())) {
                all.add(new SourceRoutes.Route(prefix, table));
            }
            publish(jobId, fep, all);
        }
        labelTableCount += tables.size();
        return new Placed(job, scope, tables);
    }

    /** Stops matching the job. Returns the step that frees its slot, for after a grace period. */
    public Runnable remove(Placed placed) {
        JobEntry job = placed.entry;
        for (Fep fep : fepsOf(placed.scope)) {
            publish(
                    job.jobId(),
                    fep,
                    routesOf(job.jobId(), fep).stream()
                            .filter(route -> route.table() != placed.tables.get(feps.positionOf(fep)))
                            .toList());
        }
        int others = requireNonNull(jobsWithId.get(job.jobId())) - 1;
        if (others == 0) {
            jobsWithId.remove(job.jobId());
        } else {
            jobsWithId.put(job.jobId(), others);
        }
        labelTableCount -= placed.tables.size();
        job.end();
        int[] current = serials;
        int nextSerial = ++current[job.slot()];
        // The volatile write makes consumers see it.
        serials = current;
        return () -> {
            job.freezeCounters();
            placed.tables.values().forEach(labelTables::free);
            // A slot whose serials are spent stays taken, or an old descriptor could name a new job.
            if (nextSerial <= JobWord.MAX_SERIAL) {
                entries.free(job.slot());
            }
        };
    }

    private List<Fep> fepsOf(Scope scope) {
        return scope.feps().isEmpty() ? feps.all() : scope.feps();
    }

    private List<SourceRoutes.Route> routesOf(int jobId, Fep fep) {
        JobRoutes found = routes.get(key(jobId, feps.positionOf(fep)));
        if (found instanceof LabelTable table) {
            return List.of(new SourceRoutes.Route(IpPrefix.all(fep.ip().v6()), table));
        }
        return found instanceof SourceRoutes bySource ? bySource.routes() : List.of();
    }

    private void publish(int jobId, Fep fep, List<SourceRoutes.Route> all) {
        long key = key(jobId, feps.positionOf(fep));
        if (routes.get(key) instanceof LabelTable old) {
            cache.remove(key, old.slot());
        }
        if (all.isEmpty()) {
            routes.remove(key);
        } else if (all.get(0).prefix().length() == 0) {
            routes.put(key, all.get(0).table());
            cache.add(key, all.get(0).table().slot());
        } else {
            routes.put(key, new SourceRoutes(all));
        }
    }

    private static long key(int jobId, int fep) {
        return ((long) fep << 24) | jobId;
    }
}
