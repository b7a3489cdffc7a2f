package org.uetmodel.perf;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
    private final List<FrameBatch> batches = new ArrayList<>();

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
        if (frames % BATCH == 0) {
            batches.add(new FrameBatch(BATCH).reset(arena, frames + 1L));
        }
        batches.get(frames++ / BATCH).add(used, length, wireLength, arrival, 0);
        used += length;
        return true;
    }

    /** In order. All but the last have {@link #BATCH} frames. */
    List<FrameBatch> batches() {
        return batches;
    }

    /** Fills the batch with this many frames, going round to the first. */
    void load(FrameBatch batch, int first, int count) {
        batch.reset(arena, first + 1L);
        for (int i = first; i < first + count; i++) {
            FrameBatch from = batches.get(i % frames / BATCH);
            int frame = i % frames % BATCH;
            batch.add(from.offset(frame), from.capturedLength(frame), from.wireLength(frame), from.arrival(frame), 0);
        }
    }
}
