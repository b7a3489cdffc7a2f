package org.uetmodel.wire;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * An envelope with the PDS and SES headers in it: where each lies and, for an SES request of any size, its values. They
 * are one object so that the packet path keeps one pointer.
 */
public class UetHeaders extends Envelope {
    /** Whether the headers could be parsed. */
    public enum Completeness {
        WHOLE,
        /** The PDS type or the next header is reserved. */
        RESERVED,
        /** The bytes end inside a header. */
        SHORT
    }

    // A shape is what the prologue implies, in one int: following enums instead would cost a chain of loads.
    // | PDS type:8 | unused:1 | request:1 | standard:1 | SES request:1 | next header:4 | both lengths:8 | PDS length:8
    // |
    private static final int SES_REQUEST = 1 << 20;
    private static final int STANDARD = 1 << 21;
    private static final int REQUEST = 1 << 22;
    /** By the type and the next header; 0 where either is reserved. */
    private static final int[] SHAPES = shapes();

    private static final int RMA = 0x40;
    /** By opcode: the length of its extension, and {@link #RMA}. */
    private static final byte[] OPCODES = opcodes();

    private int shape;
    private int pdsOffset;
    private int payloadOffset;
    private int label;
    /** An SES request's first four bytes, and its next four. */
    private int opcodeWord;

    private int jobWord;
    private int messageOffset;
    private int requestLength;

    private long bufferOffset;
    private long matchBits;
    private int atomicWord;

    public UetHeaders(Encapsulation encapsulation) {
        super(encapsulation);
    }

    /** Reads nothing at or after {@code end}. The accessors are valid only after {@link Completeness#WHOLE}. */
    public final Completeness parseHeaders(byte[] bytes, int offset, int end) {
        if (end - offset < Pds.PROLOGUE_LENGTH) {
            return Completeness.SHORT;
        }
        int found = SHAPES[(Bytes.getShort(bytes, offset) >>> Pds.FLAGS.width()) & 0x1FF];
        if (found == 0) {
            return Completeness.RESERVED;
        }
        shape = found;
        pdsOffset = offset;
        int after = offset + ((found >>> 8) & 0xFF);
        if (after <= end && (found & SES_REQUEST) != 0) {
            after = parseRequest(bytes, offset + (found & 0xFF), after, end);
        }
        payloadOffset = after;
        return after <= end ? Completeness.WHOLE : Completeness.SHORT;
    }

    /** Returns the offset after any extension. */
    private int parseRequest(byte[] bytes, int at, int extension, int end) {
        label = Bytes.getInt(bytes, at + SesRequest.PID_ON_FEP.offset());
        opcodeWord = Bytes.getInt(bytes, at);
        jobWord = Bytes.getInt(bytes, at + SesRequest.JOB_ID.offset());
        if ((shape & STANDARD) != 0) {
            requestLength = Bytes.getInt(bytes, at + StandardRequest.REQUEST_LENGTH.offset());
            // With som, header data takes the place of the message offset.
            messageOffset =
                    Bytes.getInt(bytes, at + StandardRequest.MESSAGE_OFFSET.offset()) & (get(SesRequest.SOM) - 1);
        } else {
            requestLength = SmallRequest.REQUEST_LENGTH.inInt(opcodeWord, 0);
            messageOffset = 0;
        }
        int traits = OPCODES[get(SesRequest.OPCODE)];
        if (traits == 0) {
            return extension;
        }
        int after = extension + (traits & (RMA - 1));
        if (traits >= RMA && after <= end) {
            parseRma(bytes, at, after > extension ? Bytes.getInt(bytes, extension) : 0);
        }
        return after;
    }

    private void parseRma(byte[] bytes, int at, int atomicWord) {
        this.atomicWord = atomicWord;
        NextHeader size = (shape & STANDARD) != 0 ? NextHeader.REQUEST_STD : nextHeader();
        boolean displaced = size == NextHeader.REQUEST_MEDIUM && is(SesRequest.HD);
        bufferOffset = displaced ? 0 : Bytes.getLong(bytes, at + SesRequest.BUFFER_OFFSET.offset());
        matchBits = size == NextHeader.REQUEST_SMALL
                ? MemoryKey.OPTIMIZED | resourceIndex()
                : Bytes.getLong(bytes, at + StandardRequest.MATCH_BITS.offset());
    }

    public final int pdsTypeCode() {
        return (shape >>> 24) & 0x1F;
    }

    public final PdsType pdsType() {
        return requireNonNull(PdsType.of(pdsTypeCode()));
    }

    public final NextHeader nextHeader() {
        return requireNonNull(NextHeader.of((shape >>> 16) & 0xF));
    }

    /** Whether the SES header is a request, whatever carries it. */
    public final boolean hasSesRequest() {
        return (shape & SES_REQUEST) != 0;
    }

    /** Whether it is a PDS request that holds an SES request. */
    public final boolean isRequest() {
        return (shape & REQUEST) != 0;
    }

    public final int pdsOffset() {
        return pdsOffset;
    }

    public final int sesOffset() {
        return pdsOffset + (shape & 0xFF);
    }

    /** Where the headers end, extensions included. */
    public final int payloadOffset() {
        return payloadOffset;
    }

    /** Reads a field from the first eight bytes of an SES request. */
    public final int get(Field<? super StandardRequest> field) {
        return field.offset() < 4 ? field.inInt(opcodeWord, 0) : field.inInt(jobWord, 4);
    }

    /** Whether a field of the first eight bytes is not zero. */
    public final boolean is(Field<SesRequest<?>> flag) {
        return flag.offset() < 4 ? !flag.isZeroInInt(opcodeWord, 0) : get(flag) != 0;
    }

    /** Null if it is reserved. */
    public final @Nullable Opcode opcode() {
        return Opcode.of(get(SesRequest.OPCODE));
    }

    public final int jobId() {
        return get(SesRequest.JOB_ID);
    }

    /** Bytes 8-11 of an SES request: the PIDonFEP and the resource index, each after four reserved bits. */
    public final int labelWord() {
        return label;
    }

    public final int pidOnFep() {
        return SesRequest.PID_ON_FEP.in(label, 4);
    }

    public final int resourceIndex() {
        return SesRequest.RESOURCE_INDEX.in(label, 4);
    }

    public final long requestLength() {
        return Integer.toUnsignedLong(requestLength);
    }

    public final long messageOffset() {
        return Integer.toUnsignedLong(messageOffset);
    }

    /** For RMA. */
    public final long bufferOffset() {
        return bufferOffset;
    }

    /** For RMA. The small header implies an optimized key. */
    public final long memoryKey() {
        return matchBits;
    }

    /** For an RMA atomic. Null if it is reserved. */
    public final @Nullable AtomicOp atomicOp() {
        return AtomicOp.of(AtomicExtension.ATOMIC_OPCODE.in(atomicWord, -4));
    }

    /** For an RMA atomic. Null if it is reserved. */
    public final @Nullable AtomicType atomicType() {
        return AtomicType.of(AtomicExtension.ATOMIC_DATATYPE.in(atomicWord, -4));
    }

    /** For RMA: how many bytes of the region the message touches. A compare-and-swap touches one element. */
    public final long extent() {
        AtomicOp op = atomicWord == 0 ? null : atomicOp();
        if (op == null || !op.isSwap()) {
            return requestLength();
        }
        AtomicType type = atomicType();
        return type == null ? AtomicExtension.SWAP_OPERAND_LENGTH : type.length();
    }

    private static int[] shapes() {
        int[] shapes = new int[1 << (Pds.TYPE.width() + Pds.NEXT_HDR.width())];
        for (int prologue = 0; prologue < shapes.length; prologue++) {
            PdsType type = PdsType.of(prologue >>> Pds.NEXT_HDR.width());
            NextHeader next = type == PdsType.CP ? NextHeader.NONE : NextHeader.of(prologue & 0xF);
            if (type != null && next != null) {
                int flags = !next.isRequest()
                        ? 0
                        : SES_REQUEST
                                | (next == NextHeader.REQUEST_STD ? STANDARD : 0)
                                | (type.isRequest() ? REQUEST : 0);
                shapes[prologue] = (type.code() << 24)
                        | flags
                        | (next.code() << 16)
                        | ((type.length() + next.length()) << 8)
                        | type.length();
            }
        }
        return shapes;
    }

    private static byte[] opcodes() {
        byte[] traits = new byte[1 << SesRequest.OPCODE.width()];
        for (Opcode opcode : Opcode.values()) {
            traits[opcode.code()] = (byte) (opcode.extensionLength() | (opcode.isRma() ? RMA : 0));
        }
        return traits;
    }
}
