package org.uetmodel.wire;

/**
 * Data for a small or medium request, which has no message ID: 12 bytes, then payload.
 *
 * <pre>
 * | as every response:16 | reserved:2 | payload_length:14 | reserved:8 | JobID:24 | original_request_psn:32 |
 * </pre>
 */
public final class SmallDataResponse extends SesResponse<SmallDataResponse> {
    public static final Field<SmallDataResponse> PAYLOAD_LENGTH = Field.bits(2, 2, 13, 0);
    public static final Field<SmallDataResponse> ORIGINAL_REQUEST_PSN = Field.whole(8, 4);

    public SmallDataResponse() {
        super(NextHeader.RESPONSE_DATA_SMALL);
    }
}
