package org.uetmodel.emu.stat;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.agrona.BitUtil;
import org.agrona.IoUtil;
import org.agrona.concurrent.UnsafeBuffer;
import org.uetmodel.emu.io.BadInputException;

/**
 * The layout of a counter file, and its reader. It has the machine's byte order, and records are only ever added.
 *
 * <pre>
 * header: | magic and version:64 | bytes in use:64 |
 * record: | value:64 | label length:32 | label, padded to 8 bytes |
 * </pre>
 */
public final class CounterFile {
    static final long MAGIC = ByteBuffer.wrap("UETCNT01".getBytes(US_ASCII))
            .order(ByteOrder.nativeOrder())
            .getLong();
    static final int USED_OFFSET = 8;
    static final int HEADER_LENGTH = 16;
    static final int LABEL_OFFSET = 8;

    private CounterFile() {}

    static int recordLength(int labelLength) {
        return BitUtil.align(LABEL_OFFSET + Integer.BYTES + labelLength, Long.BYTES);
    }

    /** Maps the file for reading only, so any number of monitors can look at once. */
    public static Map<CounterName, Long> read(Path path) {
        try (FileChannel channel = FileChannel.open(path)) {
            UnsafeBuffer header = new UnsafeBuffer(
                    channel.map(FileChannel.MapMode.READ_ONLY, 0, Math.min(HEADER_LENGTH, channel.size())));
            if (header.capacity() < HEADER_LENGTH || header.getLong(0) != MAGIC) {
                throw new BadInputException(path + ": not a counter file; --counters makes one");
            }
            MappedByteBuffer mapping =
                    channel.map(FileChannel.MapMode.READ_ONLY, 0, header.getLongVolatile(USED_OFFSET));
            try {
                return records(new UnsafeBuffer(mapping));
            } finally {
                IoUtil.unmap(mapping);
            }
        } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
            throw new BadInputException(path + ": the counter file is damaged");
        } catch (IOException e) {
            throw new BadInputException(path, e);
        }
    }

    private static Map<CounterName, Long> records(UnsafeBuffer file) {
        Map<CounterName, Long> values = new LinkedHashMap<>();
        int at = HEADER_LENGTH;
        while (at < file.capacity()) {
            int length = Objects.checkIndex(file.getInt(at + LABEL_OFFSET), file.capacity());
            values.put(
                    CounterName.decode(file.getStringWithoutLengthUtf8(at + LABEL_OFFSET + Integer.BYTES, length)),
                    file.getLongVolatile(at));
            at += recordLength(length);
        }
        return values;
    }
}
