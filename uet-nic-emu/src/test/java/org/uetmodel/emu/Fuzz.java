package org.uetmodel.emu;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;
import org.uetmodel.core.path.PathResolver;
import org.uetmodel.core.path.Peer;
import org.uetmodel.core.steering.Arrival;
import org.uetmodel.core.steering.Decisions;
import org.uetmodel.core.steering.FrameBatch;
import org.uetmodel.core.transport.DeliveryMode;
import org.uetmodel.core.transport.TransportSettings;
import org.uetmodel.core.transport.Work;
import org.uetmodel.core.verbs.Destination;
import org.uetmodel.core.verbs.Nic;
import org.uetmodel.core.verbs.Qpn;
import org.uetmodel.core.verbs.Queue;
import org.uetmodel.emu.capture.CaptureFile;
import org.uetmodel.emu.capture.CaptureSettings;
import org.uetmodel.emu.capture.Chunk;
import org.uetmodel.emu.capture.FrameSource;
import org.uetmodel.emu.capture.Mirror;
import org.uetmodel.emu.config.Host;
import org.uetmodel.emu.config.HostProcess;
import org.uetmodel.emu.decode.Decoder;
import org.uetmodel.emu.inspect.Explanation;
import org.uetmodel.emu.inspect.Resources;
import org.uetmodel.emu.io.BadInputException;
import org.uetmodel.emu.io.Output;
import org.uetmodel.emu.live.ControlSocket;
import org.uetmodel.emu.live.Controller;
import org.uetmodel.emu.live.PingSpec;
import org.uetmodel.emu.pipeline.Observer;
import org.uetmodel.emu.pipeline.Stage;
import org.uetmodel.emu.pipeline.TransportStage;
import org.uetmodel.emu.traffic.Conformance;
import org.uetmodel.emu.traffic.Flows;
import org.uetmodel.emu.traffic.Inference;
import org.uetmodel.security.CounterLease;
import org.uetmodel.wire.Encapsulation;
import org.uetmodel.wire.FrameWriter;
import org.uetmodel.wire.IpAddress;
import org.uetmodel.wire.LinkType;
import org.uetmodel.wire.TssHeader;

/** What must never throw, hang or read outside its input. Jazzer calls the target that {@code -Duet.fuzz} names. */
public enum Fuzz {
    /** Through the tunnel remover and every tool that needs no configuration. */
    CAPTURE {
        @Override
        void run(byte[] input) throws IOException {
            Flows flows = new Flows(Encapsulation.DEFAULT);
            try (FrameSource source = new Mirror(
                    new CaptureFile(Files.write(SCRATCH, input), CaptureSettings.defaults()),
                    true,
                    input.length % 2 == 0)) {
                while (source.fill(CHUNK, 1)) {
                    flows.add(CHUNK.batch());
                }
            }
        }

        @Override
        List<byte[]> seeds() throws IOException {
            return List.of(
                    Arrays.copyOf(Examples.tenants(), 528),
                    Files.readAllBytes(Captures.pcap(SCRATCH, 1, smallFrames())));
        }
    },
    /** The array ends where the frame does, so any read past it throws. */
    HEADERS {
        @Override
        void run(byte[] input) {
            FrameBatch batch = new FrameBatch(LinkType.values().length).reset(input, 1);
            for (LinkType link : LinkType.values()) {
                batch.add(0, input.length, input.length + input.length % 3, Arrival.of(1, link, 0), 0);
            }
            DECODER.write(batch);
            Inference inference = new Inference(Set.of());
            inference.add(batch);
            inference
                    .configurations(false)
                    .values()
                    .forEach(found ->
                            Host.parse(SCRATCH, Output.collect(found::writeYaml).getBytes(UTF_8)));
        }

        @Override
        List<byte[]> seeds() {
            return smallFrames();
        }
    },
    /** Packets, each after a byte of flags and a length, to a NIC that has operations of its own in flight. */
    PIPELINE {
        @Override
        void run(byte[] input) {
            Host host = Host.load(Path.of(Conversation.RIGHT));
            Conformance conformance = new Conformance(false, 4);
            Observer explainer = (nic, decisions, from, to) -> Explanation.of(nic, decisions, from);
            int flags = input.length == 0 ? 0 : input[0];
            TransportSettings settings =
                    new TransportSettings().following((flags & 0x40) != 0).payloadMtu(1024);
            try (TransportStage stage = new TransportStage(
                    host,
                    List.of(conformance, explainer),
                    settings,
                    CounterLease.forTestKeys(),
                    () -> 0,
                    (port, frame, length, nanos) -> {})) {
                startOperations(host, stage.nic());
                UnsafeBuffer frame = new UnsafeBuffer(new byte[400]);
                Decisions decisions = new Decisions(new FrameBatch(1));
                long nanos = 0;
                for (ByteBuffer in = ByteBuffer.wrap(input); in.remaining() >= 2; ) {
                    int kind = in.get();
                    int length = Math.min(in.get() & 0xFF, in.remaining());
                    FrameWriter writer =
                            Captures.writer(0).overUdp((kind & 1) == 0).trafficClass(0, (kind >> 1) & 3);
                    int at = writer.begin(frame, 0);
                    in.get(frame.byteArray(), at, length);
                    int end = writer.finishWithCrc(frame, at + length);
                    int captured = (kind & 8) == 0 ? end : end - 6;
                    nanos += (kind & 0x30) == 0x30 ? 3_000_000_000L : (kind & 0x30) * 50_000L;
                    decisions
                            .batch()
                            .reset(Arrays.copyOf(frame.byteArray(), captured), 1)
                            .add(0, captured, end, Arrival.of(1, LinkType.ETHERNET, 0), nanos);
                    stage.process(decisions);
                }
                stage.advanceTo(nanos + 60_000_000_000L);
                conformance.finish();
            }
        }

        @Override
        List<byte[]> seeds() {
            List<byte[]> packets = smallFrames().stream()
                    .map(frame -> Captures.join(
                            new byte[] {0, (byte) (frame.length - 46)},
                            Arrays.copyOfRange(frame, 42, frame.length - 4)))
                    .toList();
            // An ACK, a NACK, a close and read data for the NIC's own PDCs, whose IDs count from 1 and PSNs from 0.
            byte[] replies = HexFormat.of()
                    .parseHex("0018" + "3a000000000000000009000100010001000000020000000a" + "0010"
                            + "50000700000000010009000100000000" + "0024"
                            + "1288ffff0000000000090001020100010000000200020004000007d000000000aabbccdd" + "0010"
                            + "5a880000000000010009000100000000");
            return Stream.concat(Stream.of(replies, Captures.join(packets.toArray(byte[][]::new))), packets.stream())
                    .toList();
        }
    },
    CONFIGURATION {
        @Override
        void run(byte[] input) {
            Host host = Host.parse(SCRATCH, input);
            host.applyAllEvents();
            new Resources(List.of(host)).write(NOWHERE, List.of(), true);
        }

        @Override
        List<byte[]> seeds() throws IOException {
            String left = Files.readString(Path.of(Conversation.LEFT));
            return Stream.of(
                            left,
                            Files.readString(Path.of(Run.CONFIG)),
                            Files.readString(Path.of("examples/reference-provider.yaml")),
                            left
                                    + EVENTS.stream()
                                            .map(event -> "  - {before-frame: 1, " + event + "}\n")
                                            .collect(joining("", "events:\n", "")))
                    .map(text -> text.getBytes(UTF_8))
                    .toList();
        }
    },
    CONTROL {
        @Override
        void run(byte[] input) {
            try (Stage stage = Stage.steering(Host.load(Path.of(Conversation.RIGHT)), List.of())) {
                ControlSocket.Request request = new ControlSocket.Request(input);
                new Controller(stage, null, (spec, client) -> {}).handle(request);
                request.drainTo(NOWHERE);
            }
        }

        @Override
        List<byte[]> seeds() {
            String ping = new PingSpec(
                            "",
                            "train",
                            "",
                            "10.0.0.1",
                            Qpn.relative(0, 1),
                            PingSpec.Operation.SEND,
                            DeliveryMode.RUD,
                            8,
                            0,
                            0,
                            0,
                            1,
                            0,
                            false)
                    .encode();
            return Stream.concat(
                            EVENTS.stream().map(event -> "apply\n" + event),
                            Stream.of("list\njob", "list-json\n", "ping\n" + ping))
                    .map(text -> text.getBytes(UTF_8))
                    .toList();
        }
    };

    private static final List<String> EVENTS = List.of(
            "set-generation: {process: rank, job: train, generation: 2}",
            "set-key: {name: demo, epoch: 1, an1: null}",
            "add: {cgroups: {path: /a, max: {job: 2}}, jobs: {name: n, id: 9, scope: {vlan: 0, remote: 10.0.0.0/8}, addresses: {peer: 10.0.0.7, pid: 1, index: 1}}, processes: {name: q, cgroup: /a}, paths: {peer: 10.0.0.7}}",
            "grant: {job: n, to: q}",
            "add-to: {process: rank, queues: {name: z, depth: 4}, endpoints: {allow: [], pid: 1-2, index: 3, queue: z}, handles: {name: h, peer: 10.0.0.5}}",
            "allow: {process: rank, jobs: any}",
            "remove-from: {process: rank, endpoints: {job: secret}, regions: 0x42}",
            "revoke: train",
            "exit: rank");
    private static final Output NOWHERE = new Output("nowhere", OutputStream.nullOutputStream());
    private static final Decoder DECODER = new Decoder(Decoder.Format.TREE, List.of(), Encapsulation.DEFAULT, NOWHERE);
    private static final Chunk CHUNK = new Chunk();
    private static final Path SCRATCH =
            Path.of("target", "fuzz-" + ProcessHandle.current().pid());

    abstract void run(byte[] input) throws IOException;

    abstract List<byte[]> seeds() throws IOException;

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        named(System.getProperty("uet.fuzz")).accepts(input);
    }

    /** Writes a target's seeds: {@code Fuzz TARGET DIRECTORY}. */
    public static void main(String[] arguments) throws IOException {
        List<byte[]> seeds = named(arguments[0]).seeds();
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(Files.createDirectories(Path.of(arguments[1])).resolve("seed-" + i), seeds.get(i));
        }
    }

    /** Returns false if the input was refused as bad, which is the one failure allowed. */
    boolean accepts(byte[] input) throws IOException {
        try {
            run(input);
            return true;
        } catch (BadInputException refused) {
            return false;
        }
    }

    private static Fuzz named(String name) {
        return valueOf(name.toUpperCase(Locale.ROOT));
    }

    private static List<byte[]> smallFrames() {
        return new Conversation()
                .frames.stream()
                        .filter(frame -> frame.length < 200 && frame[42] >>> 3 != TssHeader.TYPE_CODE)
                        .toList();
    }

    private static void startOperations(Host host, Nic nic) {
        HostProcess process = host.processes().get("rank");
        host.launcher()
                .resolvePaths(
                        PathResolver.flat(1500),
                        Set.of(Peer.of(host.device().settings().feps().get(0), "10.0.0.1")));
        Destination peer = process.domain()
                .createHandle("peer", IpAddress.parse("10.0.0.1"), List.of())
                .to(Qpn.relative(0, 1));
        Queue queue = process.queues().get("rx");
        for (DeliveryMode mode : List.of(DeliveryMode.RUD, DeliveryMode.ROD, DeliveryMode.RUDI)) {
            nic.postReceive(queue, new UnsafeBuffer(new byte[300]), 0);
            nic.post(
                    process.jkeys().get("train"),
                    peer,
                    queue,
                    new Work().mode(mode).write(new UnsafeBuffer(new byte[10]), 1, 0),
                    0);
            nic.post(
                    process.jkeys().get("train"),
                    peer,
                    queue,
                    new Work().mode(mode).read(new UnsafeBuffer(new byte[2000]), 1, 0),
                    0);
        }
    }
}
