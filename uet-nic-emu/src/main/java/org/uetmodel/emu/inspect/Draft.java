package org.uetmodel.emu.inspect;

import java.util.function.BiConsumer;
import java.util.function.ObjIntConsumer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.tables.KeyEntry;
import org.uetmodel.core.tables.RegionEntry;
import org.uetmodel.wire.Envelope;
import org.uetmodel.wire.IpAddress;
import org.uetmodel.wire.Opcode;
import org.uetmodel.wire.RequestBuilder;

/** A frame in the making. It starts as a request that its {@link Reach} admits, and can then be spoilt in any way. */
final class Draft {
    static final BiConsumer<byte[], Envelope> NO_DAMAGE = (bytes, envelope) -> {};

    final Aim aim;
    final RequestBuilder request = new RequestBuilder();
    IpAddress source;
    IpAddress destination;

    @Nullable
    KeyEntry key;

    int dscp;
    int jobId;
    int pidOnFep;
    int resourceIndex;

    /** Gets the buffer and the offset of the PDS header, before the CRC or the ICV is made. */
    ObjIntConsumer<MutableDirectBuffer> editBody = (buffer, pds) -> {};
    /** Gets the finished frame. */
    BiConsumer<byte[], Envelope> damage = NO_DAMAGE;
    /** How many bytes the capture holds, counted from the TSS or PDS header; negative for all. */
    int capturedAfterEnvelope = -1;

    Draft(Aim aim) {
        this.aim = aim;
        source = aim.source();
        destination = aim.fep().ip();
        key = aim.key();
        jobId = aim.jobId();
        pidOnFep = aim.firstPid();
        resourceIndex = aim.firstIndex();
        request.generation(aim.generation()).opcode(aim.opcode());
    }

    /** Makes it an access of no bytes that the region allows. */
    Draft to(RegionEntry region) {
        resourceIndex = aim.reach().indexFor(region);
        request.opcode(region.writable() ? Opcode.WRITE : Opcode.READ)
                .memory(region.key(), 0)
                .payload(new byte[0]);
        return this;
    }
}
