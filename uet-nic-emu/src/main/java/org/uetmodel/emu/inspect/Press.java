package org.uetmodel.emu.inspect;

import java.util.HashMap;
import java.util.Map;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.steering.AddressChecks;
import org.uetmodel.core.steering.Arrival;
import org.uetmodel.core.steering.Decisions;
import org.uetmodel.core.steering.FrameBatch;
import org.uetmodel.core.steering.FrameChecks;
import org.uetmodel.core.steering.Packet;
import org.uetmodel.core.steering.Reason;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.core.tables.KeyEntry;
import org.uetmodel.core.tables.Tables;
import org.uetmodel.security.CounterLease;
import org.uetmodel.security.KeySettings;
import org.uetmodel.security.KeyState;
import org.uetmodel.security.Sealer;
import org.uetmodel.wire.FrameWriter;
import org.uetmodel.wire.LinkType;
import org.uetmodel.wire.MacAddress;
import org.uetmodel.wire.TssHeader;

/** Turns drafts into frames as a peer would send them, and lets the NIC's own checks say what becomes of each. */
final class Press {
    /** Direct mode over IPv6 cannot seal without one. */
    private static final long TEST_SSI = 0xFFFF_FFFEL;

    private final Tables tables;
    private final UnsafeBuffer buffer = new UnsafeBuffer(new byte[1 << 14]);
    private final FrameWriter writer;
    private final Packet packet;
    private final FrameChecks frameChecks;
    private final AddressChecks addressChecks;
    private final Decisions decisions = new Decisions(new FrameBatch(1));
    private final Map<KeySettings, KeyState> peerKeys = new HashMap<>();
    private @Nullable Sealer sealer;

    Press(Tables tables) {
        this.tables = tables;
        writer = new FrameWriter(tables.settings().encapsulation());
        packet = new Packet(tables.settings().encapsulation());
        frameChecks = new FrameChecks(tables);
        addressChecks = new AddressChecks(tables);
    }

    /** An offline tool would repeat a real NIC's IVs, so it seals only under a key that is marked as no secret. */
    static boolean canSealUnder(@Nullable KeyEntry key) {
        return key == null
                || (key.domain().state().settings().test()
                        && !key.domain().state().materialIds().isEmpty());
    }

    /** Returns a batch of the one frame, with its decision. Both are reused. */
    Decisions print(Draft draft, long number, long nanos) {
        Reason reason = frameChecks.check(frame(draft, number, nanos), 0, packet);
        decisions.set(reason == Reason.OK ? addressChecks.check(packet) : reason, packet);
        return decisions;
    }

    /** As {@link #print}, without the checks. */
    FrameBatch frame(Draft draft, long number, long nanos) {
        Fep fep = draft.aim.fep();
        writer.macs(MacAddress.derivedFrom(draft.source).bits(), fep.mac().bits())
                .vlans(fep.vlans())
                .addresses(draft.source, draft.destination)
                .trafficClass(draft.dscp, 0)
                .entropy(0xC000 | (int) (number & 0x3FFF));
        // A key that cannot be used is left off, which is no harm to the checks that come before it.
        KeyState key = draft.key == null || !canSealUnder(draft.key)
                ? null
                : peerKey(draft, draft.key.domain().state());
        int pds = writer.begin(buffer, 0) + (key == null ? 0 : Sealer.headerLength(key, Sealer.OWN_SSI));
        int end = draft.request
                .psn((int) number)
                .address(draft.aim.relative(), draft.jobId, draft.pidOnFep, draft.resourceIndex)
                .write(buffer, pds);
        draft.editBody.accept(buffer, pds);
        end = key != null
                ? writer.finish(buffer, end + TssHeader.ICV_LENGTH)
                : tables.settings().crc() ? writer.finishWithCrc(buffer, end) : writer.finish(buffer, end);
        if (key != null || draft.damage != Draft.NO_DAMAGE || draft.capturedAfterEnvelope >= 0) {
            packet.parse(buffer.byteArray(), 0, end, LinkType.ETHERNET, 0);
        }
        if (key != null) {
            sealer = sealer != null ? sealer : new Sealer(CounterLease.forTestKeys());
            sealer.seal(key, buffer, packet, Sealer.OWN_SSI);
        }
        draft.damage.accept(buffer.byteArray(), packet);
        int captured = draft.capturedAfterEnvelope < 0 ? end : packet.uetOffset() + draft.capturedAfterEnvelope;
        decisions
                .batch()
                .reset(buffer.byteArray(), number)
                .add(0, captured, end, Arrival.of(fep.port(), LinkType.ETHERNET, 0), nanos);
        return decisions.batch();
    }

    private KeyState peerKey(Draft draft, KeyState ours) {
        KeySettings settings = ours.settings();
        KeySettings theirs = settings.withRole(
                settings.role() == KeySettings.Role.SERVER ? KeySettings.Role.CLIENT : KeySettings.Role.SERVER);
        theirs = draft.source.v6() && settings.ssi().isEmpty() ? theirs.withSsi(TEST_SSI) : theirs;
        return peerKeys.computeIfAbsent(theirs, wanted -> ours.with(wanted, Map.of()));
    }
}
