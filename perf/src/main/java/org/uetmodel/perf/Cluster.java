package org.uetmodel.perf;

import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.uetmodel.core.path.NextHop;
import org.uetmodel.core.path.PathResolver;
import org.uetmodel.core.path.Peer;
import org.uetmodel.core.steering.Decisions;
import org.uetmodel.core.steering.FrameBatch;
import org.uetmodel.core.tables.DeviceSettings;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.core.tables.Labels;
import org.uetmodel.core.transport.Completion;
import org.uetmodel.core.transport.TransportSettings;
import org.uetmodel.core.transport.Work;
import org.uetmodel.core.verbs.Context;
import org.uetmodel.core.verbs.Credentials;
import org.uetmodel.core.verbs.Destination;
import org.uetmodel.core.verbs.Device;
import org.uetmodel.core.verbs.EndpointSpec;
import org.uetmodel.core.verbs.Jkey;
import org.uetmodel.core.verbs.JobAddress;
import org.uetmodel.core.verbs.JobHandle;
import org.uetmodel.core.verbs.JobSpec;
import org.uetmodel.core.verbs.Nic;
import org.uetmodel.core.verbs.ProtectionDomain;
import org.uetmodel.core.verbs.Qpn;
import org.uetmodel.core.verbs.Queue;
import org.uetmodel.wire.Bytes;
import org.uetmodel.wire.ReturnCode;

/** NICs in one process, each with one job and one queue, joined by a wire that loses nothing. */
final class Cluster {
    private static final int SLOT = 256;

    /** One NIC, which posts its buffer again whenever a message has used it. */
    final class Node implements Consumer<Completion> {
        final Nic nic;
        final Jkey jkey;
        final Queue queue;
        final UnsafeBuffer buffer = new UnsafeBuffer(new byte[8]);

        Node(int number, int size, int peers) {
            Fep fep = Fep.of("eth", 1, address(number));
            Device device = new Device(DeviceSettings.of(fep));
            nic = device.newNic(new TransportSettings(), null, new SplittableRandom(number), Cluster.this::enqueue);
            Context admin = device.openContext("admin", Credentials.ADMIN);
            ProtectionDomain domain = admin.createProtectionDomain();
            JobHandle job = admin.createJob(JobSpec.of("job", 2).withAddressTable(peers));
            jkey = domain.createJkey(job);
            queue = admin.createQueue("rx");
            domain.createEndpoint(EndpointSpec.relative(jkey, Labels.of(0, 1), queue));
            for (int rank = 0; rank < peers; rank++) {
                Peer peer = Peer.of(fep, address((number + rank + 1) % size));
                admin.resolvePaths(PathResolver.flat(NextHop.JUMBO_MTU), Set.of(peer));
                job.insertAddress(rank, new JobAddress(peer, Qpn.relative(0, 1)));
            }
        }

        @Override
        public void accept(Completion done) {
            if (done.isReceive()) {
                nic.postReceive(queue, buffer, 0);
            } else if (done.status() == ReturnCode.OK) {
                acknowledged++;
            }
        }
    }

    final Node[] nodes;
    long acknowledged;

    private final Work work = new Work().send(new UnsafeBuffer(new byte[8]));
    private final byte[] wire = new byte[256 * SLOT];
    private final Decisions inFlight = new Decisions(new FrameBatch(256).reset(wire, 1));
    private long now;

    Cluster(int size, int peers) {
        nodes = IntStream.range(0, size)
                .mapToObj(number -> new Node(number, size, peers))
                .toArray(Node[]::new);
    }

    void postBuffers(int count) {
        for (Node node : nodes) {
            IntStream.range(0, count).forEach(id -> node.nic.postReceive(node.queue, node.buffer, id));
        }
    }

    /** Sends some messages, carries them and their ACKs, and takes the completions at both ends. */
    void exchange(int from, Destination rank, Node to, int messages) {
        Node sender = nodes[from];
        for (int i = 0; i < messages; i++) {
            sender.nic.post(sender.jkey, rank, sender.queue, work, now);
        }
        FrameBatch batch = inFlight.batch();
        for (int frame = 0; frame < batch.size(); frame++) {
            nodes[Bytes.getShort(wire, batch.offset(frame) + 32)].nic.receive(inFlight, frame, ++now);
        }
        batch.reset(wire, 1);
        to.nic.poll(to.queue, to);
        sender.nic.poll(sender.queue, sender);
    }

    private void enqueue(int port, byte[] frame, int length) {
        int offset = SLOT * inFlight.batch().size();
        System.arraycopy(frame, 0, wire, offset, length);
        inFlight.batch().add(offset, length, port);
    }

    private static String address(int number) {
        return "10.1." + number / 256 + "." + number % 256;
    }
}
