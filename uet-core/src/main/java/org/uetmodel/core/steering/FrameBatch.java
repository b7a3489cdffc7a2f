package org.uetmodel.core.steering;

import java.util.Objects;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.uetmodel.wire.Envelope;
import org.uetmodel.wire.LinkType;
import org.uetmodel.wire.UetCrc;

/**
 * Frames that lie in one buffer, with where and when each arrived. Reusable, and owned by one thread at a time. The
 * NIC never writes to the buffer.
 */
public final class FrameBatch {
    /** A frame's offset, captured length, length on the wire and {@link Arrival}. */
    private static final int FRAME_INTS = 4;

    private final int[] frames;
    private final long[] timestampsNanos;
    private final UetCrc crc = new UetCrc();
    private DirectBuffer buffer = new UnsafeBuffer(new byte[0]);
    private long firstFrameNumber = 1;
    private int size;

    public FrameBatch(int capacity) {
        frames = new int[FRAME_INTS * capacity];
        timestampsNanos = new long[capacity];
    }

    /** Empties the batch, for frames in this buffer that are numbered from {@code firstFrameNumber}. */
    public FrameBatch reset(DirectBuffer buffer, long firstFrameNumber) {
        this.buffer = buffer;
        this.firstFrameNumber = firstFrameNumber;
        size = 0;
        return this;
    }

    /** Adds a whole Ethernet frame. */
    public void add(int offset, int length, int port) {
        add(offset, length, length, Arrival.of(port, LinkType.ETHERNET, 0), 0);
    }

    /** Adds a frame of which a capture may hold only the first bytes. */
    public void add(int offset, int capturedLength, int wireLength, int arrival, long timestampNanos) {
        int frame = size;
        int at = FRAME_INTS * frame;
        timestampsNanos[frame] = timestampNanos;
        frames[at] = Objects.checkFromIndexSize(offset, capturedLength, buffer.capacity());
        frames[at + 1] = capturedLength;
        frames[at + 2] = wireLength;
        frames[at + 3] = arrival;
        size = frame + 1;
    }

    public DirectBuffer buffer() {
        return buffer;
    }

    public int size() {
        return size;
    }

    public int capacity() {
        return timestampsNanos.length;
    }

    public boolean isFull() {
        return size == capacity();
    }

    /** The number by which a descriptor names this frame. */
    public long frameNumber(int frame) {
        return firstFrameNumber + frame;
    }

    public int offset(int frame) {
        return frames[FRAME_INTS * frame];
    }

    public int capturedLength(int frame) {
        return frames[FRAME_INTS * frame + 1];
    }

    public int wireLength(int frame) {
        return frames[FRAME_INTS * frame + 2];
    }

    public int arrival(int frame) {
        return frames[FRAME_INTS * frame + 3];
    }

    public long timestampNanos(int frame) {
        return timestampsNanos[frame];
    }

    /** Parses the layers around one frame. */
    public Envelope.Outcome parse(int frame, Envelope envelope) {
        int arrival = arrival(frame);
        return envelope.parse(
                buffer, offset(frame), capturedEnd(frame), Arrival.linkType(arrival), Arrival.restoredVlan(arrival));
    }

    /** The offset after the last byte that was captured. */
    public int capturedEnd(int frame) {
        return offset(frame) + capturedLength(frame);
    }

    /** It lives here because it keeps a cursor into the buffer, and a classifier meets many buffers. */
    UetCrc crc() {
        return crc;
    }
}
