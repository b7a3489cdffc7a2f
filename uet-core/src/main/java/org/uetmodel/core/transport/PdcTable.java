package org.uetmodel.core.transport;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.agrona.collections.Int2ObjectHashMap;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.path.Peer;
import org.uetmodel.core.tables.JobEntry;
import org.uetmodel.core.tables.JobTable;
import org.uetmodel.core.tables.KeyEntry;

/** Finds PDCs by ID, by a SYN's origin and by flow, and keeps each job to its share of them. */
final class PdcTable {
    private static final int MAX_ID = 0xFFFF;

    final PdcTimers timers = new PdcTimers();

    private final TransportSettings settings;
    private final JobTable jobs;
    private final Set<Pdc> all = new LinkedHashSet<>();
    private final Int2ObjectHashMap<Pdc> byId = new Int2ObjectHashMap<>();
    private final Map<Pdc.Origin, Pdc> byOrigin = new HashMap<>();
    private final Map<Pdc.Flow, Pdc> byFlow = new HashMap<>();
    private final Pdc.Flow probe = new Pdc.Flow();
    private final Map<JobEntry, Tenant> tenants = new HashMap<>();
    private final Tenant withoutJob = new Tenant(null);
    private Tenant lastTenant = withoutJob;
    private int lastId;

    PdcTable(TransportSettings settings, JobTable jobs, int firstId) {
        this.settings = settings;
        this.jobs = jobs;
        lastId = firstId;
    }

    Tenant tenant(@Nullable JobEntry job) {
        if (job != null && lastTenant.job != job) {
            lastTenant = tenants.computeIfAbsent(job, Tenant::new);
        }
        return job == null ? withoutJob : lastTenant;
    }

    /** Half of the IDs are for peers, shared evenly, so neither side and no job can use up another's. */
    boolean hasRoom(Tenant tenant, boolean forPeer) {
        int share = Math.min(settings.pdcsPerJob, Math.max(1, MAX_ID / 2 / Math.max(1, jobs.size())));
        return all.size() < MAX_ID
                && (forPeer ? tenant.pdcs : tenant.ownPdcs) < (tenant.job == null ? settings.pdcsWithoutJob : share);
    }

    boolean hasRoomForMessage(Tenant tenant) {
        return tenant.messages
                < (tenant.job == null
                        ? CongestionControl.MAX_WINDOW * settings.pdcsWithoutJob
                        : settings.messagesPerJob);
    }

    /** IDs go round, so that one is reused as late as possible. 0 is never one. */
    void add(Pdc pdc) {
        do {
            lastId = lastId % MAX_ID + 1;
        } while (byId.containsKey(lastId));
        pdc.id = lastId;
        byId.put(pdc.id, pdc);
        all.add(pdc);
        if (pdc.sender != null) {
            pdc.tenant.ownPdcs++;
            byFlow.put(new Pdc.Flow().set(pdc.sender, pdc.peer, pdc.key, pdc.mode), pdc);
        } else {
            pdc.tenant.pdcs++;
            byOrigin.put(pdc.origin(), pdc);
        }
    }

    /** Takes the ID that a capture shows. Any PDC that had it is still found by its origin. */
    void adopt(Pdc pdc, int id) {
        if (id != 0 && id != pdc.id) {
            byId.remove(pdc.id, pdc);
            pdc.id = id;
            byId.put(id, pdc);
        }
    }

    @Nullable
    Pdc byId(int id) {
        return byId.get(id);
    }

    @Nullable
    Pdc byOrigin(Peer peer, int peerId, int sdi) {
        return byOrigin.get(new Pdc.Origin(peer, peerId, sdi));
    }

    @Nullable
    Pdc byFlow(Authority sender, Peer peer, @Nullable KeyEntry key, DeliveryMode mode) {
        return byFlow.get(probe.set(sender, peer, key, mode));
    }

    /** The flow's next message opens a new PDC. */
    void retireFlow(Pdc pdc) {
        byFlow.remove(probe.set(requireNonNull(pdc.sender), pdc.peer, pdc.key, pdc.mode), pdc);
    }

    void remove(Pdc pdc) {
        pdc.removed = true;
        all.remove(pdc);
        byId.remove(pdc.id, pdc);
        timers.cancel(pdc);
        if (pdc.isInitiator()) {
            pdc.tenant.ownPdcs--;
            retireFlow(pdc);
        } else {
            pdc.tenant.pdcs--;
            byOrigin.remove(pdc.origin());
        }
    }

    int size() {
        return all.size();
    }

    List<Pdc> snapshot() {
        return List.copyOf(all);
    }

    void forgetEndedJobs() {
        tenants.keySet().removeIf(job -> !job.isLive());
    }
}
