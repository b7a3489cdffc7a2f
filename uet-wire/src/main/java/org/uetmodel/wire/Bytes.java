package org.uetmodel.wire;

import static java.nio.ByteOrder.BIG_ENDIAN;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.agrona.DirectBuffer;

/**
 * Big-endian reads from a byte array, each with the JVM's bounds check. Received frames live in arrays because such a
 * read costs a third of the instructions that one through a buffer object does.
 */
public final class Bytes {
    private static final VarHandle SHORT = MethodHandles.byteArrayViewVarHandle(short[].class, BIG_ENDIAN);
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, BIG_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, BIG_ENDIAN);

    private Bytes() {}

    public static short getShort(byte[] bytes, int offset) {
        return (short) SHORT.get(bytes, offset);
    }

    public static int getInt(byte[] bytes, int offset) {
        return (int) INT.get(bytes, offset);
    }

    public static long getLong(byte[] bytes, int offset) {
        return (long) LONG.get(bytes, offset);
    }

    /** Returns the array behind a buffer, which must wrap one from its start. */
    public static byte[] of(DirectBuffer buffer) {
        byte[] bytes = buffer.byteArray();
        if (bytes == null || buffer.wrapAdjustment() != 0) {
            throw new IllegalArgumentException("a frame's buffer must wrap a byte array from its start");
        }
        return bytes;
    }
}
