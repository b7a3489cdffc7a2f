package org.uetmodel.emu.inspect;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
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
import org.uetmodel.core.tables.LabelRow;
import org.uetmodel.core.tables.Range;
import org.uetmodel.core.tables.RegionEntry;
import org.uetmodel.core.tables.Tables;
import org.uetmodel.core.verbs.AddressHandle;
import org.uetmodel.core.verbs.Allow;
import org.uetmodel.core.verbs.Endpoint;
import org.uetmodel.core.verbs.Inventory;
import org.uetmodel.core.verbs.Jkey;
import org.uetmodel.core.verbs.Resource;
import org.uetmodel.emu.config.Host;
import org.uetmodel.emu.config.HostProcess;
import org.uetmodel.emu.replay.Outcome;
import org.uetmodel.wire.Envelope;
import org.uetmodel.wire.SesRequest;
import org.uetmodel.wire.TssHeader;

/** Runs the NIC's own checks on one frame again, and puts what they read into words. It decides nothing itself. */
final class Explainer {
    private static final int MAX_MISSES = 4;

    private final Host host;
    private final Tables tables;
    private final FrameBatch batch;
    private final int frame;
    private final Outcome outcome;
    private final Packet packet;
    private final AddressChecks addressChecks;
    private final Reason reason;
    private final List<Explanation.Step> steps = new ArrayList<>();

    Explainer(Host host, Decisions decisions, int frame) {
        this.host = host;
        this.frame = frame;
        tables = host.device().tables();
        batch = decisions.batch();
        outcome = Outcome.of(host, decisions, frame);
        packet = new Packet(tables.settings().encapsulation());
        addressChecks = new AddressChecks(tables);
        Reason framing = new FrameChecks(tables).check(batch, frame, packet);
        reason = framing == Reason.OK ? addressChecks.check(packet) : framing;
    }

    Explanation explain() {
        if (reason == Reason.CAPTURE_CUT) {
            steps.add(new Explanation.Step(
                    "capture",
                    false,
                    batch.capturedLength(frame) + " of " + batch.wireLength(frame) + " bytes were captured",
                    ""));
        } else if (explainFrame() && explainAddress() && outcome.reason() != reason) {
            steps.add(new Explanation.Step("transport", false, outcome.reason().meaning(), ""));
        }
        return new Explanation(
                batch.frameNumber(frame),
                outcome,
                steps,
                nearestMisses().limit(MAX_MISSES).toList());
    }

    private boolean explainFrame() {
        return step("encapsulation", Reason.NOT_UET, this::encapsulation, () -> "")
                && step(
                        "FEP",
                        Reason.NO_FEP,
                        () -> packet.destination() + " on " + link()
                                + (reason.compareTo(Reason.NO_FEP) > 0 ? " is FEP " + fep().name() : ""),
                        () -> host.placeOf(fep()))
                && step(
                        "IP",
                        Reason.BAD_FRAME_LENGTH,
                        () -> "from " + packet.source() + ", DSCP " + packet.dscp() + ", "
                                + (packet.ipEnd() - packet.ipOffset()) + " bytes in a frame of "
                                + batch.wireLength(frame)
                                + (packet.overUdp() ? ", UDP length " + packet.udpLength() : ""),
                        () -> "")
                && step("integrity", Reason.BAD_CRC, this::integrity, this::placeOfKey)
                && step(
                        "headers",
                        Reason.PDS,
                        () -> reason == Reason.BAD_HEADER
                                ? reason.meaning()
                                : packet.pdsType() + " with " + packet.nextHeader() + ", " + packet.payloadLength()
                                        + " bytes of payload",
                        () -> "");
    }

    private boolean explainAddress() {
        boolean relative = packet.is(SesRequest.REL);
        return step(
                        "job",
                        Reason.UNKNOWN_JOB,
                        () -> (relative ? "relative" : "absolute") + ", JobID " + packet.jobId()
                                + (job().isEmpty() ? " matches no job" : " is job " + job()),
                        () -> placeOf(host.jobs().get(job())))
                && step(
                        "job key",
                        Reason.KEY_MISMATCH,
                        () -> "the packet is "
                                + (packet.sdi() == KeyEntry.CLEAR ? "clear" : "under SDI " + packet.sdi()) + ", and "
                                + jobKey(),
                        () -> "")
                && step(
                        "opcode",
                        Reason.BAD_OPCODE,
                        () -> requireNonNullElse(packet.opcode(), packet.get(SesRequest.OPCODE)) + " over "
                                + packet.pdsType(),
                        () -> "")
                && step(
                        "endpoint",
                        Reason.UNKNOWN_INDEX,
                        () -> "pid " + packet.pidOnFep() + " index " + packet.resourceIndex()
                                + (reason.compareTo(Reason.UNKNOWN_INDEX) > 0
                                        ? " feeds " + queue()
                                        : " has no endpoint"),
                        () -> placeOf(endpoint()))
                && (relative
                        || step(
                                "allow",
                                Reason.JOB_NOT_ALLOWED,
                                () -> "the endpoint admits "
                                        + admitted(endpoint().allow()),
                                () -> placeOf(endpoint())))
                && (!tables.hasHandleKeys()
                        || step(
                                "handle key",
                                Reason.HANDLE_KEY_REQUIRED,
                                () -> owner().context().name() + " has "
                                        + (keyedHandles().findAny().isPresent() ? "a" : "no") + " keyed handle for "
                                        + packet.source(),
                                () -> ""))
                && step(
                        "request",
                        Reason.BAD_REQUEST_LENGTH,
                        () -> "ie " + packet.get(SesRequest.IE) + ", offset " + packet.messageOffset() + " + "
                                + packet.payloadLength() + " bytes of " + packet.requestLength(),
                        () -> "")
                && (!AddressChecks.checksGeneration(packet)
                        || step(
                                "generation",
                                Reason.BAD_GENERATION,
                                () -> packet.get(SesRequest.RI_GENERATION) + ", and the endpoint has "
                                        + LabelRow.generation(packet.cell()),
                                () -> placeOf(endpoint())))
                && (!requireNonNull(packet.opcode()).isRma()
                        || step(
                                "region",
                                Reason.OUT_OF_BOUNDS,
                                this::region,
                                () -> placeOf(owner().region(requireNonNull(addressChecks.region(packet))
                                                .key())
                                        .orElse(null))));
    }

    /** Adds the step whose last reason is this one, and returns whether the frame passed it. */
    private boolean step(String check, Reason last, Supplier<String> detail, Supplier<String> place) {
        boolean passed = reason.compareTo(last) > 0;
        boolean matchedEntry = passed
                || (reason.compareTo(Reason.UNKNOWN_INDEX) > 0
                        && (reason != Reason.BAD_MKEY || addressChecks.region(packet) != null));
        steps.add(new Explanation.Step(check, passed, detail.get(), matchedEntry ? place.get() : ""));
        return passed;
    }

    private String encapsulation() {
        Envelope.Outcome parsed =
                batch.parse(frame, new Envelope(tables.settings().encapsulation()));
        if (parsed != Envelope.Outcome.UET && parsed != Envelope.Outcome.OTHER_IP) {
            return "not IPv4 or IPv6 behind at most two tags, or a later fragment";
        }
        return (packet.v6() ? "IPv6" : "IPv4")
                + (packet.overUdp() ? ", UDP port " + packet.destinationPort() : ", protocol " + packet.protocol());
    }

    private String integrity() {
        if (packet.sdi() == KeyEntry.CLEAR) {
            return "clear, "
                    + (!tables.settings().crc()
                            ? "with no CRC expected"
                            : packet.isCrcUnverified()
                                    ? "and the capture lacks its CRC"
                                    : reason == Reason.BAD_CRC ? "with a wrong CRC" : "with a good CRC");
        }
        TssHeader tss = new TssHeader().wrap(batch.buffer(), packet.uetOffset());
        KeyEntry key = tables.key(packet.sdi());
        return "SDI " + packet.sdi() + ", AN " + tss.get(TssHeader.AN) + ", epoch " + tss.epoch()
                + (key == null
                        ? ""
                        : "; key " + key.name() + " is at epoch "
                                + key.domain().state().settings().epoch());
    }

    private String jobKey() {
        KeyEntry key =
                job().isEmpty() ? null : tables.jobs().get(packet.jobSlot()).key();
        return job().isEmpty()
                ? "there is no job"
                : key == null ? "the job has no key" : "the job has key " + key.name() + ", SDI " + key.sdi();
    }

    private String region() {
        RegionEntry region = addressChecks.region(packet);
        String asked = "key 0x" + Long.toHexString(packet.memoryKey()) + ", " + packet.extent() + " bytes at "
                + Long.toUnsignedString(packet.bufferOffset());
        return region == null
                ? asked + "; there is no such region"
                : asked + "; the region has " + Long.toUnsignedString(region.length()) + " bytes, to "
                        + String.join(" and ", Resources.access(region));
    }

    private Stream<String> nearestMisses() {
        Inventory inventory = host.device().inventory();
        return switch (reason) {
            case NOT_UET ->
                Stream.of("this NIC takes UDP port "
                        + tables.settings().encapsulation().udpPort() + " and IP protocol "
                        + tables.settings().encapsulation().ipProtocol());
            case NO_FEP ->
                tables.feps().all().stream()
                        .sorted(Comparator.comparing(fep -> !fep.ip().equals(packet.destination())))
                        .map(fep -> "FEP " + fep.name() + " is " + fep.ip() + " on " + fep.describeLink()
                                + "; this frame is for " + packet.destination() + " on " + link()
                                + at(host.placeOf(fep)))
                        .limit(2);
            case UNKNOWN_SDI ->
                host.device().keys().stream()
                        .sorted(Comparator.comparingInt(
                                key -> Math.abs(key.settings().sdi() - packet.sdi())))
                        .limit(1)
                        .map(key -> "key " + key.name() + " has SDI "
                                + key.settings().sdi() + " with AN " + key.loadedAns());
            case JOB_OUT_OF_SCOPE ->
                inventory.jobs().stream()
                        .filter(job -> job.entry().jobId() == packet.jobId())
                        .map(this::scopeMiss);
            case UNKNOWN_JOB ->
                Stream.concat(
                        host.allJobs().stream()
                                .filter(job -> job.jobId() == packet.jobId())
                                .map(job ->
                                        "job " + job.name() + " had JobID " + job.jobId() + " until it was revoked"),
                        inventory.jobs().stream()
                                .sorted(Comparator.comparingInt(
                                        job -> Math.abs(job.entry().jobId() - packet.jobId())))
                                .limit(1)
                                .map(job -> "job " + job.entry().name() + " has JobID "
                                        + job.entry().jobId()));
            case UNKNOWN_PID, UNKNOWN_INDEX ->
                inventory.processes().stream()
                        .flatMap(process -> process.endpoints().stream())
                        .sorted(Comparator.comparingInt(this::distance))
                        .limit(2)
                        .map(Explainer::describe);
            case JOB_NOT_ALLOWED ->
                Stream.of((job().isEmpty()
                                ? "JobID " + packet.jobId() + " matches no job here, and the endpoint is not anonymous"
                                : "job " + job() + " is not in the allow list")
                        + at(placeOf(endpoint())));
            case HANDLE_KEY_REQUIRED ->
                keyedHandles()
                        .map(handle -> "handle " + handle.name() + " expects SDI "
                                + handle.keySettings().orElseThrow().sdi() + at(placeOf(handle)));
            case HANDLE_MISMATCH ->
                Stream.ofNullable(tables.key(packet.sdi()))
                        .map(key -> "SDI " + key.sdi() + " is the key of handle " + key.name() + ", for "
                                + ((KeyEntry.OfHandle) key).peer());
            case BAD_MKEY ->
                inventory.processes().stream()
                        .filter(process ->
                                process.name().equals(owner().context().name()))
                        .flatMap(process -> process.regions().stream())
                        .sorted(Comparator.comparingInt(
                                region -> Long.bitCount(region.entry().key() ^ packet.memoryKey())))
                        .limit(1)
                        .map(region ->
                                "region 0x" + Long.toHexString(region.entry().key()) + " is for "
                                        + (region.job() == null ? "any job" : "job " + region.job())
                                        + (region.entry().resourceIndex() == RegionEntry.ANY
                                                ? ""
                                                : " at index " + region.entry().resourceIndex())
                                        + "; this frame has " + (job().isEmpty() ? "no job" : "job " + job()));
            default -> Stream.empty();
        };
    }

    private String scopeMiss(Inventory.JobInfo job) {
        String subject = "job " + job.entry().name() + " (JobID " + packet.jobId() + ") exists ";
        String difference = job.feps().contains(fep())
                ? "for sources in " + job.remotes() + "; this frame is from " + packet.source()
                : "on "
                        + job.feps().stream()
                                .limit(MAX_MISSES)
                                .map(fep -> fep.ip() + " " + fep.describeLink())
                                .collect(joining(", "))
                        + "; this frame has " + packet.destination() + " " + link();
        return subject + difference + at(placeOf(host.jobs().get(job.entry().name())));
    }

    /** Another table counts for as much as a wrong space, and less than any wrong number. */
    private int distance(Inventory.EndpointInfo endpoint) {
        boolean sameTable = endpoint.feps().contains(fep())
                && (packet.is(SesRequest.REL)
                        ? !endpoint.absolute() && endpoint.jobs().contains(job())
                        : endpoint.absolute());
        int numbers = gap(endpoint.labels().pids(), packet.pidOnFep())
                + gap(endpoint.labels().indices(), packet.resourceIndex());
        return sameTable ? 2 * numbers : numbers == 0 ? 3 : Integer.MAX_VALUE;
    }

    private static int gap(Range range, int value) {
        return Math.max(0, Math.max(range.first() - value, value - range.last()));
    }

    private static String describe(Inventory.EndpointInfo endpoint) {
        return (endpoint.absolute()
                        ? "the absolute table"
                        : "job " + endpoint.jobs().get(0)) + " has " + endpoint.labels() + " for "
                + String.join(", ", endpoint.labels().spaceNames()) + " on FEP "
                + endpoint.feps().stream().map(Fep::name).limit(MAX_MISSES).collect(joining(", "));
    }

    private static String admitted(Allow allow) {
        Stream<String> jobs =
                allow.anyJob() ? Stream.of("any job") : allow.jobs().stream().map(Jkey::name);
        return Stream.concat(jobs, allow.anonymous() ? Stream.of("requests of no job") : Stream.empty())
                .reduce((a, b) -> a + ", " + b)
                .orElse("no job");
    }

    private Stream<AddressHandle> keyedHandles() {
        return owner().handles().values().stream()
                .filter(handle ->
                        handle.keySettings().isPresent() && handle.peer().equals(packet.source()));
    }

    private HostProcess owner() {
        return host.processes().values().stream()
                .filter(process -> process.endpoints().stream().anyMatch(this::isMatched))
                .findAny()
                .orElseThrow();
    }

    private Endpoint endpoint() {
        return owner().endpoints().stream().filter(this::isMatched).findAny().orElseThrow();
    }

    private boolean isMatched(Endpoint endpoint) {
        return endpoint.slot() == LabelRow.endpointSlot(packet.cell());
    }

    private String placeOfKey() {
        KeyEntry key = packet.sdi() == KeyEntry.CLEAR ? null : tables.key(packet.sdi());
        return key instanceof KeyEntry.OfJobs ? placeOf(host.keys().get(key.name())) : "";
    }

    private String placeOf(@Nullable Resource resource) {
        return resource == null ? "" : host.placeOf(resource);
    }

    private static String at(String place) {
        return " (" + place + ")";
    }

    private String job() {
        return packet.jobSlot() == Tables.NO_JOB
                ? ""
                : tables.jobs().get(packet.jobSlot()).name();
    }

    private String queue() {
        return tables.queues().get(LabelRow.queueSlot(packet.cell())).name();
    }

    private Fep fep() {
        return tables.feps().get(packet.fep());
    }

    private String link() {
        return Fep.describeLink(Arrival.port(batch.arrival(frame)), packet.vlans());
    }
}
