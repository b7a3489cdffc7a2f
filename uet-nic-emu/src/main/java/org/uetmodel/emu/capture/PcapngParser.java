package org.uetmodel.emu.capture;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.agrona.BitUtil;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.uetmodel.core.tables.Fep;

/** Sections of blocks, each framed as {@code | type:32 | length:32 | body | length:32 |}. */
final class PcapngParser implements RecordParser {
    static final int SECTION_HEADER = 0x0A0D_0D0A;
    static final int BYTE_ORDER_MAGIC = 0x1A2B_3C4D;
    static final int INTERFACE_DESCRIPTION = 1;
    static final int ENHANCED_PACKET = 6;
    static final int OPTION_NAME = 2;
    static final int OPTION_RESOLUTION = 9;

    private static final int OBSOLETE_PACKET = 2;
    private static final int SIMPLE_PACKET = 3;
    private static final int OPTION_TIME_OFFSET = 14;
    private static final int SHORTEST_BLOCK = 12;
    private static final int LONGEST_SKIPPED_BLOCK = 1 << 28;

    /** @param nanosPerTick 0 if a tick is not a whole number of them */
    private record Described(
            CaptureInterface link, int snapLength, long nanosPerTick, BigInteger ticksPerSecond, long offsetNanos) {
        long nanos(long ticks) {
            if (nanosPerTick != 0) {
                return ticks * nanosPerTick + offsetNanos;
            }
            BigInteger unsigned = new BigInteger(Long.toUnsignedString(ticks));
            return unsigned.multiply(BigInteger.valueOf(1_000_000_000))
                            .divide(ticksPerSecond)
                            .longValue()
                    + offsetNanos;
        }
    }

    private final CaptureSettings settings;
    private final List<Described> interfaces = new ArrayList<>();
    private ByteOrder order = LITTLE_ENDIAN;
    /** A simple packet block has no time of its own, and takes that of the frame before. */
    private long lastNanos;

    PcapngParser(CaptureSettings settings) {
        this.settings = settings;
    }

    @Override
    public long parse(Chunk chunk, int offset, int end) {
        UnsafeBuffer buffer = chunk.buffer;
        int at = offset;
        while (end - at >= SHORTEST_BLOCK && !chunk.batch().isFull()) {
            int type = buffer.getInt(at, order);
            if (type == SECTION_HEADER) {
                startSection(buffer, at);
            }
            int length = buffer.getInt(at + 4, order);
            int shortest = shortestLength(type);
            if (length < shortest
                    || (length & 3) != 0
                    || length > (shortest == SHORTEST_BLOCK ? LONGEST_SKIPPED_BLOCK : Chunk.CAPACITY)) {
                throw new DamageException(
                        at,
                        "a block of type " + Integer.toUnsignedString(type) + " cannot have "
                                + Integer.toUnsignedString(length) + " bytes");
            }
            if (length > end - at) {
                return length > Chunk.CAPACITY ? (long) at + length : at;
            }
            if (buffer.getInt(at + length - 4, order) != length) {
                throw new DamageException(at, "the two lengths of a block differ");
            }
            switch (type) {
                case ENHANCED_PACKET -> addPacket(chunk, at, length, buffer.getInt(at + 8, order));
                case OBSOLETE_PACKET -> addPacket(chunk, at, length, buffer.getShort(at + 8, order) & 0xFFFF);
                case SIMPLE_PACKET -> addSimplePacket(chunk, at, length);
                case INTERFACE_DESCRIPTION -> describeInterface(buffer, at, length);
                default -> {}
            }
            at += length;
        }
        return at;
    }

    private static int shortestLength(int type) {
        return switch (type) {
            case ENHANCED_PACKET, OBSOLETE_PACKET -> 32;
            case SECTION_HEADER -> 28;
            case INTERFACE_DESCRIPTION -> 20;
            case SIMPLE_PACKET -> 16;
            default -> SHORTEST_BLOCK;
        };
    }

    private void startSection(DirectBuffer buffer, int at) {
        order = buffer.getInt(at + 8, BIG_ENDIAN) == BYTE_ORDER_MAGIC ? BIG_ENDIAN : LITTLE_ENDIAN;
        if (buffer.getInt(at + 8, order) != BYTE_ORDER_MAGIC) {
            throw new DamageException(at, "a section header has no byte-order mark");
        }
        interfaces.clear();
    }

    private void addPacket(Chunk chunk, int at, int length, int interfaceId) {
        UnsafeBuffer buffer = chunk.buffer;
        Described from = described(at, interfaceId);
        int captured = RecordParser.checkFrameLength(at, buffer.getInt(at + 20, order));
        if (captured > length - 32) {
            throw new DamageException(at, "a packet is longer than its block");
        }
        lastNanos = from.nanos(
                ((long) buffer.getInt(at + 12, order) << 32) | Integer.toUnsignedLong(buffer.getInt(at + 16, order)));
        from.link.add(chunk, at + 28, captured, buffer.getInt(at + 24, order), lastNanos);
    }

    private void addSimplePacket(Chunk chunk, int at, int length) {
        Described from = described(at, 0);
        int wireLength = chunk.buffer.getInt(at + 8, order);
        int captured =
                Math.min(Math.min(wireLength, length - 16), from.snapLength > 0 ? from.snapLength : Integer.MAX_VALUE);
        from.link.add(chunk, at + 12, RecordParser.checkFrameLength(at, captured), wireLength, lastNanos);
    }

    private Described described(int at, int interfaceId) {
        if (interfaceId < 0 || interfaceId >= interfaces.size()) {
            throw new DamageException(
                    at,
                    "a packet is from interface " + Integer.toUnsignedString(interfaceId)
                            + ", which its section has not described");
        }
        return interfaces.get(interfaceId);
    }

    private void describeInterface(DirectBuffer buffer, int at, int length) {
        if (interfaces.size() == Fep.MAX_PORT) {
            throw new DamageException(at, "a section has more than " + Fep.MAX_PORT + " interfaces");
        }
        String name = "";
        int resolution = 6;
        long offsetSeconds = 0;
        int end = at + length - 4;
        int option = at + 16;
        while (end - option >= 4 && buffer.getShort(option, order) != 0) {
            int code = buffer.getShort(option, order);
            int size = buffer.getShort(option + 2, order) & 0xFFFF;
            if (size > end - option - 4) {
                throw new DamageException(at, "an option is longer than its block");
            }
            if (code == OPTION_NAME) {
                name = buffer.getStringWithoutLengthUtf8(option + 4, size).replace("\0", "");
            } else if (code == OPTION_RESOLUTION && size == 1) {
                resolution = buffer.getByte(option + 4);
            } else if (code == OPTION_TIME_OFFSET && size == 8) {
                offsetSeconds = buffer.getLong(option + 4, order);
            }
            option += 4 + BitUtil.align(size, 4);
        }
        BigInteger ticksPerSecond = (resolution < 0 ? BigInteger.TWO : BigInteger.TEN).pow(resolution & 0x7F);
        BigInteger[] nanosPerTick = BigInteger.valueOf(1_000_000_000).divideAndRemainder(ticksPerSecond);
        CaptureInterface link =
                new CaptureInterface(interfaces.size(), name, buffer.getShort(at + 8, order) & 0xFFFF, settings);
        interfaces.add(new Described(
                link,
                buffer.getInt(at + 12, order),
                nanosPerTick[1].signum() == 0 ? nanosPerTick[0].longValue() : 0,
                ticksPerSecond,
                offsetSeconds * 1_000_000_000));
    }
}
