package org.uetmodel.emu.live;

import static java.util.stream.Collectors.joining;
import static org.uetmodel.core.Errno.EHOSTUNREACH;
import static org.uetmodel.core.Errno.ENOENT;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.Collectors;
import org.uetmodel.core.ControlException;
import org.uetmodel.core.path.Peer;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.core.transport.Completion;
import org.uetmodel.core.transport.Transport;
import org.uetmodel.core.transport.Work;
import org.uetmodel.core.verbs.AddressHandle;
import org.uetmodel.core.verbs.Destination;
import org.uetmodel.core.verbs.Jkey;
import org.uetmodel.core.verbs.Nic;
import org.uetmodel.core.verbs.Queue;
import org.uetmodel.core.verbs.Resource;
import org.uetmodel.emu.config.Host;
import org.uetmodel.emu.config.HostProcess;
import org.uetmodel.emu.io.Json;
import org.uetmodel.wire.IpAddress;
import org.uetmodel.wire.ReturnCode;

/** Sends one operation at a time from a configured process, and reports each round trip. The live loop steps it. */
final class Pinger {
    private static final int NEIGHBOUR_QUESTIONS = 10;
    private static final long NEIGHBOUR_WAIT_NANOS = 300_000_000;

    private final PingSpec spec;
    private final ControlSocket.Request client;
    private final LiveNic live;
    private final Jkey jkey;
    private final Peer peer;
    private final Destination destination;
    private final Queue queue;
    /** What was made for this ping alone. */
    private final List<Resource> temporary = new ArrayList<>();

    private final LongSummaryStatistics roundTrips = new LongSummaryStatistics();
    private int questions;
    private int sent;
    private long sentAt = -1;
    private long due;

    Pinger(PingSpec spec, ControlSocket.Request client, LiveNic live, Host host, String uniqueName) {
        this.spec = spec;
        this.client = client;
        this.live = live;
        HostProcess process = choose("process", spec.process(), host.processes());
        jkey = choose("job", spec.job(), process.jkeys());
        AddressHandle named = process.handles().get(spec.peer());
        IpAddress address = named != null ? named.peer() : parse(spec.peer());
        Fep fep = choose(
                "fep",
                spec.fep(),
                host.device().settings().feps().stream()
                        .filter(candidate -> candidate.ip().v6() == address.v6())
                        .collect(Collectors.toMap(Fep::name, candidate -> candidate)));
        peer = new Peer(fep, address);
        try {
            AddressHandle handle =
                    named != null ? named : own(process.domain().createHandle(uniqueName, address, List.of(fep)));
            destination = handle.to(fep, spec.qpn());
            queue = own(process.context().createQueue(uniqueName));
        } catch (ControlException refusal) {
            release();
            throw refusal;
        }
    }

    /** When it next has something to do, apart from a completion. */
    long due() {
        return sentAt >= 0 ? Transport.NEVER : due;
    }

    /** A path has been found, which may be the one that it waits for. */
    void wake() {
        due = sent == 0 ? 0 : due;
    }

    /** Returns false once it has finished. */
    boolean step(Nic nic) {
        try {
            nic.poll(queue, this::report);
            if (sentAt < 0 && (sent == spec.count() || client.isAbandoned())) {
                summarise();
                return false;
            }
            if (sentAt < 0 && live.now() >= due) {
                send(nic);
            }
            return true;
        } catch (ControlException refusal) {
            release();
            client.finish(2, String.valueOf(refusal.getMessage()));
            return false;
        }
    }

    private void send(Nic nic) {
        if (!live.hasPathTo(peer)) {
            if (questions++ == NEIGHBOUR_QUESTIONS) {
                throw EHOSTUNREACH.because(peer + " does not answer neighbour discovery, and has no configured path");
            }
            live.askFor(peer);
            due = live.now() + NEIGHBOUR_WAIT_NANOS;
            return;
        }
        Work work = spec.work();
        long now = live.now();
        if (nic.post(jkey, destination, queue, work, now)) {
            sent++;
            sentAt = now;
            due = now + spec.intervalNanos();
            nic.poll(queue, this::report);
        }
    }

    private void report(Completion done) {
        long nanos = live.now() - sentAt;
        sentAt = -1;
        if (done.status() == ReturnCode.OK) {
            roundTrips.accept(nanos);
        }
        client.print(
                spec.json()
                        ? Json.text(Json.object(
                                "sequence", sent, "rc", done.status(), "bytes", done.length(), "nanos", nanos))
                        : String.format(
                                Locale.ROOT,
                                "%d: %s %s, %d bytes, %.3f ms",
                                sent,
                                done.opcode(),
                                done.status(),
                                done.length(),
                                nanos / 1e6));
    }

    private void summarise() {
        if (!spec.json()) {
            client.print(sent + " sent to " + peer.address() + ", " + roundTrips.getCount() + " OK"
                    + (roundTrips.getCount() == 0
                            ? ""
                            : String.format(
                                    Locale.ROOT,
                                    "; round trip min/mean/max %.3f/%.3f/%.3f ms",
                                    roundTrips.getMin() / 1e6,
                                    roundTrips.getAverage() / 1e6,
                                    roundTrips.getMax() / 1e6)));
        }
        release();
        client.finish(roundTrips.getCount() == sent ? 0 : 1, "");
    }

    private <R extends Resource> R own(R resource) {
        temporary.add(resource);
        return resource;
    }

    private void release() {
        temporary.stream().filter(Resource::isOpen).forEach(Resource::close);
    }

    private static IpAddress parse(String peer) {
        try {
            return IpAddress.parse(peer);
        } catch (IllegalArgumentException e) {
            throw ENOENT.because("'" + peer + "' is no IP address, and no handle of the process");
        }
    }

    private static <T> T choose(String option, String name, Map<String, T> known) {
        T chosen =
                name.isEmpty() && known.size() == 1 ? known.values().iterator().next() : known.get(name);
        if (chosen == null) {
            throw ENOENT.because("--" + option + " must name one of: "
                    + known.keySet().stream().sorted().limit(10).collect(joining(", ")));
        }
        return chosen;
    }
}
