package org.uetmodel.core.transport;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.steering.Reason;
import org.uetmodel.core.tables.KeyEntry;
import org.uetmodel.wire.NackCode;
import org.uetmodel.wire.PdsControl;
import org.uetmodel.wire.PdsRequest;
import org.uetmodel.wire.PdsType;

/** Finds the PDC of a request or control packet, opens one for a SYN, and sends the NACK when there is none to have. */
final class PdcOpener {
    /** Why the last call returned null. */
    Reason failure = Reason.BAD_PDC;

    private final Engine engine;
    private final Trigger trigger;
    private final TransportSettings settings;
    private final Consumer<Pdc> forget;
    /** For a start with no round trip: by SDI, the lowest Start_PSN that is no replay. */
    private final Map<Integer, Integer> expectedStarts = new HashMap<>();

    PdcOpener(Engine engine, Consumer<Pdc> forget) {
        this.engine = engine;
        this.forget = forget;
        trigger = engine.trigger;
        settings = engine.settings;
    }

    /** For a packet of the forward direction. */
    @Nullable
    Pdc findOrOpen() {
        Pdc pdc = trigger.header().is(PdsRequest.SYN) ? forSyn() : settings.following ? follow() : findExisting(true);
        if (pdc == null) {
            return null;
        }
        if (pdc.isInitiator() || pdc.mode != mode()) {
            return refuse(
                    pdc.isInitiator() ? null : pdc,
                    pdc.isInitiator() ? NackCode.PDC_HDR_MISMATCH : NackCode.PDC_MODE_MISMATCH,
                    0,
                    Reason.BAD_PDC);
        }
        pdc.lastActive = engine.now;
        return pdc;
    }

    /** For a packet that names its PDC. A stranger learns nothing about it, and cannot keep it alive. */
    @Nullable
    Pdc findExisting(boolean nackIfNone) {
        Pdc pdc = trigger.header().is(PdsRequest.SYN) ? null : engine.pdcs.byId(trigger.dpdcid());
        boolean fits = pdc != null
                && pdc.mode.isConnected()
                && trigger.isFrom(pdc)
                && trigger.spdcid != 0
                && (pdc.isSyn() || (trigger.spdcid == pdc.peerId && pdc.state != Pdc.State.OPENING));
        if (pdc != null && fits) {
            pdc.lastActive = engine.now;
            return pdc;
        }
        failure = Reason.BAD_PDC;
        // Following a capture, it is a PDC that the real NIC opened.
        return nackIfNone && !settings.following
                ? refuse(null, pdc == null ? NackCode.INV_DPDCID : NackCode.PDC_HDR_MISMATCH, 0, failure)
                : null;
    }

    private @Nullable Pdc forSyn() {
        int start = trigger.header().startPsn();
        Pdc pdc = byOrigin();
        if (pdc != null && pdc.startPsn != start) {
            if (pdc.state == Pdc.State.OPENING && settings.following) {
                // The capture shows which Start_PSN the real NIC asked for.
                pdc.startPsn = start == pdc.refusedStartPsn ? pdc.startPsn : start;
            } else if (pdc.state == Pdc.State.OPEN && !settings.following) {
                return refuse(pdc, NackCode.INVALID_SYN, 0, Reason.BAD_PDC);
            } else if (pdc.state != Pdc.State.OPENING) {
                forget.accept(pdc);
                pdc = null;
            }
        }
        pdc = pdc != null ? pdc : open(requiredStart(start));
        if (pdc != null && pdc.state == Pdc.State.OPENING) {
            if (pdc.startPsn != start) {
                pdc.refusedStartPsn = start;
                return refuse(pdc, NackCode.NEW_START_PSN, pdc.startPsn, Reason.NEW_START_PSN);
            }
            pdc.state = Pdc.State.OPEN;
        }
        return pdc;
    }

    /** A recorded SYN is as authentic as a fresh one, so a secured PDC must start where no earlier one did. */
    private int requiredStart(int proposed) {
        int sdi = trigger.packet.sdi();
        if (sdi == KeyEntry.CLEAR || (settings.zeroRttStart && settings.following)) {
            return proposed;
        }
        if (!settings.zeroRttStart) {
            return engine.random.nextInt();
        }
        int expected = expectedStarts.getOrDefault(sdi, 0);
        int start = proposed - expected >= 0 ? proposed : expected;
        expectedStarts.put(sdi, start + 1);
        return start;
    }

    /** Joins a PDC whose start the capture may lack, under the ID that its packets carry. */
    private @Nullable Pdc follow() {
        Pdc known = findExisting(false);
        Pdc pdc = known != null ? known : byOrigin();
        if (pdc != null
                && (pdc.state == Pdc.State.OPENING
                        || pdc.receiving().isTooNew(trigger.header().clearPsn()))) {
            forget.accept(pdc);
            pdc = null;
        }
        if (pdc == null) {
            pdc = open(
                    mode() == DeliveryMode.ROD
                            ? trigger.psn
                            : trigger.psn
                                    - Math.max(
                                            0,
                                            Math.min(
                                                    trigger.psn
                                                            - trigger.header().clearPsn()
                                                            - 1,
                                                    ReceiveWindow.RANGE - 1)));
            if (pdc != null) {
                pdc.state = Pdc.State.OPEN;
            }
        }
        if (pdc != null) {
            engine.pdcs.adopt(pdc, trigger.dpdcid());
        }
        return pdc;
    }

    private @Nullable Pdc open(int startPsn) {
        if (trigger.spdcid == 0) {
            return refuse(null, NackCode.PDC_HDR_MISMATCH, 0, Reason.BAD_PDC);
        }
        Tenant tenant = engine.pdcs.tenant(trigger.job());
        if (!engine.pdcs.hasRoom(tenant, true)) {
            return refuse(null, NackCode.NO_PDC_AVAIL, 0, Reason.NO_RESOURCE);
        }
        Pdc pdc = new Pdc(trigger.route(), mode(), tenant, null);
        pdc.peerId = trigger.spdcid;
        pdc.startPsn = startPsn;
        pdc.lastActive = engine.now;
        engine.pdcs.add(pdc);
        engine.pdcs.timers.wakeBy(pdc, engine.now + settings.targetIdleNanos());
        return pdc;
    }

    private @Nullable Pdc byOrigin() {
        return engine.pdcs.byOrigin(trigger.route().peer, trigger.spdcid, trigger.packet.sdi());
    }

    private DeliveryMode mode() {
        boolean ordered = trigger.type == PdsType.CP
                ? PdsControl.IS_ROD.read(trigger.body, trigger.pdsOffset) != 0
                : trigger.type.isOrdered();
        return ordered ? DeliveryMode.ROD : DeliveryMode.RUD;
    }

    private @Nullable Pdc refuse(@Nullable Pdc pdc, NackCode code, int payload, Reason reason) {
        engine.emitter.nack(pdc, trigger, code, payload);
        failure = reason;
        return null;
    }
}
