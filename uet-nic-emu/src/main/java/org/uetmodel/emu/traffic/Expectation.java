package org.uetmodel.emu.traffic;

import static java.util.Objects.requireNonNull;

import java.util.Set;
import org.uetmodel.core.steering.AddressChecks;
import org.uetmodel.core.steering.Packet;
import org.uetmodel.core.steering.Reason;
import org.uetmodel.core.tables.LabelRow;
import org.uetmodel.wire.Opcode;
import org.uetmodel.wire.ReturnCode;
import org.uetmodel.wire.SesRequest;

/** The return codes that a correct NIC may give a request, as a bit for each. */
final class Expectation {
    /** A lack of resources, or "result to follow": these say nothing about the request itself. */
    static final long NO_JUDGEMENT = bits(
            ReturnCode.NO_MATCH,
            ReturnCode.DISABLED,
            ReturnCode.DISABLED_GEN,
            ReturnCode.UNCOR_TRNSNT,
            ReturnCode.CANCELLED,
            ReturnCode.VENDOR_HELD);

    static final long ACCEPTED = bits(ReturnCode.OK, ReturnCode.NULL);

    private static final long ATOMIC_LIMITS = bits(
            ReturnCode.AMO_UNSUPPORTED_OP,
            ReturnCode.AMO_UNSUPPORTED_DT,
            ReturnCode.AMO_UNSUPPORTED_SIZE,
            ReturnCode.AMO_UNALIGNED,
            ReturnCode.UNSUPPORTED_OP,
            ReturnCode.AMO_FP_NAN,
            ReturnCode.AMO_FP_UNDERFLOW,
            ReturnCode.AMO_FP_OVERFLOW,
            ReturnCode.AMO_FP_INEXACT);
    private static final long BUFFER_TOO_SHORT = bits(ReturnCode.TOO_LONG, ReturnCode.UNSUPPORTED_SIZE);
    private static final long UNSUPPORTED = bits(ReturnCode.UNSUPPORTED_OP);

    private Expectation() {}

    static long of(Packet request, Reason reason, AddressChecks checks, boolean strict) {
        if (reason == Reason.OK) {
            return ACCEPTED | whatTablesCannotShow(request, strict);
        }
        if (reason.returnCode() == null) {
            // It must be dropped, so short of that any refusal will do.
            return strict ? 0 : ~ACCEPTED;
        }
        long codes = bits(reason.returnCode());
        for (Reason failure : strict ? Set.<Reason>of() : checks.allFailures(request, reason)) {
            codes |= bits(requireNonNull(failure.returnCode())) | alternatives(failure);
        }
        return codes;
    }

    /** The posted buffers, and which optional operations a NIC has. */
    private static long whatTablesCannotShow(Packet request, boolean strict) {
        Opcode opcode = requireNonNull(request.opcode());
        // The reference provider checks the generation of RMA too.
        long generation = !strict
                        && opcode.isRma()
                        && request.get(SesRequest.RI_GENERATION) != LabelRow.generation(request.cell())
                ? bits(ReturnCode.BAD_GENERATION)
                : 0;
        return generation
                | (opcode.isAtomic() ? ATOMIC_LIMITS : 0)
                | (opcode.isRma() ? 0 : BUFFER_TOO_SHORT)
                | switch (opcode) {
                    case NO_OP, WRITE, READ, SEND, TAGGED_SEND, MSG_ERROR -> 0;
                    default -> UNSUPPORTED;
                };
    }

    /** What other implementations answer. */
    private static long alternatives(Reason failure) {
        return switch (failure) {
            case JOB_OUT_OF_SCOPE, UNKNOWN_JOB -> bits(ReturnCode.UNDELIVERABLE);
            // A NIC with no table for each job finds another job's endpoint there.
            case UNKNOWN_PID, UNKNOWN_INDEX -> bits(ReturnCode.UNDELIVERABLE, ReturnCode.BAD_JOB_ID);
            case JOB_NOT_ALLOWED -> bits(ReturnCode.PERM_VIOLATION);
            case BAD_MKEY -> bits(ReturnCode.BAD_JOB_ID, ReturnCode.PERM_VIOLATION);
            case NO_ACCESS -> bits(ReturnCode.OP_VIOLATION);
            case OUT_OF_BOUNDS -> BUFFER_TOO_SHORT;
            default -> 0;
        };
    }

    private static long bits(ReturnCode... codes) {
        long bits = 0;
        for (ReturnCode code : codes) {
            bits |= 1L << code.code();
        }
        return bits;
    }
}
