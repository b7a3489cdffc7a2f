package org.uetmodel.emu.inspect;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.steering.Decisions;
import org.uetmodel.core.steering.FrameBatch;
import org.uetmodel.core.steering.Reason;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.core.tables.KeyEntry;
import org.uetmodel.core.tables.Labels;
import org.uetmodel.core.tables.Range;
import org.uetmodel.core.tables.RegionEntry;
import org.uetmodel.core.tables.Scope;
import org.uetmodel.core.verbs.Device;
import org.uetmodel.core.verbs.Inventory;
import org.uetmodel.emu.io.BadInputException;
import org.uetmodel.wire.IpAddress;
import org.uetmodel.wire.IpPrefix;
import org.uetmodel.wire.NextHeader;
import org.uetmodel.wire.Opcode;
import org.uetmodel.wire.Pds;
import org.uetmodel.wire.PdsAck;
import org.uetmodel.wire.PdsType;
import org.uetmodel.wire.TssHeader;

/** Makes seeded traffic for a configuration. It aims at a reason, and keeps only frames that get it. */
public final class Generator {
    private static final long START_NANOS = 1_800_000_000_000_000_000L;
    private static final int MAX_TRIALS = 8192;
    private static final int ATTEMPTS = 64;

    private final Device device;
    private final Press press;
    private final SplittableRandom random;
    private final byte[] payload;
    private final List<Aim> aims;
    private final List<KeyEntry> testKeys;
    private final Map<Reason, List<Aim>> able = new EnumMap<>(Reason.class);

    public Generator(Device device, long seed, int payloadLength) {
        this.device = device;
        press = new Press(device.tables());
        random = new SplittableRandom(seed);
        payload = new byte[payloadLength];
        random.nextBytes(payload);
        testKeys = device.keys().stream()
                .map(key -> requireNonNull(device.tables().key(key.settings().sdi())))
                .filter(Press::canSealUnder)
                .toList();
        aims = Stream.concat(Reach.allOf(device).stream(), nearMisses(device).stream())
                .map(Aim::of)
                .toList();
    }

    /** The reasons of the stateless checks that this configuration can give, in their order. */
    public List<Reason> producible() {
        return Stream.of(Reason.values())
                .filter(reason ->
                        reason.compareTo(Reason.OK) <= 0 && !aimsFor(reason).isEmpty())
                .toList();
    }

    public void requireProducible(Reason reason) {
        if (aimsFor(reason).isEmpty()) {
            throw new BadInputException("this configuration cannot produce " + reason.label()
                    + ", unless under a key that is not marked test");
        }
    }

    /** Returns a batch of one frame that gets this reason, which must be producible. It is reused. */
    public FrameBatch next(Reason reason, long number) {
        List<Aim> candidates = aimsFor(reason);
        // Random labels can spoil the aim, so the last attempt is the plain frame that is known to work.
        for (int attempt = 1; ; attempt++) {
            FrameBatch frame =
                    attempt(candidates.get(random.nextInt(candidates.size())), reason, number, attempt < ATTEMPTS);
            if (frame != null) {
                return frame;
            }
        }
    }

    private List<Aim> aimsFor(Reason reason) {
        List<Aim> found = able.get(reason);
        if (found == null) {
            found = aims.stream()
                    .filter(aim -> attempt(aim, reason, 1, false) != null)
                    .limit(reason == Reason.OK ? Long.MAX_VALUE : MAX_TRIALS)
                    .toList();
            able.put(reason, found);
        }
        return found;
    }

    private @Nullable FrameBatch attempt(Aim aim, Reason reason, long number, boolean varied) {
        Draft draft = new Draft(aim);
        if (varied && vary(draft, reason)) {
            return press.frame(draft, number, START_NANOS + 1000 * number);
        }
        List<Consumer<Draft>> ways = waysTo(reason, aim.reach());
        for (int i = 0; i < ways.size(); i++) {
            Draft spoilt = i == 0 ? draft : new Draft(aim);
            ways.get(i).accept(spoilt);
            Decisions decided = press.print(spoilt, number, START_NANOS + 1000 * number);
            if (decided.reason(0) == reason) {
                return decided.batch();
            }
        }
        return null;
    }

    /** Returns true if that cannot have spoilt the aim: an endpoint that takes one of its labels takes them all. */
    private boolean vary(Draft draft, Reason reason) {
        draft.pidOnFep += random.nextInt(draft.aim.pids());
        draft.resourceIndex += random.nextInt(draft.aim.indices());
        draft.request.payload(payload);
        List<Inventory.RegionInfo> reachable = draft.aim.regions();
        if (reason == Reason.OK && !reachable.isEmpty() && random.nextBoolean()) {
            RegionEntry region = reachable.get(random.nextInt(reachable.size())).entry();
            draft.to(region).request.requestLength(payload.length).payload(region.writable() ? payload : new byte[0]);
            return false;
        }
        return reason == Reason.OK;
    }

    private List<Consumer<Draft>> waysTo(Reason reason, Reach reach) {
        return switch (reason) {
            case NOT_UET ->
                List.of(draft -> draft.damage = (bytes, envelope) -> bytes[envelope.transportOffset() + 3] ^= 1);
            case OUTBOUND ->
                List.of(draft -> {
                    draft.destination = draft.source;
                    draft.source = reach.fep().ip();
                });
            case NO_FEP -> List.of(draft -> draft.destination = draft.source);
            case BAD_IP -> List.of(draft -> draft.damage = (bytes, envelope) -> bytes[envelope.ipOffset() + 10] ^= 1);
            case TRIMMED -> each(device.settings().trimmedDscps(), (draft, dscp) -> draft.dscp = dscp);
            case BAD_FRAME_LENGTH ->
                List.of(draft -> draft.damage = (bytes, envelope) -> bytes[envelope.transportOffset() + 5] ^= 1);
            // These need no key: any bytes after a TSS header will do.
            case UNKNOWN_SDI ->
                List.of(draft -> forge(
                        draft,
                        IntStream.iterate(1, sdi -> sdi + 1)
                                .filter(sdi -> device.tables().key(sdi) == null)
                                .findFirst()
                                .orElseThrow(),
                        0,
                        0));
            case STALE_EPOCH, AUTH_FAILED ->
                each(
                        device.keys().stream()
                                .filter(key -> !key.loadedAns().isEmpty())
                                .toList(),
                        (draft, key) -> forge(
                                draft,
                                key.settings().sdi(),
                                key.loadedAns().get(0),
                                key.settings().epoch() - (reason == Reason.STALE_EPOCH ? 17 : 0)));
            case CAPTURE_CUT -> List.of(draft -> draft.capturedAfterEnvelope = 6);
            case BAD_CRC -> List.of(draft -> draft.damage = (bytes, envelope) -> bytes[envelope.ipEnd() - 1] ^= 1);
            case BAD_HEADER -> List.of(draft -> draft.editBody = (buffer, pds) -> Pds.TYPE.write(buffer, pds, 31));
            case PDS ->
                List.of(draft -> draft.editBody =
                        (buffer, pds) -> new PdsAck().begin(buffer, pds, PdsType.ACK, NextHeader.NONE));
            case JOB_OUT_OF_SCOPE ->
                List.of(
                        draft -> {},
                        draft -> draft.source = new IpAddress(
                                draft.source.v6(),
                                draft.source.v6() ? ~draft.source.high() : 0,
                                draft.source.low() ^ 0xC000_0000L));
            case UNKNOWN_JOB -> List.of(draft -> draft.jobId = Reach.unusedJobId(device.tables()));
            case KEY_REQUIRED -> List.of(draft -> draft.key = null);
            case KEY_MISMATCH, HANDLE_MISMATCH -> each(testKeys, (draft, key) -> draft.key = key);
            case HANDLE_KEY_REQUIRED ->
                each(
                        reach.process().handles().stream()
                                .filter(handle ->
                                        handle.peer().v6() == reach.source().v6())
                                .toList(),
                        (draft, handle) -> {
                            draft.source = handle.peer();
                            draft.key = null;
                        });
            case BAD_OPCODE ->
                List.of(draft -> draft.request.pds(PdsType.RUDI_REQ).opcode(Opcode.SEND));
            case UNKNOWN_PID ->
                each(
                        List.of(
                                Range.MAX,
                                Range.MAX / 2,
                                0,
                                reach.endpoint().labels().pids().last() + 1),
                        (draft, pid) -> draft.pidOnFep = pid & Range.MAX);
            case UNKNOWN_INDEX ->
                each(
                        List.of(
                                Range.MAX,
                                Range.MAX / 2,
                                0,
                                reach.endpoint().labels().indices().last() + 1),
                        (draft, index) -> draft.resourceIndex = index & Range.MAX);
            case JOB_NOT_ALLOWED ->
                List.of(draft -> {}, draft -> {
                    draft.jobId = Reach.unusedJobId(device.tables());
                    draft.key = null;
                });
            case INITIATOR_ERROR -> List.of(draft -> draft.request.initiatorError(true));
            case BAD_REQUEST_LENGTH ->
                List.of(draft -> draft.request.payload(new byte[8]).requestLength(7));
            case BAD_GENERATION ->
                List.of(draft -> draft.request.generation((reach.endpoint().generation() + 1) & 0xFF));
            case BAD_MKEY -> List.of(draft -> draft.request.opcode(Opcode.WRITE).memory(0x0000_BADB_ADBA_DBADL, 0));
            case NO_ACCESS ->
                each(
                        reach.process().regions(),
                        (draft, region) -> draft.to(region.entry())
                                .request
                                .opcode(region.entry().writable() ? Opcode.READ : Opcode.WRITE));
            case NOT_IDEMPOTENT ->
                each(
                        reach.regions(),
                        (draft, region) -> draft.to(region.entry()).request.pds(PdsType.RUDI_REQ));
            case OUT_OF_BOUNDS ->
                each(
                        reach.regions(),
                        (draft, region) -> draft.to(region.entry())
                                .request
                                .memory(region.entry().key(), region.entry().length())
                                .requestLength(1));
            case OK -> List.of(draft -> {});
            default -> List.of();
        };
    }

    private static void forge(Draft draft, int sdi, int an, int epoch) {
        draft.key = null;
        draft.editBody = (buffer, at) -> new TssHeader()
                .begin(buffer, at, false)
                .set(TssHeader.SDI, sdi)
                .set(TssHeader.AN, an)
                .tsc((long) epoch << TssHeader.COUNTER_BITS);
    }

    private static <T> List<Consumer<Draft>> each(List<T> choices, BiConsumer<Draft, T> use) {
        return choices.stream()
                .limit(ATTEMPTS)
                .<Consumer<Draft>>map(choice -> draft -> use.accept(draft, choice))
                .toList();
    }

    /** Ways in that fail: each job on each FEP, at a label of its own and at an absolute endpoint. */
    private static List<Reach> nearMisses(Device device) {
        Inventory inventory = device.inventory();
        Inventory.ProcessInfo nobody = inventory.processes().get(0);
        List<Inventory.EndpointInfo> endpoints = Stream.concat(
                        Stream.of(new Inventory.EndpointInfo(
                                0, false, List.of(), false, false, Labels.of(0, 1), 0, List.of(), "")),
                        inventory.processes().stream()
                                .flatMap(process -> process.endpoints().stream())
                                .filter(Inventory.EndpointInfo::absolute)
                                .limit(8))
                .toList();
        List<Reach> misses = new ArrayList<>();
        for (Fep fep : device.settings().feps()) {
            misses.add(Reach.of(
                    device,
                    null,
                    Reach.unusedJobId(device.tables()),
                    fep,
                    Reach.addressIn(IpPrefix.all(fep.ip().v6()), fep),
                    nobody,
                    endpoints.get(0)));
            for (Inventory.JobInfo job : inventory
                    .jobs()
                    .subList(0, Math.min(inventory.jobs().size(), Math.max(0, MAX_TRIALS - misses.size())))) {
                IpPrefix remote = new Scope(job.feps(), job.remotes())
                        .remotes(fep.ip().v6()).stream()
                                .findFirst()
                                .orElse(IpPrefix.all(fep.ip().v6()));
                endpoints.forEach(endpoint -> misses.add(Reach.of(
                        device, job, job.entry().jobId(), fep, Reach.addressIn(remote, fep), nobody, endpoint)));
            }
        }
        return misses;
    }
}
