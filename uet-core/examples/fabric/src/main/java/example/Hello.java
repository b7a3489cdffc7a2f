package example;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.agrona.concurrent.UnsafeBuffer;
import org.uetmodel.core.path.PathResolver;
import org.uetmodel.core.path.Peer;
import org.uetmodel.core.tables.DeviceSettings;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.core.tables.Labels;
import org.uetmodel.core.transport.FrameSink;
import org.uetmodel.core.transport.TransportSettings;
import org.uetmodel.core.transport.Work;
import org.uetmodel.core.verbs.AddressHandle;
import org.uetmodel.core.verbs.Context;
import org.uetmodel.core.verbs.Credentials;
import org.uetmodel.core.verbs.Destination;
import org.uetmodel.core.verbs.Device;
import org.uetmodel.core.verbs.EndpointSpec;
import org.uetmodel.core.verbs.Jkey;
import org.uetmodel.core.verbs.JobSpec;
import org.uetmodel.core.verbs.Nic;
import org.uetmodel.core.verbs.ProtectionDomain;
import org.uetmodel.core.verbs.Qpn;
import org.uetmodel.core.verbs.Queue;
import org.uetmodel.wire.IpAddress;

/** Two NICs and one message. */
public final class Hello {
    record Host(Nic nic, Jkey jkey, Queue queue, Destination peer) {}

    static Host host(String address, String peer, Deque<byte[]> wire) {
        Fep fep = Fep.of("eth", 1, address);
        Device device = new Device(DeviceSettings.of(fep));
        Context admin = device.openContext("admin", Credentials.ADMIN);
        admin.resolvePaths(PathResolver.flat(9000), Set.of(Peer.of(fep, peer)));
        ProtectionDomain pd = admin.createProtectionDomain();
        Jkey jkey = pd.createJkey(admin.createJob(JobSpec.of("train", 2)));
        Queue queue = admin.createQueue("rx");
        pd.createEndpoint(EndpointSpec.relative(jkey, Labels.of(0, 1), queue));
        FrameSink sink = (port, frame, length) -> wire.add(Arrays.copyOf(frame, length));
        Nic nic = device.newNic(new TransportSettings(), null, new Random(1), sink);
        AddressHandle handle = pd.createHandle("peer", IpAddress.parse(peer), List.of());
        return new Host(nic, jkey, queue, handle.to(Qpn.relative(0, 1)));
    }

    public static void main(String[] arguments) {
        Deque<byte[]> wire = new ArrayDeque<>();
        Host a = host("10.0.0.1", "10.0.0.2", wire);
        Host b = host("10.0.0.2", "10.0.0.1", wire);
        b.nic.postReceive(b.queue, new UnsafeBuffer(new byte[64]), 0);
        a.nic.post(a.jkey, a.peer, a.queue, new Work().send(new UnsafeBuffer(new byte[5])), 0);
        b.nic.receive(1, wire.peek(), wire.peek().length, 1000);
        b.nic.poll(
                b.queue,
                done -> System.out.println(
                        done.length() + " bytes in job " + done.job().name()));
    }
}
