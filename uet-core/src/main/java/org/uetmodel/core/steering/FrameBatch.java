package org.uetmodel.core.steering;

import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.uetmodel.wire.Envelope;
import org.uetmodel.wire.LinkType;

/**
 * Frames that lie in one array, with where and when each arrived. Reusable, and owned by one thread at a time. The NIC
 * never writes to the array.
 */
public final class FrameBatch {
    private static final int OFFSET = 0;
    private static final int CAPTURED_END = 1;
    private static final int WIRE_LENGTH = 2;
    private static final int ARRIVAL = 3;
    private static final int ROW = 4;

    private final int[] rows;
    private final long[] timestampsNanos;
    private byte[] bytes = {};
    private final UnsafeBuffer buffer = new UnsafeBuffer(bytes);
    private long firstFrameNumber = 1;
    private int size;

    public FrameBatch(int capacity) {
        rows = new int[ROW * capacity];
        timestampsNanos = new long[capacity];
    }

    /** Empties the batch, for frames in this array that are numbered from {@code firstFrameNumber}. */
    public FrameBatch reset(byte[] bytes, long firstFrameNumber) {
        this.bytes = bytes;
        buffer.wrap(bytes);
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
        replace(frame, offset, capturedLength, wireLength, arrival);
        timestampsNanos[frame] = timestampNanos;
        size = frame + 1;
    }

    /** Describes a frame anew, as when a tunnel's headers are taken off. */
    public void replace(int frame, int offset, int capturedLength, int wireLength, int arrival) {
        int end = offset + capturedLength;
        if ((offset | capturedLength | end | wireLength | (bytes.length - end)) < 0) {
            throw new IndexOutOfBoundsException("a frame lies outside its array");
        }
        rows[ROW * frame + OFFSET] = offset;
        rows[ROW * frame + CAPTURED_END] = end;
        rows[ROW * frame + WIRE_LENGTH] = wireLength;
        rows[ROW * frame + ARRIVAL] = arrival;
    }

    public byte[] bytes() {
        return bytes;
    }

    /** The same bytes, for views. */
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
        return rows[ROW * frame + OFFSET];
    }

    /** The offset after the last byte that was captured. */
    public int capturedEnd(int frame) {
        return rows[ROW * frame + CAPTURED_END];
    }

    public int capturedLength(int frame) {
        return capturedEnd(frame) - offset(frame);
    }

    public int wireLength(int frame) {
        return rows[ROW * frame + WIRE_LENGTH];
    }

    /** An {@link Arrival}. */
    public int arrival(int frame) {
        return rows[ROW * frame + ARRIVAL];
    }

    public long timestampNanos(int frame) {
        return timestampsNanos[frame];
    }

    /** Parses the layers around one frame. */
    public Envelope.Outcome parse(int frame, Envelope envelope) {
        int arrival = arrival(frame);
        return envelope.parse(
                bytes, offset(frame), capturedEnd(frame), Arrival.linkType(arrival), Arrival.restoredVlan(arrival));
    }
}
