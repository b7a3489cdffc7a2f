package org.uetmodel.wire;

import org.agrona.MutableDirectBuffer;

/**
 * Says what an atomic does: 4 bytes. The operands follow as payload. Those of a compare-and-swap are two 16-byte fields,
 * each with its value at the low end.
 *
 * <pre>
 * | atomic_opcode:8 | atomic_datatype:8 | control:6 | cpu_coherent | cacheable | reserved:8 |
 * </pre>
 */
public final class AtomicExtension extends HeaderView<AtomicExtension> {
    public static final int LENGTH = 4;
    public static final int SWAP_OPERAND_LENGTH = 16;
    public static final Field<AtomicExtension> ATOMIC_OPCODE = Field.whole(0, 1);
    public static final Field<AtomicExtension> ATOMIC_DATATYPE = Field.whole(1, 1);
    public static final Field<AtomicExtension> SEMANTIC_CONTROL = Field.whole(2, 1);
    public static final Field<AtomicExtension> CACHEABLE = Field.flag(2, 0);
    public static final Field<AtomicExtension> CPU_COHERENT = Field.flag(2, 1);
    public static final Field<AtomicExtension> COMPARE_HIGH = Field.whole(4, 8);
    public static final Field<AtomicExtension> COMPARE_LOW = Field.whole(12, 8);
    public static final Field<AtomicExtension> SWAP_HIGH = Field.whole(20, 8);
    public static final Field<AtomicExtension> SWAP_LOW = Field.whole(28, 8);

    public AtomicExtension() {
        super(LENGTH);
    }

    public AtomicExtension begin(MutableDirectBuffer buffer, int offset, AtomicOp op, AtomicType type) {
        return blank(buffer, offset, LENGTH).set(ATOMIC_OPCODE, op.code()).set(ATOMIC_DATATYPE, type.code());
    }
}
