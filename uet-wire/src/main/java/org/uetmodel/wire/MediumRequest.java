package org.uetmodel.wire;

/**
 * A whole message in one packet: 32 bytes. With {@code hd}, header data takes the place of the buffer offset.
 *
 * <pre>
 * | as the small request:160 | initiator:32 | match_bits:64 |
 * </pre>
 */
public final class MediumRequest extends SesRequest<MediumRequest> {
    public static final Field<MediumRequest> REQUEST_LENGTH = Field.bits(2, 2, 13, 0);
    public static final Field<MediumRequest> HEADER_DATA = Field.whole(12, 8);
    public static final Field<MediumRequest> INITIATOR = Field.whole(20, 4);
    public static final Field<MediumRequest> MATCH_BITS = Field.whole(24, 8);

    public MediumRequest() {
        super(NextHeader.REQUEST_MEDIUM);
    }
}
