package org.uetmodel.emu.replay;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.agrona.collections.LongHashSet;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.steering.Arrival;
import org.uetmodel.core.steering.FrameBatch;
import org.uetmodel.core.steering.Reason;
import org.uetmodel.core.tables.DeviceSettings;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.emu.config.Host;
import org.uetmodel.wire.Envelope;
import org.uetmodel.wire.IpAddress;
import org.uetmodel.wire.UetCrc;
import org.uetmodel.wire.UetHeaders;

/** Looks into frames that failed for signs that a setting, and not the traffic, is wrong. */
final class Hints {
    private static final int MAX_HINTS = 6;

    private final Map<Host, UetHeaders> envelopes = new HashMap<>();

    private final UetCrc crc = new UetCrc();
    private final LongHashSet given = new LongHashSet();
    private final List<String> texts = new ArrayList<>();

    /** Returns the frame's envelope if it is IP. Valid until the next call. */
    @Nullable
    Envelope examine(Host host, Reason reason, FrameBatch batch, int frame) {
        if (reason.compareTo(Reason.PDS) >= 0 && reason != Reason.BAD_REQUEST_LENGTH) {
            return null;
        }
        DeviceSettings settings = host.device().settings();
        UetHeaders envelope = envelopes.computeIfAbsent(
                host, key -> new UetHeaders(key.device().settings().encapsulation()));
        Envelope.Outcome outcome = batch.parse(frame, envelope);
        if (outcome != Envelope.Outcome.UET && outcome != Envelope.Outcome.OTHER_IP) {
            return null;
        }
        int end = batch.capturedEnd(frame);
        Fep fep = texts.size() < MAX_HINTS ? fepWithDestination(settings, envelope) : null;
        if (fep == null) {
            return envelope;
        }
        int port = Arrival.port(batch.arrival(frame));
        if (reason == Reason.NO_FEP && given.add(((long) port << 32) | envelope.vlans())) {
            texts.add("Frame " + batch.frameNumber(frame) + " is for " + fep.ip() + ", but came on "
                    + (port == 0 ? "an unmapped interface" : Fep.describeLink(port, envelope.vlans())) + ", and FEP "
                    + fep.name()
                    + " is on " + fep.describeLink() + ". If the capture lost that, use --port or --vlan.");
        } else if (reason == Reason.NOT_UET
                && Resemblance.isLikeUet(batch.bytes(), envelope, end, crc)
                && given.add(-2 - (envelope.overUdp() ? 256 + envelope.destinationPort() : envelope.protocol()))) {
            texts.add("Frame " + batch.frameNumber(frame) + " looks like UET. If it is, set device."
                    + (envelope.overUdp()
                            ? "udp-port: " + envelope.destinationPort()
                            : "ip-protocol: " + envelope.protocol())
                    + ".");
        } else if (!settings.crc()
                && reason == Reason.BAD_REQUEST_LENGTH
                && envelope.ipEnd() <= end
                && crc.matches(batch.bytes(), envelope)
                && given.add(Long.MIN_VALUE)) {
            texts.add("Frame " + batch.frameNumber(frame)
                    + " ends in a valid CRC, which was taken as payload. Set device.crc: true.");
        }
        return envelope;
    }

    List<String> texts(ToLongFunction<Reason> counts) {
        List<String> all = new ArrayList<>(texts);
        long passed = 0;
        for (Reason reason : Reason.values()) {
            passed += reason.compareTo(Reason.BAD_CRC) > 0 ? counts.applyAsLong(reason) : 0;
        }
        if (counts.applyAsLong(Reason.BAD_CRC) > passed) {
            all.add("Most packets fail the CRC. If the senders add none, set device.crc: false.");
        }
        return all;
    }

    private static @Nullable Fep fepWithDestination(DeviceSettings settings, Envelope envelope) {
        for (int i = 0; i < settings.feps().size(); i++) {
            IpAddress ip = settings.feps().get(i).ip();
            if (ip.v6() == envelope.v6()
                    && ip.high() == envelope.destinationHigh()
                    && ip.low() == envelope.destinationLow()) {
                return settings.feps().get(i);
            }
        }
        return null;
    }
}
