package org.uetmodel.wire;

/** A whole message in one packet, with no key: 20 bytes. Bytes 2-3 hold {@code | reserved:2 | request_length:14 |}. */
public final class SmallRequest extends SesRequest<SmallRequest> {
    public static final Field<SmallRequest> REQUEST_LENGTH = Field.bits(2, 2, 13, 0);

    public SmallRequest() {
        super(NextHeader.REQUEST_SMALL);
    }
}
