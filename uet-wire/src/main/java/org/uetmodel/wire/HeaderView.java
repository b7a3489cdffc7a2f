package org.uetmodel.wire;

import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Reads and writes one header in place, through the {@link Field} constants of its class. A view is reusable, and
 * belongs to one thread at a time.
 */
public abstract class HeaderView<V extends HeaderView<V>> {
    private static final DirectBuffer NOTHING = new UnsafeBuffer(new byte[0]);

    private final int shortestLength;
    private DirectBuffer buffer = NOTHING;
    private int offset;

    HeaderView(int shortestLength) {
        this.shortestLength = shortestLength;
    }

    /** Points the view at a header, and says whether all of it lies before {@code end}. Read only if it does. */
    public final boolean tryWrap(DirectBuffer buffer, int offset, int end) {
        wrap(buffer, offset);
        return end - offset >= shortestLength && end - offset >= length();
    }

    /** Points the view at a header that is known to be whole. */
    public final V wrap(DirectBuffer buffer, int offset) {
        this.buffer = buffer;
        this.offset = offset;
        return self();
    }

    /** In bytes. Some headers have a longer form, which one of their first fields selects. */
    public int length() {
        return shortestLength;
    }

    /** The offset in the buffer of what follows the header. */
    public final int end() {
        return offset + length();
    }

    public final long get(Field<? super V> field) {
        return field.read(buffer, offset);
    }

    /** For a field of up to 32 bits. */
    public final int getInt(Field<? super V> field) {
        return (int) get(field);
    }

    public final int getSigned(Field<? super V> field) {
        return (int) field.signed(get(field));
    }

    public final boolean is(Field<? super V> flag) {
        return get(flag) != 0;
    }

    /** Needs a view of a mutable buffer. */
    public final V set(Field<? super V> field, long value) {
        field.write((MutableDirectBuffer) buffer, offset, value);
        return self();
    }

    public final V set(Field<? super V> flag, boolean on) {
        return set(flag, on ? 1 : 0);
    }

    /** Starts a header of this length, with every field zero. */
    final V blank(MutableDirectBuffer buffer, int offset, int length) {
        buffer.setMemory(offset, length, (byte) 0);
        return wrap(buffer, offset);
    }

    @SuppressWarnings("unchecked")
    private V self() {
        return (V) this;
    }
}
