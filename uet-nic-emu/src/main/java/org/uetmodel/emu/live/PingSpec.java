package org.uetmodel.emu.live;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.util.stream.Collectors.joining;
import static org.uetmodel.core.Errno.EINVAL;

import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;
import org.uetmodel.core.transport.DeliveryMode;
import org.uetmodel.core.transport.Work;
import org.uetmodel.core.verbs.Qpn;
import org.uetmodel.wire.AtomicOp;
import org.uetmodel.wire.AtomicType;

/** What {@code uet ping} sends. An empty name means the only one that there is. */
public record PingSpec(
        String process,
        String job,
        String fep,
        String peer,
        Qpn qpn,
        Operation operation,
        DeliveryMode mode,
        int size,
        long key,
        long offset,
        int generation,
        int count,
        long intervalNanos,
        boolean json) {
    public static final int MAX_SIZE = 1 << 26;

    public enum Operation {
        SEND,
        TAGGED,
        WRITE,
        READ,
        ATOMIC
    }

    public PingSpec {
        if (size < 0
                || size > MAX_SIZE
                || count < 1
                || intervalNanos < 0
                || intervalNanos > 1L << 50
                || generation < 0
                || generation > 255) {
            throw EINVAL.because("a ping has 0-" + MAX_SIZE
                    + " bytes, a count above 0, an interval of 0 or more, and a generation within 0-255");
        }
    }

    /** For the control socket. Names hold no line breaks. */
    public String encode() {
        return Stream.of(
                        process,
                        job,
                        fep,
                        peer,
                        qpn.toBits(),
                        operation,
                        mode,
                        size,
                        key,
                        offset,
                        generation,
                        count,
                        intervalNanos,
                        json)
                .map(String::valueOf)
                .collect(joining("\n"));
    }

    static PingSpec decode(String text) {
        Iterator<String> part = List.of(text.split("\n", -1)).iterator();
        try {
            return new PingSpec(
                    part.next(),
                    part.next(),
                    part.next(),
                    part.next(),
                    Qpn.fromBits(Integer.parseInt(part.next())),
                    Operation.valueOf(part.next()),
                    DeliveryMode.valueOf(part.next()),
                    Integer.parseInt(part.next()),
                    Long.parseLong(part.next()),
                    Long.parseLong(part.next()),
                    Integer.parseInt(part.next()),
                    Integer.parseInt(part.next()),
                    Long.parseLong(part.next()),
                    Boolean.parseBoolean(part.next()));
        } catch (IllegalArgumentException | NoSuchElementException e) {
            throw EINVAL.because("not a ping request");
        }
    }

    Work work() {
        UnsafeBuffer buffer = new UnsafeBuffer(new byte[operation == Operation.ATOMIC ? Long.BYTES : size]);
        Work work = new Work().mode(mode).generation(generation);
        if (operation == Operation.ATOMIC) {
            buffer.putLong(0, 1, LITTLE_ENDIAN);
        }
        return switch (operation) {
            case SEND -> work.send(buffer);
            case TAGGED -> work.taggedSend(buffer, key);
            case WRITE -> work.write(buffer, key, offset);
            case READ -> work.read(buffer, key, offset);
            case ATOMIC -> work.fetchingAtomic(AtomicOp.SUM, AtomicType.UINT64, buffer, key, offset);
        };
    }
}
