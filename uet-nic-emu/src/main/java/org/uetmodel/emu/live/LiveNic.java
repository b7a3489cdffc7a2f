package org.uetmodel.emu.live;

import static java.util.Objects.requireNonNull;

import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.agrona.collections.Int2ObjectHashMap;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.counters.PortCounter;
import org.uetmodel.core.path.NextHop;
import org.uetmodel.core.path.Peer;
import org.uetmodel.core.steering.Arrival;
import org.uetmodel.core.steering.Decisions;
import org.uetmodel.core.steering.FrameBatch;
import org.uetmodel.core.steering.Reason;
import org.uetmodel.core.transport.TransportSettings;
import org.uetmodel.emu.capture.PcapngWriter;
import org.uetmodel.emu.config.Host;
import org.uetmodel.emu.io.BadInputException;
import org.uetmodel.emu.journal.Journal;
import org.uetmodel.emu.pipeline.Observer;
import org.uetmodel.emu.pipeline.TransportStage;
import org.uetmodel.security.CounterLease;
import org.uetmodel.wire.LinkType;
import org.uetmodel.wire.MacAddress;

/** Runs a host on its links, on one thread: frames, timers, control requests and pings in turn. */
public final class LiveNic implements AutoCloseable {
    /** A JVM that is still compiling answers in milliseconds, not microseconds. */
    private static final long DEFAULT_TIMEOUT_NANOS = 20_000_000;

    private static final int LONGEST_SLEEP_MILLIS = 10;
    private static final int FRAMES_PER_TURN = 256;
    private static final int POLLIN = 1;

    private final Host host;
    private final Int2ObjectHashMap<Link> links = new Int2ObjectHashMap<>();
    private final TransportStage stage;
    private final Neighbours neighbours;
    private final Controller controller;
    private final @Nullable PcapngWriter capture;
    private final List<Pinger> pingers = new ArrayList<>();
    private final Set<Peer> awaited = new HashSet<>();
    private final byte[] frame = new byte[Link.MAX_FRAME_LENGTH];
    private final UnsafeBuffer outgoing = new UnsafeBuffer(frame);
    private final Decisions decisions = new Decisions(new FrameBatch(1));
    private final long epochOffset =
            Duration.between(Instant.EPOCH, Instant.now()).toNanos() - System.nanoTime();
    private long frames;
    private int pings;

    public LiveNic(
            Host host,
            Map<Integer, String> interfaceByPort,
            CounterLease lease,
            List<Observer> observers,
            @Nullable PcapngWriter capture,
            @Nullable Journal journal) {
        this.host = host;
        this.capture = capture;
        TransportSettings settings = host.transport(new TransportSettings().timeoutNanos(DEFAULT_TIMEOUT_NANOS))
                .endlessBuffers(true);
        interfaceByPort.forEach((port, name) -> {
            Link link = new Link(port, name);
            links.put(link.port, link);
            if (link.mtu < NextHop.MIN_MTU) {
                throw new BadInputException(name + ": its MTU is below " + NextHop.MIN_MTU);
            }
            settings.fitWithin(link.mtu);
        });
        stage = new TransportStage(
                host,
                observers,
                settings,
                lease,
                new SecureRandom(),
                (port, bytes, length, nanos) -> send(port, bytes, length));
        neighbours = new Neighbours(host.device().settings().feps(), this::send, this::learn);
        controller = new Controller(
                stage,
                journal,
                (spec, client) -> pingers.add(new Pinger(spec, client, this, host, "[ping " + ++pings + "]")));
    }

    public void handle(ControlSocket.Request request) {
        controller.handle(request);
    }

    public void run(@Nullable ControlSocket socket, BooleanSupplier done) {
        int[] descriptors = links.values().stream()
                .flatMapToInt(link -> IntStream.of(link.fd, POLLIN))
                .toArray();
        Link[] all = links.values().toArray(new Link[0]);
        while (!done.getAsBoolean()) {
            long due = stage.nic().nextDeadline();
            for (Pinger pinger : pingers) {
                due = Math.min(due, pinger.due());
            }
            long millis = due <= now() ? 0 : Math.min(LONGEST_SLEEP_MILLIS, (due - now()) / 1_000_000 + 1);
            Libc.poll(descriptors, all.length, (int) millis);
            for (Link link : all) {
                receiveFrom(link);
            }
            stage.nic().tick(now());
            ControlSocket.Request request = socket == null ? null : socket.poll();
            if (request != null) {
                controller.handle(request);
            }
            pingers.removeIf(pinger -> !pinger.step(stage.nic()));
        }
    }

    /** Nanoseconds since 1970, on a clock that never goes back. */
    long now() {
        return epochOffset + System.nanoTime();
    }

    boolean hasPathTo(Peer peer) {
        return host.device().pathTo(peer).isPresent();
    }

    void askFor(Peer peer) {
        awaited.add(peer);
        neighbours.ask(peer);
    }

    @Override
    public void close() {
        stage.close();
        links.values().forEach(Link::close);
    }

    private void receiveFrom(Link link) {
        for (int count = 0; count < FRAMES_PER_TURN; count++) {
            int length = link.receive(frame);
            if (length == 0) {
                return;
            }
            FrameBatch batch = decisions.batch().reset(frame, ++frames);
            batch.add(0, length, length, Arrival.of(link.port, LinkType.ETHERNET, 0), now());
            if (capture != null) {
                capture.write(batch, 0);
            }
            stage.process(decisions);
            if (decisions.reason(0) == Reason.NOT_UET) {
                neighbours.handle(batch, 0);
            }
        }
    }

    /** Only an answer to our own question enters the path table. */
    private void learn(Peer peer, MacAddress mac) {
        if (awaited.remove(peer)) {
            host.launcher()
                    .updatePaths(Map.of(
                            peer,
                            new NextHop(
                                    mac,
                                    Math.min(
                                            0xFFFF,
                                            requireNonNull(links.get(peer.fep().port())).mtu))));
            pingers.forEach(Pinger::wake);
        }
    }

    private void send(int port, byte[] bytes, int length) {
        Link link = links.get(port);
        if (link == null || !link.send(bytes, length)) {
            host.device().statistics().port(port).counters().add(PortCounter.TX_DISCARDS, 1);
        } else if (capture != null) {
            outgoing.wrap(bytes);
            capture.write(port, now(), outgoing, 0, length);
        }
    }
}
