package org.uetmodel.emu.traffic;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.agrona.collections.IntHashSet;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.steering.AddressChecks;
import org.uetmodel.core.steering.Arrival;
import org.uetmodel.core.steering.FrameBatch;
import org.uetmodel.core.steering.FrameChecks;
import org.uetmodel.core.steering.Packet;
import org.uetmodel.core.steering.Reason;
import org.uetmodel.core.tables.DeviceSettings;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.core.tables.FepTable;
import org.uetmodel.core.tables.Tables;
import org.uetmodel.emu.io.BadInputException;
import org.uetmodel.emu.replay.Resemblance;
import org.uetmodel.wire.Encapsulation;
import org.uetmodel.wire.Envelope;
import org.uetmodel.wire.Ip;
import org.uetmodel.wire.IpAddress;
import org.uetmodel.wire.MacAddress;
import org.uetmodel.wire.UetCrc;
import org.uetmodel.wire.UetHeaders;

/**
 * Works out a configuration from traffic, in one pass. It cannot know the dialect until the end, so it keeps what it
 * learns apart for each encapsulation, with and without a CRC, and then takes the one that most requests speak.
 */
public final class Inference {
    private static final int MAX_DIALECTS = 16;
    private static final int MAX_SDIS = 64;
    private static final int EXAMPLES = 7;

    /** What a host shows in one encapsulation, with or without a CRC. */
    static final class Reading {
        final Demand demand;
        final Map<String, List<Long>> undeliverable = new TreeMap<>();
        final Map<String, Long> undeliverableCounts = new HashMap<>();
        final Set<Integer> sdis = new TreeSet<>();
        final FrameChecks checks;
        long requests;

        Reading(Fep fep, Encapsulation encapsulation, boolean crc, Demand demand) {
            this.demand = demand;
            DeviceSettings defaults = DeviceSettings.of();
            checks = new FrameChecks(new Tables(new DeviceSettings(
                    defaults.name(),
                    List.of(fep),
                    encapsulation,
                    crc,
                    List.of(),
                    defaults.firstHandleSdi(),
                    defaults.lastHandleSdi())));
        }

        void note(String cause, long frame) {
            if (undeliverableCounts.merge(cause, 1L, Long::sum) <= EXAMPLES) {
                undeliverable
                        .computeIfAbsent(cause, unused -> new ArrayList<>())
                        .add(frame);
            }
        }
    }

    /** @param marker a UDP port, or -1 less an IP protocol */
    record Sighting(Fep fep, int marker, Packet packet, Reading withCrc, Reading withoutCrc) {}

    private final Set<IpAddress> locals;
    private final Long2ObjectHashMap<Sighting> sightings = new Long2ObjectHashMap<>();
    private final List<Sighting> inOrder = new ArrayList<>();
    /** With and without a CRC. A FEP takes UDP and native IP alike, so its encapsulations share them. */
    private final Map<Fep, List<Demand>> demands = new HashMap<>();

    private final IntHashSet markers = new IntHashSet();
    private final UetHeaders probe = new UetHeaders(Encapsulation.DEFAULT);
    private final UetCrc crc = new UetCrc();
    private long beyondLimit;

    /** @param locals the addresses to take as this end; none for all */
    public Inference(Set<IpAddress> locals) {
        this.locals = locals;
    }

    public void add(FrameBatch batch) {
        for (int frame = 0; frame < batch.size(); frame++) {
            Envelope.Outcome outcome = batch.parse(frame, probe);
            Sighting sighting = outcome == Envelope.Outcome.UET || outcome == Envelope.Outcome.OTHER_IP
                    ? sighting(batch, frame, outcome)
                    : null;
            if (sighting == null) {
                continue;
            }
            Reason reason = read(sighting.withCrc, sighting.packet, batch, frame);
            if (reason == Reason.BAD_CRC
                    || reason.compareTo(Reason.AUTH_FAILED) < 0
                    || sighting.packet.isCrcUnverified()) {
                read(sighting.withoutCrc, sighting.packet, batch, frame);
            } else if (reason == Reason.OK) {
                sighting.withoutCrc.note("has a CRC, unlike most", batch.frameNumber(frame));
            }
        }
    }

    /** One for all the addresses, under the name "", or one for each. */
    public Map<String, InferredConfiguration> configurations(boolean forEachAddress) {
        Map<String, List<Sighting>> groups = new TreeMap<>();
        inOrder.forEach(sighting -> groups.computeIfAbsent(
                        forEachAddress ? sighting.fep.ip().toString() : "", unused -> new ArrayList<>())
                .add(sighting));
        if (groups.isEmpty()) {
            throw new BadInputException("the capture holds no UET packet" + (locals.isEmpty() ? "" : " for " + locals));
        }
        Map<String, InferredConfiguration> configurations = new TreeMap<>();
        groups.forEach((name, group) -> configurations.put(name, new InferredConfiguration(group, beyondLimit)));
        return configurations;
    }

    private static Reason read(Reading reading, Packet packet, FrameBatch batch, int frame) {
        Reason reason = reading.checks.check(batch, frame, packet);
        long number = batch.frameNumber(frame);
        if (reason == Reason.UNKNOWN_SDI) {
            if (reading.sdis.size() < MAX_SDIS) {
                reading.sdis.add(packet.sdi());
            }
        } else if (reason == Reason.OK) {
            reading.requests++;
            Reason inherent = AddressChecks.firstInherentFailure(packet);
            String cause = inherent == Reason.OK ? reading.demand.add(packet, number) : inherent.label();
            if (cause != null) {
                reading.note(cause, number);
            }
        } else if (reason != Reason.PDS) {
            reading.note(reason.label(), number);
        }
        return reason;
    }

    private @Nullable Sighting sighting(FrameBatch batch, int frame, Envelope.Outcome outcome) {
        int port = Arrival.port(batch.arrival(frame));
        int marker = probe.overUdp() ? probe.destinationPort() : -probe.protocol();
        long key = Exchange.mix(
                Exchange.mix(probe.destinationHigh(), probe.destinationLow()),
                ((long) port << 48) + ((long) probe.vlans() << 24) + marker);
        Sighting known = sightings.get(key);
        if (known != null || port == 0 || (!locals.isEmpty() && !locals.contains(probe.destination()))) {
            return known;
        }
        if (outcome != Envelope.Outcome.UET
                && !(Resemblance.isLikeUet(batch.bytes(), probe, batch.capturedEnd(frame), crc)
                        && (markers.contains(marker) || markers.size() < MAX_DIALECTS))) {
            return null;
        }
        if (inOrder.size() == FepTable.MAX_FEPS) {
            beyondLimit++;
            return null;
        }
        markers.add(marker);
        IpAddress ip = probe.destination();
        Fep fep = new Fep(
                "",
                port,
                probe.vlans() >>> Ip.VLAN_ID_BITS,
                probe.vlans() & Ip.VLAN_ID_MASK,
                ip,
                MacAddress.derivedFrom(ip));
        Encapsulation encapsulation = probe.overUdp()
                ? new Encapsulation(marker, Encapsulation.DEFAULT.ipProtocol())
                : new Encapsulation(Encapsulation.DEFAULT.udpPort(), -marker);
        List<Demand> shared = demands.computeIfAbsent(fep, unused -> List.of(new Demand(), new Demand()));
        Sighting sighting = new Sighting(
                fep,
                probe.overUdp() ? marker : marker - 1,
                new Packet(encapsulation),
                new Reading(fep, encapsulation, true, shared.get(0)),
                new Reading(fep, encapsulation, false, shared.get(1)));
        sightings.put(key, sighting);
        inOrder.add(sighting);
        return sighting;
    }
}
