package org.uetmodel.wire;

/**
 * A response without data: 12 bytes.
 *
 * <pre>
 * | as every response:16 | message_id:16 | ri_generation:8 | JobID:24 | modified_length:32 |
 * </pre>
 */
public final class PlainResponse extends SesResponse<PlainResponse> {
    public static final Field<PlainResponse> MESSAGE_ID = Field.whole(2, 2);
    public static final Field<PlainResponse> RI_GENERATION = Field.whole(4, 1);
    public static final Field<PlainResponse> MODIFIED_LENGTH = Field.whole(8, 4);

    public PlainResponse() {
        super(NextHeader.RESPONSE);
    }
}
