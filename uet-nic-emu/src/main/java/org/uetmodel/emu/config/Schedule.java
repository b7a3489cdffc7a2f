package org.uetmodel.emu.config;

import static java.util.Objects.requireNonNull;
import static org.uetmodel.core.Errno.EINVAL;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.uetmodel.core.steering.FrameBatch;

/** The events of a configuration, each waiting for its frame or its time. */
final class Schedule {
    /** @param due a frame number or, by time, nanoseconds since 1970 */
    private record Event(Item item, boolean byTime, long due) {}

    private final Deque<Event> events;

    Schedule(List<Item> items) {
        List<Event> all = new ArrayList<>();
        for (Item item : items) {
            all.add(event(item.mapping(Keys.EVENT)));
        }
        long[] latest = new long[2];
        for (Event event : all) {
            int kind = event.byTime ? 1 : 0;
            if (event.due < latest[kind]) {
                throw event.item.error(
                        EINVAL, "events are applied in order, and this one is due before an earlier one");
            }
            latest[kind] = event.due;
        }
        events = new ArrayDeque<>(all);
    }

    int pending() {
        return events.size();
    }

    Item take() {
        return events.remove().item;
    }

    int nextFrame(FrameBatch batch, int from) {
        Event next = events.peek();
        if (next == null) {
            return batch.size();
        }
        if (!next.byTime) {
            return (int) Math.max(from, Math.min(batch.size(), next.due - batch.frameNumber(0)));
        }
        int frame = from;
        while (frame < batch.size() && batch.timestampNanos(frame) < next.due) {
            frame++;
        }
        return frame;
    }

    private static Event event(Item item) {
        Item frame = item.find("before-frame");
        Item time = item.find("before-time");
        if ((frame == null) == (time == null)) {
            throw item.error(EINVAL, "an event has either 'before-frame' or 'before-time'");
        }
        if (frame != null && frame.number() < 1) {
            throw frame.error(EINVAL, "the first frame is 1");
        }
        return frame != null
                ? new Event(item, false, frame.number())
                : new Event(item, true, nanos(requireNonNull(time)));
    }

    private static long nanos(Item time) {
        String text = time.text().strip();
        try {
            if (text.matches("\\d{1,10}(\\.\\d{1,9})?")) {
                return new BigDecimal(text).movePointRight(9).longValueExact();
            }
            return Duration.between(
                            Instant.EPOCH,
                            OffsetDateTime.parse(text.replace(' ', 'T')).toInstant())
                    .toNanos();
        } catch (DateTimeParseException | ArithmeticException e) {
            throw time.error(
                    EINVAL,
                    "a time is seconds since 1970, or has a zone, as in 2027-01-04T12:00:00.5Z; not '" + text + "'");
        }
    }
}
