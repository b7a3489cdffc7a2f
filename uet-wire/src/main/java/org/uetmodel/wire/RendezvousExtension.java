package org.uetmodel.wire;

import org.agrona.MutableDirectBuffer;

/**
 * Names the memory from which the target reads the rest of a rendezvous send: 24 bytes.
 *
 * <pre>
 * | eager_length:32 | ri_generation:8 | PIDonFEP:12 | resource_index:12 | read_offset:64 | read_memory_key:64 |
 * </pre>
 */
public final class RendezvousExtension extends HeaderView<RendezvousExtension> {
    public static final int LENGTH = 24;
    public static final Field<RendezvousExtension> EAGER_LENGTH = Field.whole(0, 4);
    public static final Field<RendezvousExtension> READ_RI_GENERATION = Field.bits(4, 4, 31, 24);
    public static final Field<RendezvousExtension> READ_PID_ON_FEP = Field.bits(4, 4, 23, 12);
    public static final Field<RendezvousExtension> READ_RESOURCE_INDEX = Field.bits(4, 4, 11, 0);
    public static final Field<RendezvousExtension> READ_OFFSET = Field.whole(8, 8);
    public static final Field<RendezvousExtension> READ_MEMORY_KEY = Field.whole(16, 8);

    public RendezvousExtension() {
        super(LENGTH);
    }

    public RendezvousExtension begin(MutableDirectBuffer buffer, int offset) {
        return blank(buffer, offset, LENGTH);
    }
}
