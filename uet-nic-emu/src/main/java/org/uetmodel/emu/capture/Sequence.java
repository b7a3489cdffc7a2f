package org.uetmodel.emu.capture;

import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;

/** Captures one after another, as rotated files are. Only one is open at a time. */
final class Sequence implements FrameSource {
    private final Iterator<Path> paths;
    private final CaptureSettings settings;
    private final boolean mayWait;
    private volatile CaptureFile current;
    private volatile boolean closed;

    Sequence(List<Path> paths, CaptureSettings settings) {
        this.paths = paths.iterator();
        this.settings = settings;
        mayWait = paths.stream().anyMatch(CaptureBytes::isStream);
        current = new CaptureFile(this.paths.next(), settings);
    }

    @Override
    public boolean fill(Chunk chunk, long firstFrameNumber) {
        while (!closed) {
            if (current.fill(chunk, firstFrameNumber)) {
                return true;
            }
            if (!paths.hasNext()) {
                break;
            }
            current.close();
            current = new CaptureFile(paths.next(), settings);
        }
        return false;
    }

    @Override
    public boolean mayWait() {
        return mayWait;
    }

    @Override
    public void close() {
        closed = true;
        current.close();
    }
}
