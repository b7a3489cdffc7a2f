package org.uetmodel.emu.config;

import static org.uetmodel.core.Errno.EINVAL;
import static org.uetmodel.core.Errno.EPERM;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import org.uetmodel.core.tables.Access;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.core.tables.Labels;
import org.uetmodel.core.tables.Memory;
import org.uetmodel.core.tables.QueueSettings;
import org.uetmodel.core.tables.Space;
import org.uetmodel.core.verbs.Allow;
import org.uetmodel.core.verbs.EndpointSpec;
import org.uetmodel.core.verbs.Jkey;
import org.uetmodel.core.verbs.Queue;
import org.uetmodel.core.verbs.RegionSpec;
import org.uetmodel.wire.IpAddress;

/** Adds queues, endpoints, regions and handles to one process. */
final class ProcessLoader {
    private final Host host;
    private final HostProcess process;

    ProcessLoader(Host host, Item processName) {
        this.host = host;
        process = processName.lookUp("process", host.processes);
    }

    HostProcess process() {
        return process;
    }

    void add(Item item) {
        for (Item queue : item.list("queues")) {
            queue.mapping(Keys.QUEUE);
            QueueSettings defaults = QueueSettings.DEFAULT;
            addQueue(
                    queue.get("name"),
                    queue.blame(() -> new QueueSettings(
                            queue.integer("depth", defaults.depth()),
                            queue.get(
                                    "policy",
                                    policy -> policy.keyword(QueueSettings.Policy.values()),
                                    defaults.policy()))));
        }
        for (Item endpoint : item.list("endpoints")) {
            addEndpoint(endpoint.mapping(Keys.ENDPOINT));
        }
        for (Item region : item.list("regions")) {
            addRegion(region.mapping(Keys.REGION));
        }
        for (Item handle : item.list("handles")) {
            addHandle(handle.mapping(Keys.HANDLE));
        }
    }

    /** Returns {@code base} with the jobs in the list, which may say {@code any}. */
    Allow extend(Allow base, Item list) {
        List<Jkey> jobs = new ArrayList<>(base.jobs());
        boolean anyJob = base.anyJob();
        for (Item job : list.list()) {
            if (job.text().equalsIgnoreCase(Loader.ANY)) {
                anyJob = true;
            } else {
                jobs.add(jkey(job));
            }
        }
        return new Allow(jobs, anyJob, base.anonymous());
    }

    Jkey jkey(Item jobName) {
        jobName.lookUp("job", host.jobs);
        Jkey jkey = process.jkeys.get(jobName.text());
        if (jkey == null) {
            throw jobName.error(EPERM, process.context().name() + " is not a member of job " + jobName.text());
        }
        return jkey;
    }

    static Set<Space> spaces(Item mapping) {
        Item ops = mapping.find("ops");
        Set<Space> spaces = EnumSet.allOf(Space.class);
        if (ops != null) {
            spaces.retainAll(ops.nonEmptyList().stream()
                    .map(op -> op.keyword(Space.values()))
                    .toList());
        }
        return spaces;
    }

    private Queue addQueue(Item name, QueueSettings settings) {
        Queue queue = name.blame(() -> process.context().createQueue(name.text(), settings));
        process.queues.put(name.text(), queue);
        host.allQueues.add(queue.ring());
        return queue;
    }

    private void addEndpoint(Item item) {
        Item job = item.find("job");
        Item allowed = item.find("allow");
        boolean anonymous = item.flag("anonymous", false);
        if (job != null ? allowed != null || anonymous : allowed == null && !anonymous) {
            throw item.error(
                    EINVAL,
                    "an endpoint has either 'job', and is relative, or 'allow' or 'anonymous', and is absolute");
        }
        Jkey jkey = job == null ? null : jkey(job);
        Allow nobody = new Allow(List.of(), false, anonymous);
        Allow allow = job != null ? null : allowed == null ? nobody : extend(nobody, allowed);
        Labels labels = new Labels(item.get("pid").range(), item.get("index").range(), spaces(item));
        Item queueName = item.get("queue");
        Queue named = process.queues.get(queueName.text());
        Queue queue = named != null ? named : addQueue(queueName, QueueSettings.DEFAULT);
        if (job == null) {
            host.launcher.grantPids(process.context(), labels.pids());
        }
        process.endpoints.add(host.made(
                item,
                () -> process.domain()
                        .createEndpoint(new EndpointSpec(
                                jkey, allow, labels, queue, host.namedFeps(item), item.integer("generation", 0)))));
    }

    private void addRegion(Item item) {
        Item job = item.get("job");
        Jkey jkey = job.text().equalsIgnoreCase(Loader.ANY) ? null : jkey(job);
        Set<Access> access = EnumSet.noneOf(Access.class);
        for (Item right : item.get("access").list()) {
            access.add(right.keyword(Access.values()));
        }
        long key = item.get("key").number();
        OptionalInt index = item.get("index", only -> OptionalInt.of(only.integer()), OptionalInt.empty());
        process.regions.put(
                key,
                host.made(
                        item,
                        () -> process.domain()
                                .createRegion(new RegionSpec(
                                        key,
                                        item.get("length").number(),
                                        access,
                                        jkey,
                                        index,
                                        item.flag("anonymous", false),
                                        Memory.sparse()))));
    }

    private void addHandle(Item item) {
        String name = item.get("name").text();
        IpAddress peer = item.get("peer").address();
        List<Fep> feps = host.namedFeps(item);
        Item keyItem = item.find("key");
        if (keyItem == null) {
            process.handles.put(name, host.made(item, () -> process.domain().createHandle(name, peer, feps)));
            return;
        }
        if (keyItem.isText()) {
            keyItem.lookUp("key", host.keys);
            throw keyItem.error(EPERM, keyItem.text() + " is a job key, and a handle has a key of its own");
        }
        try (KeySection key = new KeySection(keyItem.mapping(Keys.HANDLE_KEY), null, host.keyFiles)) {
            keyItem.blame(() -> host.launcher.grantSdi(process.context(), key.settings.sdi()));
            process.handles.put(
                    name,
                    host.made(
                            item,
                            () -> process.domain()
                                    .createHandle(name, peer, feps, key.settings, key.material(0), key.material(1))));
        }
    }
}
