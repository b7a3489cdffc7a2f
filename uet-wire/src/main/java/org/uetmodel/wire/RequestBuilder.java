package org.uetmodel.wire;

import static java.nio.ByteOrder.BIG_ENDIAN;

import java.util.Arrays;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.MutableDirectBuffer;

/**
 * Builds the PDS and SES headers and the payload of one request, for tests and generated traffic. It starts as an empty
 * relative RUD send with the standard header, and allows combinations that a NIC must refuse.
 */
public final class RequestBuilder {
    private PdsType pdsType = PdsType.RUD_REQ;
    private NextHeader size = NextHeader.REQUEST_STD;
    private Opcode opcode = Opcode.SEND;
    private boolean relative = true;
    private boolean initiatorError;
    private int psn;
    private int jobId;
    private int pidOnFep;
    private int resourceIndex;
    private int generation;
    private long matchBits;
    private long bufferOffset;
    private long requestLength = -1;
    private AtomicOp atomicOp = AtomicOp.SUM;
    private AtomicType atomicType = AtomicType.UINT64;
    private byte[] payload = {};

    public RequestBuilder pds(PdsType type) {
        pdsType = type;
        return this;
    }

    public RequestBuilder size(NextHeader size) {
        this.size = size;
        return this;
    }

    /** Also the message ID, in its low bits, and the packet ID in RUDI. */
    public RequestBuilder psn(int psn) {
        this.psn = psn;
        return this;
    }

    public RequestBuilder opcode(Opcode opcode) {
        this.opcode = opcode;
        return this;
    }

    public RequestBuilder relative(int jobId, int pidOnFep, int resourceIndex) {
        return address(true, jobId, pidOnFep, resourceIndex);
    }

    public RequestBuilder address(boolean relative, int jobId, int pidOnFep, int resourceIndex) {
        this.relative = relative;
        this.jobId = jobId;
        this.pidOnFep = pidOnFep;
        this.resourceIndex = resourceIndex;
        return this;
    }

    public RequestBuilder absolute(int jobId, int pidOnFep, int resourceIndex) {
        return address(false, jobId, pidOnFep, resourceIndex);
    }

    public RequestBuilder generation(int generation) {
        this.generation = generation;
        return this;
    }

    public RequestBuilder initiatorError(boolean initiatorError) {
        this.initiatorError = initiatorError;
        return this;
    }

    /** For a tagged send, the key is the tag. */
    public RequestBuilder memory(long key, long bufferOffset) {
        matchBits = key;
        this.bufferOffset = bufferOffset;
        return this;
    }

    public RequestBuilder atomic(AtomicOp op, AtomicType type) {
        atomicOp = op;
        atomicType = type;
        return this;
    }

    /** By default, the payload's length. */
    public RequestBuilder requestLength(long requestLength) {
        this.requestLength = requestLength;
        return this;
    }

    public RequestBuilder payload(byte[] payload) {
        this.payload = payload.clone();
        return this;
    }

    /** Returns the offset after the payload. */
    public int write(MutableDirectBuffer buffer, int offset) {
        int at = writeSes(buffer, writePds(buffer, offset));
        if (opcode.isAtomic()) {
            at = new AtomicExtension().begin(buffer, at, atomicOp, atomicType).end();
        } else if (opcode.extensionLength() > 0) {
            at = new RendezvousExtension().begin(buffer, at).end();
        }
        buffer.putBytes(at, payload);
        return at + payload.length;
    }

    /** Returns the request as a clear frame with its CRC. */
    public byte[] toFrame(FrameWriter writer) {
        MutableDirectBuffer buffer = new ExpandableArrayBuffer(256 + payload.length);
        int end = writer.finishWithCrc(buffer, write(buffer, writer.begin(buffer, 0)));
        return Arrays.copyOf(buffer.byteArray(), end);
    }

    private int writePds(MutableDirectBuffer buffer, int offset) {
        if (pdsType.hasPdc()) {
            return new PdsRequest()
                    .begin(buffer, offset, pdsType, size)
                    .set(PdsRequest.AR, true)
                    .set(PdsRequest.CLEAR_PSN_OFFSET, -1)
                    .set(PdsRequest.PSN, psn)
                    .set(PdsRequest.SPDCID, 1)
                    .set(PdsRequest.DPDCID, 1)
                    .end();
        }
        PdsDatagram datagram = new PdsDatagram().begin(buffer, offset, pdsType, size);
        return (pdsType == PdsType.UUD_REQ ? datagram : datagram.set(PdsDatagram.PKT_ID, psn)).end();
    }

    /** A word at a time, since a field at a time would make each write wait for the one before. */
    private int writeSes(MutableDirectBuffer buffer, int offset) {
        long length = requestLength < 0 ? payload.length : requestLength;
        long bySize = switch (size) {
            case REQUEST_SMALL -> SmallRequest.REQUEST_LENGTH.intoChecked(length, 0);
            case REQUEST_MEDIUM -> MediumRequest.REQUEST_LENGTH.intoChecked(length, 0);
            case REQUEST_STD -> StandardRequest.MESSAGE_ID.into(psn, 0);
            default -> throw new IllegalStateException(size + " is no request header");
        };
        long first = SesRequest.OPCODE.into(opcode.code(), 0)
                | SesRequest.IE.into(initiatorError, 0)
                | SesRequest.REL.into(relative, 0)
                | SesRequest.EOM.into(true, 0)
                | SesRequest.SOM.into(true, 0)
                | bySize
                | SesRequest.RI_GENERATION.intoChecked(generation, 0)
                | SesRequest.JOB_ID.intoChecked(jobId, 0);
        long label = SesRequest.PID_ON_FEP.intoChecked(pidOnFep, 4)
                | SesRequest.RESOURCE_INDEX.intoChecked(resourceIndex, 4);
        buffer.putLong(offset, first, BIG_ENDIAN);
        buffer.putInt(offset + SesRequest.PID_ON_FEP.offset(), (int) label, BIG_ENDIAN);
        SesRequest.BUFFER_OFFSET.write(buffer, offset, bufferOffset);
        if (size != NextHeader.REQUEST_SMALL) {
            StandardRequest.INITIATOR.write(buffer, offset, 0);
            StandardRequest.MATCH_BITS.write(buffer, offset, matchBits);
        }
        if (size == NextHeader.REQUEST_STD) {
            StandardRequest.HEADER_DATA.write(buffer, offset, 0);
            StandardRequest.REQUEST_LENGTH.write(buffer, offset, length);
        }
        return offset + size.length();
    }
}
