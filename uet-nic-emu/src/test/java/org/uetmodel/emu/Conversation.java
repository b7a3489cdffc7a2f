package org.uetmodel.emu;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.agrona.concurrent.UnsafeBuffer;
import org.uetmodel.core.path.PathResolver;
import org.uetmodel.core.path.Peer;
import org.uetmodel.core.transport.DeliveryMode;
import org.uetmodel.core.transport.TransportSettings;
import org.uetmodel.core.transport.Work;
import org.uetmodel.core.verbs.AddressHandle;
import org.uetmodel.core.verbs.Nic;
import org.uetmodel.core.verbs.Qpn;
import org.uetmodel.emu.config.Host;
import org.uetmodel.emu.config.HostProcess;
import org.uetmodel.security.CounterLease;
import org.uetmodel.wire.AtomicOp;
import org.uetmodel.wire.AtomicType;
import org.uetmodel.wire.IpAddress;

/** The two example NICs, talking in one process, as captured at the right one. */
public final class Conversation {
    public static final String LEFT = "examples/left.yaml";
    public static final String RIGHT = "examples/right.yaml";

    public final List<byte[]> frames = new ArrayList<>();
    /** Of the frames that the right NIC received. */
    public final List<String> reasons = new ArrayList<>();

    private final Host left = Host.load(Path.of(LEFT));
    private final Host right = Host.load(Path.of(RIGHT));
    private final Deque<Runnable> wire = new ArrayDeque<>();
    private final CounterLease lease = CounterLease.forTestKeys();
    private final Nic sender = left.device()
            .newNic(
                    new TransportSettings(),
                    lease,
                    new Random(1),
                    (port, frame, length) -> carry(true, Arrays.copyOf(frame, length)));
    private final Nic receiver = right.device()
            .newNic(
                    new TransportSettings().endlessBuffers(true),
                    lease,
                    new Random(2),
                    (port, frame, length) -> carry(false, Arrays.copyOf(frame, length)));
    private final HostProcess process = left.processes().get("rank");
    private final AddressHandle handle = process.domain().createHandle("right", IpAddress.parse("10.0.0.2"), List.of());

    /** Valid and refused operations of every kind, in both jobs. */
    public Conversation() {
        left.launcher()
                .resolvePaths(
                        PathResolver.flat(9000),
                        Set.of(Peer.of(left.device().settings().feps().get(0), "10.0.0.2")));
        for (String job : List.of("train", "secret")) {
            long key = job.equals("train") ? 0x42 : 0x43;
            send(job, 1, new Work().send(bytes(8)));
            send(job, 9, new Work().send(bytes(8)));
            send(job, 1, new Work().send(bytes(30_000)));
            send(job, 1, new Work().write(bytes(8), key ^ 1, 0).mode(DeliveryMode.ROD));
            send(job, 1, new Work().read(bytes(9000), key, 0));
            send(job, 1, new Work().write(bytes(8), key, 1 << 20).mode(DeliveryMode.RUDI));
            send(job, 1, new Work().atomic(AtomicOp.SUM, AtomicType.UINT64, bytes(8), key, 3));
        }
    }

    public Path write(Path file) throws IOException {
        return Captures.pcap(file, 1, frames);
    }

    private void send(String job, int index, Work work) {
        sender.post(
                process.jkeys().get(job),
                handle.to(Qpn.relative(0, index)),
                process.queues().get("rx"),
                work,
                0);
        while (!wire.isEmpty()) {
            wire.remove().run();
        }
    }

    private void carry(boolean rightwards, byte[] frame) {
        if (rightwards) {
            wire.add(() -> {
                frames.add(frame);
                reasons.add(receiver.receive(1, frame, frame.length, 0).label());
            });
        } else {
            frames.add(frame);
            wire.add(() -> sender.receive(1, frame, frame.length, 0));
        }
    }

    private static UnsafeBuffer bytes(int length) {
        return new UnsafeBuffer(new byte[length]);
    }
}
