package org.uetmodel.wire;

/**
 * One packet of a message of any length: 44 bytes. Bytes 2-3 hold the message ID.
 *
 * <pre>
 * | as every request:160 | initiator:32 | match_bits:64 | by som:64 | request_length:32 |
 *
 * som = 1: | header_data:64 |
 * som = 0: | reserved:18 | payload_length:14 | message_offset:32 |
 * </pre>
 *
 * A deferrable send has restart tokens in the place of the buffer offset, and an RTR in the place of the match bits.
 */
public final class StandardRequest extends SesRequest<StandardRequest> {
    public static final Field<StandardRequest> MESSAGE_ID = Field.whole(2, 2);
    public static final Field<StandardRequest> INITIATOR = Field.whole(20, 4);
    public static final Field<StandardRequest> MATCH_BITS = Field.whole(24, 8);
    public static final Field<StandardRequest> HEADER_DATA = Field.whole(32, 8);
    public static final Field<StandardRequest> PAYLOAD_LENGTH = Field.bits(32, 4, 13, 0);
    public static final Field<StandardRequest> MESSAGE_OFFSET = Field.whole(36, 4);
    public static final Field<StandardRequest> REQUEST_LENGTH = Field.whole(40, 4);
    public static final Field<StandardRequest> INITIATOR_RESTART_TOKEN = Field.whole(12, 4);
    public static final Field<StandardRequest> TARGET_RESTART_TOKEN = Field.whole(16, 4);
    public static final Field<StandardRequest> RTR_INITIATOR_TOKEN = Field.whole(24, 4);
    public static final Field<StandardRequest> RTR_TARGET_TOKEN = Field.whole(28, 4);

    public StandardRequest() {
        super(NextHeader.REQUEST_STD);
    }
}
