package org.uetmodel.core.steering;

import static org.uetmodel.core.steering.Verdict.CONTROL;
import static org.uetmodel.core.steering.Verdict.DELIVER;
import static org.uetmodel.core.steering.Verdict.DROP;
import static org.uetmodel.core.steering.Verdict.IGNORE;
import static org.uetmodel.core.steering.Verdict.REFUSE;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.uetmodel.wire.ReturnCode;

/** Why a frame got its verdict, in the order of the checks: the first that fails decides. Files store the label. */
public enum Reason {
    NOT_UET(IGNORE, "not IP with the UET port or protocol"),
    OUTBOUND(IGNORE, "sent by this NIC"),
    NO_FEP(IGNORE, "no FEP has this port, these tags and this destination"),
    BAD_IP(DROP, "wrong IPv4 checksum, options or a fragment"),
    TRIMMED(DROP, "a switch trimmed it"),
    BAD_FRAME_LENGTH(DROP, "the IP or UDP length disagrees with the frame"),
    UNKNOWN_SDI(DROP, "no key for this SDI and AN"),
    STALE_EPOCH(DROP, "more than 16 epochs behind the key"),
    CAPTURE_CUT(IGNORE, "the capture lacks bytes that the checks need"),
    AUTH_FAILED(DROP, "wrong ICV"),
    BAD_CRC(DROP, "wrong CRC"),
    BAD_HEADER(DROP, "a reserved type or version, or the packet ends inside a header"),
    PDS(CONTROL, "for PDS, not for an endpoint"),
    JOB_OUT_OF_SCOPE(ReturnCode.BAD_JOB_ID, "the JobID exists, but not for this FEP and source"),
    UNKNOWN_JOB(ReturnCode.BAD_JOB_ID, "no job has this JobID"),
    KEY_REQUIRED(DROP, "the job has a key and the packet is clear"),
    KEY_MISMATCH(DROP, "sealed under a key that is not the job's"),
    BAD_OPCODE(ReturnCode.UNSUPPORTED_OP, "the opcode is reserved, or not for this delivery mode"),
    UNKNOWN_PID(ReturnCode.BAD_PID, "no endpoint at this PIDonFEP"),
    UNKNOWN_INDEX(ReturnCode.BAD_INDEX, "no endpoint at this index for this kind of operation"),
    JOB_NOT_ALLOWED(ReturnCode.BAD_JOB_ID, "the absolute endpoint does not admit this job"),
    HANDLE_MISMATCH(DROP, "the handle key is for another process or peer"),
    HANDLE_KEY_REQUIRED(DROP, "the process has a key for this peer and the packet is clear"),
    INITIATOR_ERROR(ReturnCode.INITIATOR_ERROR, "the sender marked it as in error"),
    BAD_REQUEST_LENGTH(ReturnCode.OP_VIOLATION, "the payload passes the end of the message"),
    BAD_GENERATION(ReturnCode.BAD_GENERATION, "not the endpoint's generation"),
    BAD_MKEY(ReturnCode.BAD_MKEY, "no region with this key for this job and index"),
    NO_ACCESS(ReturnCode.PERM_VIOLATION, "the region lacks the right"),
    NOT_IDEMPOTENT(ReturnCode.OP_VIOLATION, "RUDI to a region that is not idempotent-safe"),
    OUT_OF_BOUNDS(ReturnCode.BAD_ADDR, "the access passes the end of the region"),
    OK(DELIVER, ReturnCode.OK, "delivered"),

    // Only the transport gives these.
    DUPLICATE(DROP, "its PSN has been received before"),
    BAD_PDC(DROP, "its PDC is unknown, closed, or does not fit the packet"),
    NEW_START_PSN(DROP, "a secured PDC must start at a PSN that this NIC picks"),
    OUT_OF_WINDOW(DROP, "its PSN is outside the PDC's window"),
    OUT_OF_ORDER(DROP, "ROD, and not the next PSN"),
    NO_RESOURCE(DROP, "the job has its share of PDCs or of messages in progress"),
    NO_ROOM(DROP, "ROD or UUD, and the queue has no buffer or slot for it"),
    DISCONNECTED(DROP, "the queue has no room, and its policy is to disconnect"),
    NO_BUFFER(ReturnCode.NO_MATCH, "no posted buffer matches"),
    QUEUE_FULL(ReturnCode.NO_MATCH, "the queue, or the job's share of it, is full"),
    HELD(ReturnCode.VENDOR_HELD, "the queue has no room, and will give credit when it has"),
    TOO_LONG(ReturnCode.TOO_LONG, "longer than the buffer that matches"),
    UNSUPPORTED(ReturnCode.UNSUPPORTED_OP, "this NIC does not implement the operation"),
    BAD_MESSAGE(ReturnCode.OP_VIOLATION, "it disagrees with its message's other packets, or with its own length"),
    BAD_ATOMIC_OP(ReturnCode.AMO_UNSUPPORTED_OP, "the atomic opcode is not supported for this datatype"),
    BAD_ATOMIC_TYPE(ReturnCode.AMO_UNSUPPORTED_DT, "the atomic datatype is not supported"),
    BAD_ATOMIC_SIZE(ReturnCode.AMO_UNSUPPORTED_SIZE, "the length does not fit the atomic's datatype"),
    UNALIGNED_ATOMIC(ReturnCode.AMO_UNALIGNED, "the address is not a multiple of the datatype's size");

    private static final Reason[] IN_ORDER = values();

    private final Verdict verdict;
    private final @Nullable ReturnCode returnCode;
    private final String meaning;
    private final String label = name().toLowerCase(Locale.ROOT);

    Reason(Verdict verdict, String meaning) {
        this(verdict, null, meaning);
    }

    Reason(ReturnCode returnCode, String meaning) {
        this(REFUSE, returnCode, meaning);
    }

    Reason(Verdict verdict, @Nullable ReturnCode returnCode, String meaning) {
        this.verdict = verdict;
        this.returnCode = returnCode;
        this.meaning = meaning;
    }

    static Reason at(int ordinal) {
        return IN_ORDER[ordinal];
    }

    public Verdict verdict() {
        return verdict;
    }

    /** Null unless the frame is delivered or refused. */
    public @Nullable ReturnCode returnCode() {
        return returnCode;
    }

    public String meaning() {
        return meaning;
    }

    /** The name in every output. */
    public String label() {
        return label;
    }
}
