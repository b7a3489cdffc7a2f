package org.uetmodel.emu.config;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.uetmodel.core.verbs.AddressHandle;
import org.uetmodel.core.verbs.Context;
import org.uetmodel.core.verbs.Endpoint;
import org.uetmodel.core.verbs.Jkey;
import org.uetmodel.core.verbs.JobExport;
import org.uetmodel.core.verbs.JobHandle;
import org.uetmodel.core.verbs.ProtectionDomain;
import org.uetmodel.core.verbs.Queue;
import org.uetmodel.core.verbs.Region;

/** A configured process: its context, its one protection domain, and its objects by name. */
public final class HostProcess {
    final Map<String, Jkey> jkeys = new LinkedHashMap<>(2);
    final Map<String, JobHandle> jobHandles = new HashMap<>(2);
    final Map<String, Queue> queues = new LinkedHashMap<>(2);
    final Map<String, AddressHandle> handles = new LinkedHashMap<>(2);
    final Map<Long, Region> regions = new HashMap<>(2);
    final List<Endpoint> endpoints = new ArrayList<>(1);

    private final Context context;
    private final ProtectionDomain domain;

    HostProcess(Context context) {
        this.context = context;
        domain = context.createProtectionDomain();
    }

    public Context context() {
        return context;
    }

    public ProtectionDomain domain() {
        return domain;
    }

    /** By the name of the job. */
    public Map<String, Jkey> jkeys() {
        return Collections.unmodifiableMap(jkeys);
    }

    public Map<String, Queue> queues() {
        return Collections.unmodifiableMap(queues);
    }

    public Map<String, AddressHandle> handles() {
        return Collections.unmodifiableMap(handles);
    }

    public Optional<Region> region(long key) {
        return Optional.ofNullable(regions.get(key)).filter(Region::isOpen);
    }

    public List<Endpoint> endpoints() {
        return endpoints.stream().filter(Endpoint::isOpen).toList();
    }

    /** Hands the job over as a launcher does: export, import, then a jkey. */
    void grant(JobHandle job) {
        if (jkeys.containsKey(job.name())) {
            return;
        }
        try (JobExport export = job.export()) {
            JobHandle imported = context.importJob(export);
            jobHandles.put(job.name(), imported);
            jkeys.put(job.name(), domain.createJkey(imported));
        }
    }

    /** Closes what is left of a revoked job. */
    void forget(String job) {
        Optional.ofNullable(jkeys.remove(job)).ifPresent(Jkey::close);
        Optional.ofNullable(jobHandles.remove(job)).ifPresent(JobHandle::close);
    }
}
