package org.uetmodel.emu.io;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Consumer;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** A buffered stream that writes text and numbers without allocating, and names itself when it fails. */
public class Output extends OutputStream {
    private static final int CAPACITY = 1 << 16;
    private static final int LONGEST_NUMBER = 24;

    /** The reader has gone, as after {@code | head}. */
    public static final class ClosedPipeException extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private final String name;
    private final OutputStream sink;
    private final byte[] bytes;
    private final UnsafeBuffer buffer;
    private int size;

    public Output(String name, OutputStream sink) {
        this(name, sink, CAPACITY);
    }

    Output(String name, OutputStream sink, int capacity) {
        this.name = name;
        this.sink = sink;
        bytes = new byte[capacity];
        buffer = new UnsafeBuffer(bytes);
    }

    /** Returns what a writer writes, as a string. */
    public static String collect(Consumer<Output> writer) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Output out = new Output("text", bytes, 256);
        writer.accept(out);
        out.flush();
        return bytes.toString(UTF_8);
    }

    @Override
    public final void write(int b) {
        makeRoom(1);
        bytes[size++] = (byte) b;
    }

    @Override
    public final void write(byte[] source) {
        write(source, 0, source.length);
    }

    @Override
    public final void write(byte[] source, int offset, int length) {
        int done = 0;
        while (done < length) {
            makeRoom(1);
            int part = Math.min(length - done, bytes.length - size);
            System.arraycopy(source, offset + done, bytes, size, part);
            size += part;
            done += part;
        }
    }

    public final void write(DirectBuffer source, int offset, int length) {
        int done = 0;
        while (done < length) {
            makeRoom(1);
            int part = Math.min(length - done, bytes.length - size);
            source.getBytes(offset + done, bytes, size, part);
            size += part;
            done += part;
        }
    }

    public final void text(String text) {
        write(text.getBytes(UTF_8));
    }

    public final void line(String text) {
        text(text);
        write('\n');
    }

    public final Output decimal(long number) {
        makeRoom(LONGEST_NUMBER);
        size += buffer.putLongAscii(size, number);
        return this;
    }

    public final void littleEndian(int value) {
        makeRoom(Integer.BYTES);
        buffer.putInt(size, value, LITTLE_ENDIAN);
        size += Integer.BYTES;
    }

    /** Two words for the cost of one. */
    public final void littleEndian(int first, int second) {
        makeRoom(Long.BYTES);
        buffer.putLong(size, ((long) second << 32) | Integer.toUnsignedLong(first), LITTLE_ENDIAN);
        size += Long.BYTES;
    }

    /** Writes the zeros that bring a field of this length to a multiple of four bytes. */
    public final void padToWord(int length) {
        littleEndian(0);
        size -= Integer.BYTES - (-length & 3);
    }

    @Override
    public final void flush() {
        try {
            sink.write(bytes, 0, size);
            size = 0;
        } catch (IOException e) {
            if (String.valueOf(e.getMessage()).contains("Broken pipe")) {
                throw new ClosedPipeException();
            }
            throw new BadInputException(name, e);
        }
    }

    /** Says that all has been written. */
    public void finish() {
        flush();
    }

    /** Leaves the underlying stream open. */
    @Override
    public void close() {}

    private void makeRoom(int length) {
        if (bytes.length - size < length) {
            flush();
        }
    }
}
