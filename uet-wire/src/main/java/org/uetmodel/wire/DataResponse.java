package org.uetmodel.wire;

/**
 * The data of a read or a fetching atomic: 20 bytes, then payload.
 *
 * <pre>
 * | as every response:16 | response_message_id:16 | reserved:8 | JobID:24 |
 * | read_request_message_id:16 | reserved:2 | payload_length:14 | modified_length:32 | message_offset:32 |
 * </pre>
 */
public final class DataResponse extends SesResponse<DataResponse> {
    public static final Field<DataResponse> RESPONSE_MESSAGE_ID = Field.whole(2, 2);
    public static final Field<DataResponse> READ_REQUEST_MESSAGE_ID = Field.whole(8, 2);
    public static final Field<DataResponse> PAYLOAD_LENGTH = Field.bits(10, 2, 13, 0);
    public static final Field<DataResponse> MODIFIED_LENGTH = Field.whole(12, 4);
    public static final Field<DataResponse> MESSAGE_OFFSET = Field.whole(16, 4);

    public DataResponse() {
        super(NextHeader.RESPONSE_DATA);
    }
}
