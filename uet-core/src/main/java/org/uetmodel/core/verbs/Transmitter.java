package org.uetmodel.core.verbs;

import static org.uetmodel.core.Errno.EINVAL;
import static org.uetmodel.core.Errno.ENOKEY;

import org.agrona.MutableDirectBuffer;
import org.uetmodel.core.path.NextHop;
import org.uetmodel.core.steering.Egress;
import org.uetmodel.core.tables.KeyEntry;
import org.uetmodel.core.tables.Readers;
import org.uetmodel.security.Sealer;
import org.uetmodel.wire.RequestBuilder;

/** The transmit side with no transport: one request in, one frame out. One thread uses it, and it takes no lock. */
public final class Transmitter implements AutoCloseable {
    private final Device device;
    private final Egress egress;
    private final Readers.Section section;
    private final Runnable onClose;

    Transmitter(Device device, Egress egress, Runnable onClose) {
        this.device = device;
        this.egress = egress;
        this.onClose = onClose;
        section = device.tables.readers().register();
    }

    /**
     * Writes the request as a frame at the start of the buffer, and returns its length. The NIC sets the request's JobID
     * from the jkey and its label from the destination. It seals under the job's key, else the handle's, else adds the
     * CRC.
     */
    public int send(
            ProtectionDomain sender,
            Jkey jkey,
            Destination destination,
            RequestBuilder request,
            MutableDirectBuffer frame) {
        if (sender.owner.device != device) {
            throw EINVAL.because(sender + " is on another device");
        }
        section.enter();
        try {
            JobAddress to = destination.authorize(sender, jkey);
            NextHop hop = device.paths.get(to.peer());
            KeyEntry key = destination.key(jkey);
            String refusal =
                    key == null ? null : egress.refusal(key, to.peer().address().v6());
            if (refusal != null) {
                throw ENOKEY.because(refusal);
            }
            Qpn qpn = to.qpn();
            request.address(!qpn.absolute(), jkey.job.entry().jobId(), qpn.pidOnFep(), qpn.resourceIndex());
            int end = request.write(
                    frame, egress.begin(frame, 0, to.peer(), hop.mac().bits(), key, Sealer.OWN_SSI));
            if (egress.ipLength(end) > hop.mtu()) {
                throw EINVAL.because("the packet is longer than the MTU of " + hop.mtu() + " to " + to.peer());
            }
            return egress.finish(frame, end);
        } finally {
            section.leave();
        }
    }

    @Override
    public void close() {
        section.close();
        onClose.run();
    }
}
