package org.uetmodel.emu.config;

import static org.uetmodel.core.Errno.EEXIST;
import static org.uetmodel.core.Errno.EINVAL;
import static org.uetmodel.core.Errno.ENOENT;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.path.NextHop;
import org.uetmodel.core.path.Peer;
import org.uetmodel.core.quota.Cgroup;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.core.tables.Scope;
import org.uetmodel.core.verbs.Credentials;
import org.uetmodel.core.verbs.JobAddress;
import org.uetmodel.core.verbs.JobHandle;
import org.uetmodel.core.verbs.JobKeyHandle;
import org.uetmodel.core.verbs.JobSpec;
import org.uetmodel.core.verbs.Qpn;
import org.uetmodel.wire.IpAddress;
import org.uetmodel.wire.IpPrefix;
import org.uetmodel.wire.MacAddress;

/** Adds keys, cgroups, jobs, processes and paths to a host, in the order that their references need. */
final class Loader {
    static final String ANY = "any";

    private final Host host;

    Loader(Host host) {
        this.host = host;
    }

    void add(Item sections) {
        Set<String> cgroups = new HashSet<>();
        for (Item cgroup : sections.list("cgroups")) {
            addCgroup(cgroup.mapping(Keys.CGROUP), cgroups);
        }
        for (Item key : sections.list("keys")) {
            addKey(key.mapping(Keys.JOB_KEY));
        }
        for (Item job : sections.list("jobs")) {
            addJob(job.mapping(Keys.JOB));
        }
        for (Item process : sections.list("processes")) {
            openProcess(process.mapping(Keys.PROCESS));
        }
        for (Item job : sections.list("jobs")) {
            grant(job.get("name"), job.list("members"));
        }
        for (Item process : sections.list("processes")) {
            new ProcessLoader(host, process.get("name")).add(process);
        }
        addPaths(sections.list("paths"));
    }

    void grant(Item jobName, List<Item> members) {
        JobHandle job = jobName.lookUp("job", host.jobs);
        for (Item member : members) {
            member.blame(() -> member.lookUp("process", host.processes).grant(job));
        }
    }

    private void addCgroup(Item item, Set<String> listed) {
        Cgroup cgroup = item.blame(
                () -> host.device.rootCgroup().descendant(item.get("path").text()));
        if (!listed.add(cgroup.path())) {
            throw item.error(EEXIST, "cgroup " + cgroup.path() + " is listed twice");
        }
        Item max = item.find("max");
        if (max != null && cgroup.path().equals("/")) {
            throw max.error(EINVAL, "the root cgroup has no limits");
        }
        for (Item limit :
                max == null ? List.<Item>of() : max.mapping(Keys.LIMITS).values()) {
            String value = limit.text().equalsIgnoreCase("max") ? "max" : Integer.toString(limit.integer());
            limit.blame(() -> cgroup.writeMax(host.device.settings().name() + " " + limit.name() + "=" + value));
        }
    }

    private void addKey(Item item) {
        String name = item.get("name").text();
        try (KeySection key = new KeySection(item, null, host.keyFiles)) {
            host.keys.put(
                    name,
                    host.made(
                            item,
                            () -> host.launcher.createJobKey(name, key.settings, key.material(0), key.material(1))));
        }
    }

    private void addJob(Item item) {
        String name = item.get("name").text();
        if (name.equalsIgnoreCase(ANY)) {
            throw item.error(EINVAL, "a job cannot be named 'any', which stands for every job");
        }
        Item keyName = item.find("key");
        JobKeyHandle key = keyName == null ? null : keyName.lookUp("key", host.keys);
        Item scopeItem = item.find("scope");
        Scope scope = scopeItem == null ? Scope.DEVICE : scope(scopeItem.mapping(Keys.SCOPE));
        Map<Integer, Item> addresses = new TreeMap<>();
        int ranks = 0;
        for (Item address : item.list("addresses")) {
            int rank = address.mapping(Keys.ADDRESS).integer("rank", ranks);
            if (addresses.put(rank, address) != null) {
                throw address.error(EEXIST, "rank " + rank + " has two addresses");
            }
            ranks = Math.max(ranks, Math.min(rank, JobSpec.MAX_ADDRESS_TABLE_SIZE) + 1);
        }
        int tableSize = ranks;
        JobHandle job = host.made(
                item,
                () -> host.launcher.createJob(new JobSpec(name, item.get("id").integer(), scope, key, tableSize)));
        host.jobs.put(name, job);
        host.allJobs.add(job.entry());
        for (Map.Entry<Integer, Item> entry : addresses.entrySet()) {
            Item address = entry.getValue();
            address.blame(() -> job.insertAddress(
                    entry.getKey(),
                    new JobAddress(
                            onePeer(address, scope),
                            new Qpn(
                                    address.flag("absolute", false),
                                    address.get("pid").integer(),
                                    address.get("index").integer()))));
        }
    }

    private Scope scope(Item scope) {
        List<Fep> named = host.namedFeps(scope);
        List<Fep> feps = new ArrayList<>(named.isEmpty() ? host.feps.values() : named);
        narrow(feps, scope.find("port"), Item::integer, Fep::port);
        narrow(feps, scope.find("vlan"), Item::integer, Fep::vlan);
        narrow(feps, scope.find("local"), Item::address, Fep::ip);
        if (feps.isEmpty()) {
            throw scope.error(EINVAL, "the scope selects no FEP");
        }
        List<Item> remotes = scope.get("remote", Item::nonEmptyList, List.of());
        return new Scope(
                feps,
                remotes.stream().map(remote -> remote.parsed(IpPrefix::parse)).toList());
    }

    private static <T> void narrow(
            List<Fep> feps, @Nullable Item wanted, Function<Item, T> reader, Function<Fep, T> property) {
        if (wanted != null) {
            Set<T> values = wanted.list().stream().map(reader).collect(Collectors.toSet());
            feps.removeIf(fep -> !values.contains(property.apply(fep)));
        }
    }

    private void openProcess(Item item) {
        String name = item.get("name").text();
        if (name.startsWith("[")) {
            throw item.error(EINVAL, "a process's name cannot start with a bracket");
        }
        boolean kernel = item.flag("kernel", false);
        Item cgroup = item.find("cgroup");
        if (kernel && cgroup != null) {
            throw cgroup.error(EINVAL, "a kernel user is charged to no cgroup");
        }
        Credentials credentials = kernel
                ? Credentials.KERNEL
                : Credentials.user(cgroup == null ? host.device.rootCgroup() : cgroup(cgroup));
        host.processes.put(name, item.blame(() -> new HostProcess(host.device.openContext(name, credentials))));
    }

    private Cgroup cgroup(Item path) {
        return host.device
                .rootCgroup()
                .find(path.text())
                .orElseThrow(() -> path.error(ENOENT, "there is no cgroup " + path.text()));
    }

    private void addPaths(List<Item> items) {
        Map<Peer, NextHop> paths = new HashMap<>();
        for (Item item : items) {
            for (Peer peer : peers(item.mapping(Keys.PATH), Scope.DEVICE)) {
                MacAddress mac = item.get(
                        "mac", given -> given.parsed(MacAddress::parse), MacAddress.derivedFrom(peer.address()));
                if (paths.put(peer, item.blame(() -> new NextHop(mac, item.integer("mtu", NextHop.JUMBO_MTU))))
                        != null) {
                    throw item.error(EEXIST, peer + " has two paths");
                }
            }
        }
        if (!paths.isEmpty()) {
            host.launcher.updatePaths(paths);
        }
    }

    /** The address as seen from each FEP that is named, or else from each in the scope that has its IP version. */
    private List<Peer> peers(Item item, Scope scope) {
        IpAddress address = item.get("peer").address();
        List<Fep> feps = host.namedFeps(item);
        Stream<Fep> from = !feps.isEmpty()
                ? feps.stream()
                : (scope.feps().isEmpty() ? host.feps.values() : scope.feps())
                        .stream().filter(fep -> fep.ip().v6() == address.v6());
        List<Peer> peers =
                item.blame(() -> from.map(fep -> new Peer(fep, address)).toList());
        if (peers.isEmpty()) {
            throw item.error(EINVAL, "no FEP has the IP version of " + address);
        }
        return peers;
    }

    private Peer onePeer(Item item, Scope scope) {
        List<Peer> peers = peers(item, scope);
        if (peers.size() > 1) {
            throw item.error(EINVAL, "several FEPs could reach " + peers.get(0).address() + ": name one with 'fep'");
        }
        return peers.get(0);
    }
}
