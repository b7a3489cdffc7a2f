package org.uetmodel.core.tables;

import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/** The bytes behind a region. Only the transport's thread touches them. */
public interface Memory {
    void read(long offset, MutableDirectBuffer into, int at, int length);

    void write(long offset, DirectBuffer from, int at, int length);

    /** The caller's own buffer. */
    static Memory of(MutableDirectBuffer buffer) {
        return new Memory() {
            @Override
            public void read(long offset, MutableDirectBuffer into, int at, int length) {
                into.putBytes(at, buffer, Math.toIntExact(offset), length);
            }

            @Override
            public void write(long offset, DirectBuffer from, int at, int length) {
                buffer.putBytes(Math.toIntExact(offset), from, at, length);
            }
        };
    }

    /** Zeros of any length, which take room only where other bytes are written. */
    static Memory sparse() {
        return new SparseMemory();
    }
}
