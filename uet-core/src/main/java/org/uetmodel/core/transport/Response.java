package org.uetmodel.core.transport;

import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.steering.Packet;
import org.uetmodel.wire.NextHeader;
import org.uetmodel.wire.ReturnCode;
import org.uetmodel.wire.StandardRequest;

/** An SES response that is being built, or is stored until the source clears it. */
final class Response {
    private static final byte[] NO_DATA = {};

    ReturnCode code = ReturnCode.OK;
    int messageId;
    int jobId;
    int generation;
    long modifiedLength;
    /** Whether it answers a read or a fetching atomic with data, even if with none. */
    boolean withData;
    /** The request had a small or medium header, so its data is known by the request's PSN. */
    boolean small;

    int requestPsn;
    long messageOffset;
    int dataLength;
    final UnsafeBuffer data = new UnsafeBuffer(NO_DATA);
    /** Who is charged while it is stored. */
    @Nullable
    Tenant tenant;

    /** Becomes the default response of a request. */
    Response reset(Packet request, int psn) {
        reset(
                request.nextHeader() == NextHeader.REQUEST_STD ? request.get(StandardRequest.MESSAGE_ID) : 0,
                request.jobId(),
                request.requestLength());
        small = request.nextHeader() != NextHeader.REQUEST_STD;
        requestPsn = psn;
        messageOffset = request.messageOffset();
        return this;
    }

    Response reset(int messageId, int jobId, long modifiedLength) {
        code = ReturnCode.OK;
        this.messageId = messageId;
        this.jobId = jobId;
        this.modifiedLength = modifiedLength;
        generation = 0;
        withData = false;
        dataLength = 0;
        return this;
    }

    /** Returns the buffer in which to put this much data. */
    MutableDirectBuffer carry(int length) {
        if (data.capacity() < length) {
            data.wrap(new byte[length]);
        }
        withData = true;
        dataLength = length;
        return data;
    }

    /** Any other can be rebuilt, and so need not be stored. */
    boolean isGuaranteed() {
        return code != ReturnCode.OK || withData;
    }

    NextHeader header() {
        return !withData ? NextHeader.RESPONSE : small ? NextHeader.RESPONSE_DATA_SMALL : NextHeader.RESPONSE_DATA;
    }

    Response copy() {
        Response copy = new Response().reset(messageId, jobId, modifiedLength);
        copy.code = code;
        copy.generation = generation;
        copy.small = small;
        copy.requestPsn = requestPsn;
        copy.messageOffset = messageOffset;
        if (withData) {
            copy.carry(dataLength).putBytes(0, data, 0, dataLength);
        }
        return copy;
    }
}
