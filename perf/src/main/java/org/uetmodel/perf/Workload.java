package org.uetmodel.perf;

import java.nio.file.Path;
import org.agrona.DirectBuffer;
import org.uetmodel.core.steering.FrameBatch;
import org.uetmodel.emu.capture.CaptureFile;
import org.uetmodel.emu.capture.CaptureSettings;
import org.uetmodel.emu.capture.Chunk;
import org.uetmodel.emu.capture.FrameSource;
import org.uetmodel.emu.config.Host;

/** A configured NIC and frames for it, preloaded back to back and indexed, as the C baseline has them. */
final class Workload {
    static final int BATCH = 256;
    static final int MAX_FRAMES = 1 << 20;

    private static final int MAX_BYTES = 256 << 20;

    final Host host;

    private final byte[] arena = new byte[MAX_BYTES];
    /** Each frame's offset, captured length, length on the wire and arrival. */
    private final int[] index = new int[4 * MAX_FRAMES];

    private int frames;
    private int used;

    Workload(Host host) {
        this.host = host;
    }

    /** Takes as much of the start of a capture as fits. */
    static Workload read(Path config, Path capture) {
        Workload workload = new Workload(Host.load(config));
        Chunk chunk = new Chunk();
        try (FrameSource source = new CaptureFile(capture, CaptureSettings.defaults())) {
            boolean room = true;
            while (room && source.fill(chunk, 1)) {
                FrameBatch batch = chunk.batch();
                for (int frame = 0; room && frame < batch.size(); frame++) {
                    room = workload.add(
                            batch.buffer(),
                            batch.offset(frame),
                            batch.capturedLength(frame),
                            batch.wireLength(frame),
                            batch.arrival(frame));
                }
            }
        }
        return workload;
    }

    int frames() {
        return frames;
    }

    /** Returns false if there is no room. */
    boolean add(DirectBuffer buffer, int offset, int length, int wireLength, int arrival) {
        if (frames == MAX_FRAMES || length > MAX_BYTES - used) {
            return false;
        }
        buffer.getBytes(offset, arena, used, length);
        int at = 4 * frames++;
        index[at] = used;
        index[at + 1] = length;
        index[at + 2] = wireLength;
        index[at + 3] = arrival;
        used += length;
        return true;
    }

    /** Fills the batch with this many frames, going round to the first, and returns the one after them. */
    int load(FrameBatch batch, int first, int count) {
        batch.reset(arena, first + 1L);
        int frame = first % frames;
        for (int i = 0; i < count; i++) {
            int at = 4 * frame;
            batch.add(index[at], index[at + 1], index[at + 2], index[at + 3], 0);
            frame = frame + 1 == frames ? 0 : frame + 1;
        }
        return frame;
    }
}
