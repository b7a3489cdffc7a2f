package org.uetmodel.core.transport;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.util.Objects.requireNonNull;

import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.uetmodel.core.steering.Packet;
import org.uetmodel.core.steering.Reason;
import org.uetmodel.core.tables.Memory;
import org.uetmodel.wire.AtomicExtension;
import org.uetmodel.wire.AtomicOp;
import org.uetmodel.wire.AtomicType;
import org.uetmodel.wire.Opcode;

/** The atomic operations on integers of up to 64 bits, floats and doubles. Operands are big-endian, memory little-endian. */
final class Atomics {
    private final UnsafeBuffer element = new UnsafeBuffer(new byte[Long.BYTES]);

    /** Returns why the request cannot be done, or OK. */
    static Reason check(Packet request) {
        AtomicOp op = request.atomicOp();
        AtomicType type = request.atomicType();
        if (type == null || (type.compareTo(AtomicType.UINT64) > 0 && !isFloat(type))) {
            return Reason.BAD_ATOMIC_TYPE;
        }
        boolean bitwise = op == AtomicOp.BOR || op == AtomicOp.BAND || op == AtomicOp.BXOR || op == AtomicOp.MSWAP;
        if (op == null || op == AtomicOp.INVAL || (bitwise && isFloat(type))) {
            return Reason.BAD_ATOMIC_OP;
        }
        int whole = op.isSwap() ? 2 * AtomicExtension.SWAP_OPERAND_LENGTH : type.length();
        boolean single = op.isSwap() || request.opcode() == Opcode.FETCHING_ATOMIC;
        if (single
                ? request.payloadLength() != whole || request.requestLength() != whole
                : (request.payloadLength() | request.requestLength() | request.messageOffset()) % whole != 0) {
            return Reason.BAD_ATOMIC_SIZE;
        }
        return (request.bufferOffset() & (type.length() - 1)) == 0 ? Reason.OK : Reason.UNALIGNED_ATOMIC;
    }

    /** Runs a checked request, and puts any fetched value in the response. */
    void execute(Packet request, DirectBuffer body, Memory memory, Response response) {
        AtomicOp op = requireNonNull(request.atomicOp());
        AtomicType type = requireNonNull(request.atomicType());
        int size = type.length();
        int operands = request.payloadOffset();
        int field = AtomicExtension.SWAP_OPERAND_LENGTH;
        for (int done = 0; done < (op.isSwap() ? size : request.payloadLength()); done += size) {
            long address = request.bufferOffset() + request.messageOffset() + done;
            element.putLong(0, 0);
            memory.read(address, element, 0, size);
            long target = element.getLong(0, LITTLE_ENDIAN);
            if (request.opcode() == Opcode.FETCHING_ATOMIC) {
                reverse(element, 0, response.carry(size), 0, size);
                response.modifiedLength = size;
            }
            long result = op.isSwap()
                    ? swap(
                            op,
                            type,
                            target,
                            bigEndian(body, operands + field - size, size),
                            bigEndian(body, operands + 2 * field - size, size))
                    : combine(op, type, target, bigEndian(body, operands + done, size));
            element.putLong(0, result, LITTLE_ENDIAN);
            memory.write(address, element, 0, size);
        }
    }

    /** Copies one element into the other byte order. */
    static void reverse(DirectBuffer from, int fromOffset, MutableDirectBuffer to, int toOffset, int size) {
        for (int i = 0; i < size; i++) {
            to.putByte(toOffset + i, from.getByte(fromOffset + size - 1 - i));
        }
    }

    private static long combine(AtomicOp op, AtomicType type, long target, long operand) {
        return switch (op) {
            case MIN -> less(type, operand, target) ? operand : target;
            case MAX -> less(type, target, operand) ? operand : target;
            case SUM -> isFloat(type) ? bits(type, real(type, target) + real(type, operand)) : target + operand;
            case DIFF -> isFloat(type) ? bits(type, real(type, target) - real(type, operand)) : target - operand;
            case PROD -> isFloat(type) ? bits(type, real(type, target) * real(type, operand)) : target * operand;
            case LOR -> truth(type, !equal(type, target, 0) || !equal(type, operand, 0));
            case LAND -> truth(type, !equal(type, target, 0) && !equal(type, operand, 0));
            case LXOR -> truth(type, equal(type, target, 0) != equal(type, operand, 0));
            case BOR -> target | operand;
            case BAND -> target & operand;
            case BXOR -> target ^ operand;
            case WRITE -> operand;
            default -> target;
        };
    }

    private static long swap(AtomicOp op, AtomicType type, long target, long compare, long value) {
        if (op == AtomicOp.MSWAP) {
            return (target & compare) ^ value;
        }
        boolean swaps = switch (op) {
            case CSWAP_NE -> !equal(type, compare, target);
            case CSWAP_LE -> less(type, compare, target) || equal(type, compare, target);
            case CSWAP_LT -> less(type, compare, target);
            case CSWAP_GE -> less(type, target, compare) || equal(type, compare, target);
            case CSWAP_GT -> less(type, target, compare);
            default -> equal(type, compare, target);
        };
        return swaps ? value : target;
    }

    private static boolean less(AtomicType type, long a, long b) {
        int unused = Long.SIZE - Byte.SIZE * type.length();
        return switch (type) {
            case FLOAT, DOUBLE -> real(type, a) < real(type, b);
            case INT8, INT16, INT32, INT64 -> a << unused < b << unused;
            default -> Long.compareUnsigned(a, b) < 0;
        };
    }

    private static boolean equal(AtomicType type, long a, long b) {
        return isFloat(type) ? real(type, a) == real(type, b) : a == b;
    }

    private static long truth(AtomicType type, boolean value) {
        return !value ? 0 : isFloat(type) ? bits(type, 1) : 1;
    }

    /** A double has more than twice a float's digits, so rounding its result to a float is exact for +, - and *. */
    private static double real(AtomicType type, long bits) {
        return type == AtomicType.FLOAT ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
    }

    private static long bits(AtomicType type, double value) {
        return type == AtomicType.FLOAT ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value);
    }

    private static boolean isFloat(AtomicType type) {
        return type == AtomicType.FLOAT || type == AtomicType.DOUBLE;
    }

    private static long bigEndian(DirectBuffer buffer, int offset, int size) {
        long value = 0;
        for (int i = 0; i < size; i++) {
            value = (value << 8) | (buffer.getByte(offset + i) & 0xFF);
        }
        return value;
    }
}
