package org.uetmodel.emu.decode;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.steering.FrameBatch;
import org.uetmodel.wire.AtomicExtension;
import org.uetmodel.wire.AtomicOp;
import org.uetmodel.wire.Encapsulation;
import org.uetmodel.wire.Envelope;
import org.uetmodel.wire.Field;
import org.uetmodel.wire.NextHeader;
import org.uetmodel.wire.Opcode;
import org.uetmodel.wire.Pds;
import org.uetmodel.wire.PdsType;
import org.uetmodel.wire.SesRequest;
import org.uetmodel.wire.TssHeader;
import org.uetmodel.wire.UetCrc;

/** Finds the layers of a frame. Unlike the NIC it checks nothing, and shows every header that is whole. Reusable. */
public final class Dissection {
    private static final int ABSENT = -1;

    final Envelope envelope;
    final TssHeader tss = new TssHeader();
    FrameBatch batch = new FrameBatch(0);
    int frame;
    /** The end of the IP packet, or of what was captured of it. */
    int end;

    @Nullable
    PdsType pdsType;

    NextHeader next = NextHeader.NONE;

    @Nullable
    Opcode opcode;
    /** The layer that the packet ends in, or that has a reserved type. */
    @Nullable
    Layer malformed;

    private final int[] offsets = new int[Layer.values().length];
    private final UetCrc crc = new UetCrc();

    public Dissection(Encapsulation encapsulation) {
        envelope = new Envelope(encapsulation);
    }

    public Dissection of(FrameBatch batch, int frame) {
        this.batch = batch;
        this.frame = frame;
        Arrays.fill(offsets, ABSENT);
        malformed = null;
        offsets[Layer.FRAME.ordinal()] = batch.offset(frame);
        Envelope.Outcome outcome = batch.parse(frame, envelope);
        if (outcome != Envelope.Outcome.UET && outcome != Envelope.Outcome.OTHER_IP) {
            return this;
        }
        end = Math.min(envelope.ipEnd(), batch.capturedEnd(frame));
        offsets[Layer.IP.ordinal()] = envelope.ipOffset();
        boolean uet = outcome == Envelope.Outcome.UET;
        if ((uet || envelope.overUdp())
                && enter(
                        envelope.overUdp() ? Layer.UDP : Layer.ENTROPY,
                        envelope.transportOffset(),
                        envelope.uetOffset() - envelope.transportOffset())
                && uet) {
            int after = dissectUet(envelope.uetOffset());
            offsets[Layer.DATA.ordinal()] = malformed == null ? after : ABSENT;
        }
        return this;
    }

    boolean has(Layer layer) {
        return offsets[layer.ordinal()] != ABSENT;
    }

    int offset(Layer layer) {
        return offsets[layer.ordinal()];
    }

    long read(Layer layer, Field<?> field) {
        return field.read(batch.buffer(), offset(layer));
    }

    boolean crcIsCheckable() {
        return !has(Layer.TSS) && envelope.ipEnd() == end;
    }

    boolean crcMatches() {
        return crc.matches(batch.bytes(), envelope);
    }

    /** Returns the offset after the last header. */
    private int dissectUet(int at) {
        if (!enter(Layer.PDS, at, Pds.PROLOGUE_LENGTH)) {
            return at;
        }
        int type = (int) read(Layer.PDS, Pds.TYPE);
        if (type == TssHeader.TYPE_CODE) {
            offsets[Layer.PDS.ordinal()] = ABSENT;
            enter(Layer.TSS, at, tss.wrap(batch.buffer(), at).length());
            return tss.end();
        }
        PdsType known = PdsType.of(type);
        NextHeader following =
                known == PdsType.CP ? NextHeader.NONE : NextHeader.of((int) read(Layer.PDS, Pds.NEXT_HDR));
        // Of a header that is cut or of a reserved type, the prologue is still shown.
        pdsType = known != null && end - at >= known.length() ? known : null;
        if (pdsType == null || following == null) {
            malformed = Layer.PDS;
            return at;
        }
        next = following;
        return next == NextHeader.NONE ? at + pdsType.length() : dissectSes(at + pdsType.length());
    }

    private int dissectSes(int at) {
        Layer layer = switch (next) {
            case REQUEST_SMALL -> Layer.SMALL_REQUEST;
            case REQUEST_MEDIUM -> Layer.MEDIUM_REQUEST;
            case REQUEST_STD -> Layer.STANDARD_REQUEST;
            default -> Layer.RESPONSE;
        };
        int after = at + next.length();
        if (!enter(layer, at, next.length()) || layer == Layer.RESPONSE) {
            return after;
        }
        opcode = Opcode.of((int) read(layer, SesRequest.OPCODE));
        if (opcode == null
                || opcode.extensionLength() == 0
                || !enter(opcode.isAtomic() ? Layer.ATOMIC : Layer.RENDEZVOUS, after, opcode.extensionLength())) {
            return after;
        }
        AtomicOp op = opcode.isAtomic() ? AtomicOp.of((int) read(Layer.ATOMIC, AtomicExtension.ATOMIC_OPCODE)) : null;
        if (op != null
                && op.isSwap()
                && end - after >= AtomicExtension.LENGTH + 2 * AtomicExtension.SWAP_OPERAND_LENGTH) {
            offsets[Layer.ATOMIC.ordinal()] = ABSENT;
            offsets[Layer.SWAP.ordinal()] = after;
        }
        return after + opcode.extensionLength();
    }

    private boolean enter(Layer layer, int at, int length) {
        boolean whole = end - at >= length;
        offsets[layer.ordinal()] = whole ? at : ABSENT;
        malformed = whole ? malformed : layer;
        return whole;
    }
}
