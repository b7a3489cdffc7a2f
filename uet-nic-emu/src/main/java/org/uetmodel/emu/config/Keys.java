package org.uetmodel.emu.config;

import java.util.ArrayList;
import java.util.List;

/** The keys that each mapping of a configuration may have. A test holds the JSON Schema to them. */
final class Keys {
    static final List<String> FILE = List.of("device", "keys", "cgroups", "jobs", "processes", "paths", "events");
    static final List<String> ADD = List.of("keys", "cgroups", "jobs", "processes", "paths");
    static final List<String> DEVICE =
            List.of("name", "udp-port", "ip-protocol", "crc", "trimmed-dscp", "handle-sdis", "feps", "transport");
    static final List<String> TRANSPORT = List.of(
            "payload-mtu",
            "max-ack-data",
            "window",
            "timeout-us",
            "retries",
            "busy-retries",
            "idle-ms",
            "pdcs-per-job",
            "messages-per-job",
            "over-udp",
            "sack",
            "datagram-as-send",
            "accept-clear-nacks",
            "zero-rtt-start");
    static final List<String> FEP = List.of("name", "port", "vlan", "outer-vlan", "ip", "mac");
    static final List<String> HANDLE_KEY = List.of(
            "sdi", "mode", "an0", "an1", "epoch", "rekey-mask", "rekey-shift", "test", "ssi", "role", "send-an");
    static final List<String> JOB_KEY = with(HANDLE_KEY, "name");
    static final List<String> SET_KEY = with(JOB_KEY, "process");
    static final List<String> KEY_FILE = List.of("file");
    static final List<String> CGROUP = List.of("path", "max");
    static final List<String> LIMITS = List.of("hca_handle", "hca_object", "job", "key", "queue");
    static final List<String> JOB = List.of("name", "id", "scope", "key", "members", "addresses");
    static final List<String> SCOPE = List.of("fep", "port", "vlan", "local", "remote");
    static final List<String> ADDRESS = List.of("rank", "peer", "fep", "pid", "index", "absolute");
    static final List<String> PATH = List.of("peer", "fep", "mac", "mtu");
    static final List<String> PROCESS =
            List.of("name", "cgroup", "kernel", "queues", "endpoints", "regions", "handles");
    static final List<String> QUEUE = List.of("name", "depth", "policy");
    static final List<String> ENDPOINT =
            List.of("job", "allow", "anonymous", "pid", "index", "queue", "fep", "ops", "generation");
    static final List<String> REGION = List.of("key", "length", "access", "job", "index", "anonymous");
    static final List<String> HANDLE = List.of("name", "peer", "fep", "key");
    static final List<String> EVENT_TIMES = List.of("before-frame", "before-time");
    static final List<String> EVENT_ACTIONS =
            List.of("revoke", "exit", "set-key", "add", "grant", "allow", "set-generation", "add-to", "remove-from");
    static final List<String> EVENT = with(EVENT_ACTIONS, "before-frame", "before-time");
    static final List<String> GRANT = List.of("job", "to");
    static final List<String> SELECTOR = List.of("job", "pid", "index", "fep", "ops");
    static final List<String> ALLOW = List.of("process", "jobs", "pid", "index", "fep", "ops");
    static final List<String> SET_GENERATION = with(SELECTOR, "process", "generation");
    static final List<String> ADD_TO = List.of("process", "queues", "endpoints", "regions", "handles");
    static final List<String> REMOVE_FROM = List.of("process", "endpoints", "regions", "handles");

    private Keys() {}

    private static List<String> with(List<String> keys, String... more) {
        List<String> all = new ArrayList<>(keys);
        all.addAll(List.of(more));
        return List.copyOf(all);
    }
}
