package org.uetmodel.emu.capture;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.Closeable;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import org.uetmodel.emu.io.Outputs;

/** The bytes of a file or of standard input, decompressed if they start as gzip or zstd. */
final class CaptureBytes implements Closeable {
    private static final int GZIP_MAGIC = 0x1F8B;
    private static final int ZSTD_MAGIC = 0x28B5_2FFD;
    private static final int ZSTD_SKIPPABLE_MAGIC = 0x502A_4D18;

    private final FileChannel channel;
    private final CaptureNotes notes;
    /** The first bytes, which were read to learn the type. */
    private final ByteBuffer peeked = ByteBuffer.allocate(Integer.BYTES).limit(0);

    private final long sizeAtOpen;
    private boolean started;
    private long position;
    private @Nullable InputStream decompressed;
    private byte[] transfer = {};

    CaptureBytes(Path path, CaptureNotes notes) throws IOException {
        this.notes = notes;
        boolean standardInput = path.equals(Outputs.STANDARD_STREAM);
        channel = standardInput ? new FileInputStream(FileDescriptor.in).getChannel() : FileChannel.open(path);
        sizeAtOpen = isStream(path) ? 0 : channel.size();
    }

    static boolean isStream(Path path) {
        return path.equals(Outputs.STANDARD_STREAM) || !Files.isRegularFile(path);
    }

    /** Reads what is there, and waits only for the first byte. Returns -1 at the end. */
    int read(ByteBuffer into) throws IOException {
        if (!started) {
            started = true;
            detectCompression();
        }
        if (decompressed == null) {
            return readStored(into);
        }
        int count = decompressed.read(transfer, 0, Math.min(transfer.length, into.remaining()));
        into.put(transfer, 0, Math.max(count, 0));
        if (count < 0) {
            decompressed.close();
        }
        return count;
    }

    private void detectCompression() throws IOException {
        ByteBuffer first = ByteBuffer.allocate(Integer.BYTES);
        int count = 0;
        while (first.hasRemaining() && count >= 0) {
            count = readStored(first);
        }
        peeked.clear().put(first.flip()).flip();
        int magic = peeked.remaining() == Integer.BYTES ? peeked.getInt(0) : 0;
        boolean zstd = magic == ZSTD_MAGIC || (magic & 0xF0FF_FFFF) == ZSTD_SKIPPABLE_MAGIC;
        if (zstd || magic >>> 16 == GZIP_MAGIC) {
            transfer = new byte[1 << 17];
            decompressed = zstd ? Zstd.open(new Stored()) : new GZIPInputStream(new Stored(), 1 << 16);
        }
    }

    private int readStored(ByteBuffer into) throws IOException {
        if (peeked.hasRemaining()) {
            into.put(peeked.get());
            return 1;
        }
        int count = channel.read(into);
        if (count < 0 && position < sizeAtOpen) {
            throw new IOException("the file shrank while it was read");
        }
        position += Math.max(count, 0);
        notes.addBytes(Math.max(count, 0));
        return count;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    private final class Stored extends InputStream {
        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            return readStored(ByteBuffer.wrap(into, offset, length));
        }

        /** Otherwise gzip stops silently after the first of several members. */
        @Override
        public int available() {
            return 1;
        }
    }

    /** Apart, so that the library loads only when a capture needs it. */
    private static final class Zstd {
        static InputStream open(InputStream stored) throws IOException {
            return new ZstdInputStreamNoFinalizer(stored);
        }
    }
}
