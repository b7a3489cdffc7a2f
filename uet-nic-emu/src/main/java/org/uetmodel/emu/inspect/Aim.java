package org.uetmodel.emu.inspect;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.core.tables.KeyEntry;
import org.uetmodel.core.tables.Labels;
import org.uetmodel.core.tables.Space;
import org.uetmodel.core.verbs.Inventory;
import org.uetmodel.wire.IpAddress;
import org.uetmodel.wire.Opcode;

/**
 * What a {@link Draft} needs of its {@link Reach}, in one object. With thousands of endpoints, following the reach's own
 * references would take longer than making the frame.
 *
 * @param opcode one that the endpoint takes without a region
 */
record Aim(
        Reach reach,
        Fep fep,
        IpAddress source,
        @Nullable KeyEntry key,
        boolean relative,
        int jobId,
        int firstPid,
        int pids,
        int firstIndex,
        int indices,
        int generation,
        Opcode opcode,
        List<Inventory.RegionInfo> regions) {
    static Aim of(Reach reach) {
        Labels labels = reach.endpoint().labels();
        List<Inventory.RegionInfo> regions = reach.regions();
        return new Aim(
                reach,
                reach.fep(),
                reach.source(),
                reach.key(),
                !reach.endpoint().absolute(),
                reach.jobId(),
                labels.pids().first(),
                labels.pids().size(),
                labels.indices().first(),
                labels.indices().size(),
                reach.endpoint().generation(),
                labels.spaces().contains(Space.SEND)
                        ? Opcode.SEND
                        : labels.spaces().contains(Space.TAGGED) ? Opcode.TAGGED_SEND : Opcode.NO_OP,
                regions.isEmpty() ? List.of() : regions);
    }
}
