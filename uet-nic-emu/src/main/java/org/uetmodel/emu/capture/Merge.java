package org.uetmodel.emu.capture;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.uetmodel.emu.io.BadInputException;

/** Captures of different ports, merged by time. On a tie, the one named first goes first. */
final class Merge implements FrameSource {
    private static final class Cursor {
        final FrameSource source;
        final Chunk chunk = new Chunk();
        int frame;
        boolean ended;

        Cursor(FrameSource source) {
            this.source = source;
        }

        long time() {
            return chunk.batch().timestampNanos(frame);
        }
    }

    private final Cursor[] cursors;
    /** The other captures are read to their ends first, so that their frames are not lost. */
    private @Nullable BadInputException damage;

    Merge(List<FrameSource> sources) {
        cursors = sources.stream().map(Cursor::new).toArray(Cursor[]::new);
    }

    @Override
    public boolean fill(Chunk chunk, long firstFrameNumber) {
        chunk.reset(firstFrameNumber);
        for (Cursor next = earliest(); next != null && chunk.hasRoom(); next = earliest()) {
            chunk.append(next.chunk.batch(), next.frame++);
        }
        if (damage != null && chunk.batch().size() == 0) {
            throw damage;
        }
        return chunk.batch().size() > 0;
    }

    @Override
    public boolean mayWait() {
        return Stream.of(cursors).anyMatch(cursor -> cursor.source.mayWait());
    }

    @Override
    public void close() {
        for (Cursor cursor : cursors) {
            cursor.source.close();
        }
    }

    private @Nullable Cursor earliest() {
        Cursor earliest = null;
        for (Cursor cursor : cursors) {
            if (!cursor.ended && cursor.frame == cursor.chunk.batch().size()) {
                refill(cursor);
            }
            if (!cursor.ended && (earliest == null || cursor.time() < earliest.time())) {
                earliest = cursor;
            }
        }
        return earliest;
    }

    private void refill(Cursor cursor) {
        cursor.frame = 0;
        try {
            cursor.ended = !cursor.source.fill(cursor.chunk, 1);
        } catch (BadInputException e) {
            cursor.ended = true;
            damage = damage == null ? e : damage;
        }
    }
}
