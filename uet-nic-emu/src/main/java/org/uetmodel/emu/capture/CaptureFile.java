package org.uetmodel.emu.capture;

import static java.nio.ByteOrder.BIG_ENDIAN;

import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Path;
import org.agrona.ExpandableArrayBuffer;
import org.jspecify.annotations.Nullable;
import org.uetmodel.emu.io.BadInputException;
import org.uetmodel.emu.io.Outputs;

/** One capture, whose format comes from its content. */
public final class CaptureFile implements FrameSource {
    /** Small enough that a chunk is still in the second-level cache when it is classified. */
    private static final int READ_LENGTH = 1 << 17;

    private final String name;
    private final CaptureSettings settings;
    private final boolean mayWait;
    private final CaptureBytes input;
    /** The bytes after the last record that was parsed, on their way to the next chunk. */
    private final ExpandableArrayBuffer carried = new ExpandableArrayBuffer(1 << 13);

    private int carriedLength;
    /** Of the first carried byte, in the decompressed capture. */
    private long position;
    /** What is left of a block that is too long for a chunk and holds no frame. */
    private long toSkip;

    private @Nullable RecordParser parser;
    private @Nullable BadInputException damage;

    public CaptureFile(Path path, CaptureSettings settings) {
        name = path.equals(Outputs.STANDARD_STREAM) ? "standard input" : path.toString();
        this.settings = settings;
        mayWait = CaptureBytes.isStream(path);
        try {
            input = new CaptureBytes(path, settings.notes());
        } catch (IOException e) {
            throw new BadInputException(name, e);
        }
    }

    @Override
    public boolean fill(Chunk chunk, long firstFrameNumber) {
        chunk.reset(firstFrameNumber);
        try {
            if (damage == null) {
                readRecords(chunk);
            }
        } catch (ClosedChannelException stopped) {
            return false;
        } catch (RecordParser.DamageException e) {
            damage = new BadInputException(name + ": byte " + (position + e.offset) + ": " + e.getMessage());
        } catch (IOException e) {
            damage = new BadInputException(position == 0 ? name : name + ": byte " + position, e);
        }
        if (damage != null && chunk.batch().size() == 0) {
            throw damage;
        }
        return chunk.batch().size() > 0;
    }

    @Override
    public boolean mayWait() {
        return mayWait;
    }

    @Override
    public void close() {
        try {
            input.close();
        } catch (IOException e) {
            throw new BadInputException(name, e);
        }
    }

    /** Returns with some frames in the chunk, or with none at the end. */
    private void readRecords(Chunk chunk) throws IOException {
        chunk.buffer.putBytes(0, carried, 0, carriedLength);
        int end = carriedLength;
        while (true) {
            long next =
                    toSkip > 0 || end < Integer.BYTES ? toSkip : parser(chunk).parse(chunk, 0, end);
            int consumed = (int) Math.min(next, end);
            toSkip = next - consumed;
            position += consumed;
            end -= consumed;
            carriedLength = end;
            if (chunk.batch().size() > 0) {
                carried.putBytes(0, chunk.buffer, consumed, end);
                return;
            }
            if (consumed > 0 && end > 0) {
                chunk.buffer.putBytes(0, chunk.buffer, consumed, end);
                continue;
            }
            int count = input.read(chunk.bytes
                    .limit(Math.min(Chunk.CAPACITY, end + READ_LENGTH))
                    .position(end));
            if (count < 0) {
                requireCleanEnd(end);
                return;
            }
            end += count;
        }
    }

    private void requireCleanEnd(int leftOver) {
        if (parser == null) {
            throw new BadInputException(
                    name + ": not a capture: " + (leftOver == 0 ? "it is empty" : "it is too short"));
        }
        if (leftOver > 0 || toSkip > 0) {
            throw new RecordParser.DamageException(0, "the capture ends in the middle of a record");
        }
    }

    private RecordParser parser(Chunk chunk) {
        if (parser == null) {
            int magic = chunk.buffer.getInt(0, BIG_ENDIAN);
            parser = magic == PcapngParser.SECTION_HEADER
                    ? new PcapngParser(settings)
                    : PcapParser.forMagic(magic, settings);
        }
        if (parser == null) {
            throw new BadInputException(name + ": not a capture: expected pcap or pcapng, plain or in gzip or zstd");
        }
        return parser;
    }
}
