package org.uetmodel.emu.capture;

import org.uetmodel.core.steering.Arrival;
import org.uetmodel.core.steering.FrameBatch;
import org.uetmodel.wire.Bytes;
import org.uetmodel.wire.Encapsulation;
import org.uetmodel.wire.Envelope;
import org.uetmodel.wire.Ip;
import org.uetmodel.wire.LinkType;

/** Undoes what a switch mirror does to frames: the tunnel around them, and cutting them short. */
public final class Mirror implements FrameSource {
    private static final int GRE = 47;
    private static final int VXLAN_PORT = 4789;
    private static final int VXLAN_LENGTH = 8;
    private static final int GRE_CHECKSUM_KEY_SEQUENCE = 0xB000;
    private static final int GRE_SEQUENCE = 0x1000;
    private static final int BRIDGED_ETHERNET = 0x6558;
    private static final int ERSPAN_I_OR_II = 0x88BE;
    private static final int ERSPAN_III = 0x22EB;
    private static final int ERSPAN_TRUNCATED = 0x400;
    private static final int ERSPAN_TAG_WAS_STRIPPED = 2;

    private final FrameSource source;
    private final boolean decapsulate;
    private final boolean truncated;
    private final Envelope envelope = new Envelope(Encapsulation.DEFAULT);

    public Mirror(FrameSource source, boolean decapsulate, boolean truncated) {
        this.source = source;
        this.decapsulate = decapsulate;
        this.truncated = truncated;
    }

    @Override
    public boolean fill(Chunk chunk, long firstFrameNumber) {
        boolean filled = source.fill(chunk, firstFrameNumber);
        FrameBatch batch = chunk.batch();
        for (int frame = 0; filled && frame < batch.size(); frame++) {
            boolean flagged =
                    decapsulate && batch.parse(frame, envelope) == Envelope.Outcome.OTHER_IP && unwrap(batch, frame);
            if (flagged || truncated) {
                restoreLength(batch, frame);
            }
        }
        return filled;
    }

    @Override
    public boolean mayWait() {
        return source.mayWait();
    }

    @Override
    public void close() {
        source.close();
    }

    /** Returns whether the tunnel says that the frame was cut. */
    private boolean unwrap(FrameBatch batch, int frame) {
        int at = envelope.transportOffset();
        int room = Math.min(envelope.ipEnd(), batch.capturedEnd(frame)) - at;
        if (envelope.overUdp() && envelope.destinationPort() == VXLAN_PORT) {
            enter(batch, frame, envelope.uetOffset() + VXLAN_LENGTH, LinkType.ETHERNET, 0);
        }
        if (envelope.protocol() != GRE || room < Integer.BYTES) {
            return false;
        }
        int word = Bytes.getInt(batch.bytes(), at);
        int length = Integer.BYTES * (1 + Integer.bitCount((word >>> 16) & GRE_CHECKSUM_KEY_SEQUENCE));
        int type = word & 0xFFFF;
        if (type == Ip.ETHER_TYPE_V4 || type == Ip.ETHER_TYPE_V6) {
            enter(batch, frame, at + length, LinkType.RAW_IP, 0);
        } else if (type == BRIDGED_ETHERNET || (type == ERSPAN_I_OR_II && ((word >>> 16) & GRE_SEQUENCE) == 0)) {
            enter(batch, frame, at + length, LinkType.ETHERNET, 0);
        } else if ((type == ERSPAN_I_OR_II || type == ERSPAN_III) && room >= length + 12) {
            return unwrapErspan(batch, frame, at + length, type == ERSPAN_III);
        }
        return false;
    }

    private boolean unwrapErspan(FrameBatch batch, int frame, int at, boolean third) {
        int first = Bytes.getInt(batch.bytes(), at);
        if (third) {
            int last = Bytes.getInt(batch.bytes(), at + 8);
            boolean ipOnly = ((last >>> 10) & 0x1F) == 2;
            enter(batch, frame, at + 12 + 8 * (last & 1), ipOnly ? LinkType.RAW_IP : LinkType.ETHERNET, 0);
        } else {
            enter(
                    batch,
                    frame,
                    at + 8,
                    LinkType.ETHERNET,
                    ((first >>> 11) & 3) == ERSPAN_TAG_WAS_STRIPPED ? (first >>> 16) & Ip.VLAN_ID_MASK : 0);
        }
        return (first & ERSPAN_TRUNCATED) != 0;
    }

    private void enter(FrameBatch batch, int frame, int inner, LinkType linkType, int strippedVlan) {
        int end = Math.min(envelope.ipEnd(), batch.capturedEnd(frame));
        if (inner > end) {
            return;
        }
        int outer = batch.arrival(frame);
        batch.replace(
                frame,
                inner,
                end - inner,
                envelope.ipEnd() - inner,
                Arrival.of(Arrival.port(outer), linkType, Arrival.restoredVlan(outer)));
        // Some switches say that they stripped a tag that is still there.
        boolean untagged = batch.parse(frame, envelope) != Envelope.Outcome.OTHER && envelope.vlans() == 0;
        if (strippedVlan != 0 && untagged) {
            batch.replace(
                    frame,
                    inner,
                    end - inner,
                    batch.wireLength(frame),
                    Arrival.of(Arrival.port(outer), linkType, strippedVlan));
        }
    }

    /** Takes the frame's length on the wire from its own IP header. */
    private void restoreLength(FrameBatch batch, int frame) {
        int captured = batch.capturedLength(frame);
        int wireLength = switch (batch.parse(frame, envelope)) {
            case UET, OTHER_IP -> envelope.ipEnd() - batch.offset(frame);
            case SHORT -> captured + 1;
            case OTHER -> captured;
        };
        batch.replace(
                frame,
                batch.offset(frame),
                captured,
                Math.max(wireLength, batch.wireLength(frame)),
                batch.arrival(frame));
    }
}
