package org.uetmodel.wire;

import static java.nio.ByteOrder.BIG_ENDIAN;

import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/**
 * Where a big-endian field lies in the header {@code H}. A record, so that the JIT folds a constant field into one
 * shift and mask.
 *
 * @param offset the first of the bytes that hold the field, from the start of the header
 * @param bytes how many bytes make up the integer that holds it: 1, 2, 4 or 8
 * @param shift its lowest bit in that integer
 * @param width in bits
 */
@SuppressWarnings("UnusedTypeParameter") // It keeps one header's field from being used on another.
public record Field<H>(int offset, int bytes, int shift, int width) {
    static <H> Field<H> whole(int offset, int bytes) {
        return new Field<>(offset, bytes, 0, 8 * bytes);
    }

    static <H> Field<H> bits(int offset, int bytes, int high, int low) {
        return new Field<>(offset, bytes, low, high - low + 1);
    }

    static <H> Field<H> flag(int offset, int bit) {
        return bits(offset, 1, bit, bit);
    }

    /** The largest value; all ones for a 64-bit field. */
    public long mask() {
        return -1L >>> (64 - width);
    }

    public long read(DirectBuffer buffer, int headerOffset) {
        return (holder(buffer, headerOffset + offset) >>> shift) & mask();
    }

    /** Takes the field from eight bytes that were read at {@code wordOffset} in the header. */
    public int in(long word, int wordOffset) {
        return (int) ((word >>> shiftIn(wordOffset)) & mask());
    }

    /** Takes the field from four bytes that were read at {@code wordOffset} in the header. */
    int inInt(int word, int wordOffset) {
        return (word >>> shiftIn(wordOffset - 4)) & (int) mask();
    }

    boolean isZeroInInt(int word, int wordOffset) {
        return (word & ((int) mask() << shiftIn(wordOffset - 4))) == 0;
    }

    /** The reverse of {@link #in}, for writing a header a word at a time. It cuts a value that is too wide. */
    public long into(long value, int wordOffset) {
        return (value & mask()) << shiftIn(wordOffset);
    }

    public long into(boolean on, int wordOffset) {
        return into(on ? 1 : 0, wordOffset);
    }

    /** Reads a value of this field as two's complement. */
    public long signed(long value) {
        return (value << (64 - width)) >> (64 - width);
    }

    /** Writes the field alone. A value too wide for it, signed or unsigned, is an error. */
    public void write(MutableDirectBuffer buffer, int headerOffset, long value) {
        int at = headerOffset + offset;
        long others = width == 8 * bytes ? 0 : holder(buffer, at) & ~(mask() << shift);
        long merged = others | ((fitting(value) & mask()) << shift);
        switch (bytes) {
            case 1 -> buffer.putByte(at, (byte) merged);
            case 2 -> buffer.putShort(at, (short) merged, BIG_ENDIAN);
            case 4 -> buffer.putInt(at, (int) merged, BIG_ENDIAN);
            default -> buffer.putLong(at, merged, BIG_ENDIAN);
        }
    }

    /** As {@link #into}, but a value that is too wide is an error. */
    long intoChecked(long value, int wordOffset) {
        return into(fitting(value), wordOffset);
    }

    private long fitting(long value) {
        if ((value & mask()) != value && signed(value) != value) {
            throw new IllegalArgumentException(value + " does not fit in " + width + " bits");
        }
        return value;
    }

    private int shiftIn(int wordOffset) {
        return 8 * (wordOffset + 8 - offset - bytes) + shift;
    }

    private long holder(DirectBuffer buffer, int at) {
        return switch (bytes) {
            case 1 -> buffer.getByte(at);
            case 2 -> buffer.getShort(at, BIG_ENDIAN);
            case 4 -> buffer.getInt(at, BIG_ENDIAN);
            default -> buffer.getLong(at, BIG_ENDIAN);
        };
    }
}
