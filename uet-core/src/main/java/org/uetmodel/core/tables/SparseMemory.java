package org.uetmodel.core.tables;

import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.collections.Long2ObjectHashMap;

/** Memory in pages that exist once they are written. */
final class SparseMemory implements Memory {
    private static final int PAGE_BITS = 12;
    private static final int PAGE_SIZE = 1 << PAGE_BITS;
    private static final byte[] ZEROS = new byte[PAGE_SIZE];

    private final Long2ObjectHashMap<byte[]> pages = new Long2ObjectHashMap<>();

    @Override
    public void read(long offset, MutableDirectBuffer into, int at, int length) {
        int done = 0;
        while (done < length) {
            int within = (int) (offset + done) & (PAGE_SIZE - 1);
            int part = Math.min(length - done, PAGE_SIZE - within);
            into.putBytes(at + done, pages.getOrDefault((offset + done) >>> PAGE_BITS, ZEROS), within, part);
            done += part;
        }
    }

    @Override
    public void write(long offset, DirectBuffer from, int at, int length) {
        int done = 0;
        while (done < length) {
            int within = (int) (offset + done) & (PAGE_SIZE - 1);
            int part = Math.min(length - done, PAGE_SIZE - within);
            byte[] page = pages.computeIfAbsent((offset + done) >>> PAGE_BITS, (long unused) -> new byte[PAGE_SIZE]);
            from.getBytes(at + done, page, within, part);
            done += part;
        }
    }
}
