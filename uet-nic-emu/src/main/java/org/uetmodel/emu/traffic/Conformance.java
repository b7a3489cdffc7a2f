package org.uetmodel.emu.traffic;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.steering.AddressChecks;
import org.uetmodel.core.steering.Decisions;
import org.uetmodel.core.steering.FrameBatch;
import org.uetmodel.core.steering.FrameChecks;
import org.uetmodel.core.steering.Packet;
import org.uetmodel.core.steering.Reason;
import org.uetmodel.core.steering.Verdict;
import org.uetmodel.core.tables.KeyEntry;
import org.uetmodel.core.tables.Tables;
import org.uetmodel.emu.config.Host;
import org.uetmodel.emu.io.Json;
import org.uetmodel.emu.io.Output;
import org.uetmodel.emu.io.Table;
import org.uetmodel.emu.io.Text;
import org.uetmodel.emu.pipeline.Observer;
import org.uetmodel.security.Opener;
import org.uetmodel.wire.Bytes;
import org.uetmodel.wire.Envelope;
import org.uetmodel.wire.ResponseOpcode;
import org.uetmodel.wire.ReturnCode;
import org.uetmodel.wire.SesRequest;
import org.uetmodel.wire.SesResponse;
import org.uetmodel.wire.TssHeader;
import org.uetmodel.wire.UetHeaders;

/** Pairs each request to a NIC with that NIC's real reply, and keeps the disagreements with our own verdict. */
public final class Conformance implements Observer {
    public static final int DEFAULT_WINDOW = 1 << 16;
    public static final int MAX_WINDOW = 1 << 22;

    private static final int EXAMPLES = 5;

    /** Worst first. */
    enum Fault {
        ACCEPTED_WHAT_MUST_BE_REFUSED,
        REFUSED_WHAT_IS_VALID,
        OTHER_RETURN_CODE
    }

    private enum Tally {
        AGREED,
        DISAGREED,
        LACK_OF_RESOURCES,
        NO_EVIDENCE,
        OUTSIDE_WINDOW,
        REPLIES_WITHOUT_REQUEST,
        NOT_JUDGED
    }

    private record Kind(Fault fault, Reason reason, String answer) {}

    private static final class Finding {
        long count;
        /** The request's frame, and the reply's. */
        final List<List<Long>> examples = new ArrayList<>();
    }

    /** A request, with all its retransmissions. */
    private static final class Request {
        long key;
        long conversation;
        int psn;
        long frame;
        Reason reason = Reason.OK;
        long allowed;
        boolean wholeMessage;
        boolean nacked;
        boolean judged;
    }

    private record Cumulative(int psn, long frame) {}

    private record Checks(Packet packet, FrameChecks frames, AddressChecks addresses) {}

    private final boolean strict;
    private final @Nullable Request[] window;
    private final Long2ObjectHashMap<Request> byKey = new Long2ObjectHashMap<>();
    private final Long2ObjectHashMap<Cumulative> cumulativeAcks = new Long2ObjectHashMap<>();
    private final Map<Host, Checks> checksByHost = new HashMap<>();
    private final Map<Kind, Finding> findings = new HashMap<>();
    private final long[] tallies = new long[Tally.values().length];
    private final Exchange exchange = new Exchange();
    private final TssHeader tss = new TssHeader();
    private @Nullable Opener opener;
    private long requests;

    public Conformance(boolean strict, int windowRequests) {
        this.strict = strict;
        window = new Request[windowRequests];
    }

    @Override
    public void observe(Host host, Decisions decisions, int from, int to) {
        Tables tables = host.device().tables();
        Checks checks = checksByHost.computeIfAbsent(
                host,
                key -> new Checks(
                        new Packet(key.device().settings().encapsulation()),
                        new FrameChecks(key.device().tables()),
                        new AddressChecks(key.device().tables())));
        FrameBatch batch = decisions.batch();
        for (int frame = from; frame < to; frame++) {
            Reason reason = decisions.reason(frame);
            if (reason == Reason.UNKNOWN_SDI || reason == Reason.CAPTURE_CUT) {
                tallies[Tally.NOT_JUDGED.ordinal()]++;
            } else if (reason == Reason.OUTBOUND || reason == Reason.PDS) {
                onReply(tables, checks.packet, batch, frame, reason);
            } else if (reason.compareTo(Reason.PDS) > 0 || reason == Reason.BAD_CRC) {
                onRequest(checks, batch, frame);
            }
        }
    }

    /** Judges what is still waiting. */
    public void finish() {
        for (Request request : window) {
            if (request != null) {
                retire(request, Tally.NO_EVIDENCE);
            }
        }
    }

    public boolean pairedAnything() {
        return tally(Tally.AGREED) + tally(Tally.DISAGREED) + tally(Tally.LACK_OF_RESOURCES) > 0;
    }

    public boolean hasFindings() {
        return !findings.isEmpty();
    }

    public void writeText(Output out) {
        out.line(Text.count(requests, "request") + ": " + Text.count(tally(Tally.AGREED)) + " agree, "
                + Text.count(tally(Tally.DISAGREED)) + " disagree");
        Table table = new Table("Finding", "Our reason", "Its answer", "Requests", "Frames (request, reply)");
        sorted().forEach(entry -> table.add(
                words(entry.getKey().fault),
                entry.getKey().reason.label(),
                entry.getKey().answer,
                entry.getValue().count,
                Text.some(entry.getValue().examples)));
        table.write(out);
        Table apart = new Table("Counted apart, with a window of " + Text.count(window.length, "request"), "Count");
        Stream.of(Tally.values())
                .skip(2)
                .filter(tally -> tally(tally) > 0)
                .forEach(tally -> apart.add(words(tally), tally(tally)));
        apart.write(out);
    }

    public Map<String, Object> toJson() {
        Map<String, Object> json = Json.object("requests", requests, "window", window.length);
        Stream.of(Tally.values()).forEach(tally -> json.put(tally.name().toLowerCase(Locale.ROOT), tally(tally)));
        json.put(
                "findings",
                sorted().stream()
                        .map(entry -> Json.object(
                                "fault",
                                entry.getKey().fault.name().toLowerCase(Locale.ROOT),
                                "reason",
                                entry.getKey().reason.label(),
                                "answer",
                                entry.getKey().answer,
                                "requests",
                                entry.getValue().count,
                                "frames",
                                entry.getValue().examples))
                        .toList());
        return json;
    }

    private void onRequest(Checks checks, FrameBatch batch, int frame) {
        Packet packet = checks.packet;
        Reason reason = checks.frames.check(batch, frame, packet);
        if (reason == Reason.OK) {
            reason = checks.addresses.check(packet);
        } else if (packet.parseHeaders(batch.bytes(), packet.uetOffset(), packet.ipEnd())
                        != UetHeaders.Completeness.WHOLE
                || !packet.isRequest()) {
            return;
        }
        if (!exchange.load(packet, checks.frames.body(batch, packet), packet.sdi())) {
            return;
        }
        long allowed = Expectation.of(packet, reason, checks.addresses, strict);
        Request known = byKey.get(exchange.key());
        if (known != null) {
            // The NIC may have answered any one of the copies. A damaged one says less about the request than a sound
            // one.
            known.allowed = known.reason == Reason.BAD_CRC
                    ? allowed
                    : reason == Reason.BAD_CRC ? known.allowed : known.allowed | allowed;
            known.reason = known.reason == Reason.BAD_CRC ? reason : known.reason;
            return;
        }
        Request request = nextPlace();
        request.key = exchange.key();
        request.conversation = exchange.conversation;
        request.psn = exchange.psn;
        request.frame = batch.frameNumber(frame);
        request.reason = reason;
        request.allowed = allowed;
        request.wholeMessage = packet.is(SesRequest.SOM) && packet.is(SesRequest.EOM) && reason != Reason.BAD_CRC;
        request.nacked = false;
        request.judged = false;
        byKey.put(request.key, request);
    }

    private Request nextPlace() {
        int place = (int) (requests++ % window.length);
        Request request = window[place];
        if (request == null) {
            request = new Request();
            window[place] = request;
        } else {
            retire(request, Tally.OUTSIDE_WINDOW);
            byKey.remove(request.key);
        }
        return request;
    }

    /** Among several NICs, one's reply is another's control packet. */
    private void onReply(Tables tables, Packet packet, FrameBatch batch, int frame, Reason reason) {
        batch.parse(frame, packet);
        DirectBuffer body = batch.buffer();
        int start = packet.uetOffset();
        int end = Math.min(packet.ipEnd(), batch.capturedEnd(frame));
        int sdi = KeyEntry.CLEAR;
        if (tss.tryWrap(body, start, end) && tss.get(TssHeader.TYPE) == TssHeader.TYPE_CODE) {
            sdi = tss.getInt(TssHeader.SDI);
            start = 0;
            end = end < packet.ipEnd() ? Opener.FAILED : open(tables.key(sdi), body, packet, reason == Reason.OUTBOUND);
            body = opener == null ? body : opener.plaintext();
        }
        if (packet.parseHeaders(Bytes.of(body), start, end) != UetHeaders.Completeness.WHOLE
                || packet.pdsType().isRequest()
                || !exchange.load(packet, body, sdi)) {
            return;
        }
        long number = batch.frameNumber(frame);
        if (packet.pdsType().isAck()) {
            noteCumulative(number);
        }
        Request request = exchange.namesRequest ? byKey.get(exchange.key()) : null;
        boolean answers = packet.nextHeader().isResponse()
                && SesResponse.OPCODE.read(body, packet.sesOffset()) != ResponseOpcode.NO_RESPONSE.code();
        if (request == null) {
            tallies[Tally.REPLIES_WITHOUT_REQUEST.ordinal()] += answers && reason == Reason.OUTBOUND ? 1 : 0;
        } else if (answers && !request.judged) {
            judge(request, Exchange.returnCode(packet, body), "", number);
        } else {
            request.nacked |= packet.pdsType().isNack();
        }
    }

    private int open(@Nullable KeyEntry key, DirectBuffer frame, Envelope envelope, boolean sent) {
        if (key == null) {
            return Opener.FAILED;
        }
        opener = opener != null ? opener : new Opener();
        return sent
                ? opener.openSent(key.domain().state(), frame, envelope, tss)
                : opener.open(key.domain().state(), frame, envelope, tss);
    }

    private void noteCumulative(long frame) {
        if (cumulativeAcks.size() > window.length) {
            cumulativeAcks.clear();
        }
        Cumulative old = cumulativeAcks.get(exchange.conversation);
        // A PSN far behind is that of a new PDC under the same ID.
        if (old == null || exchange.cackPsn - old.psn > 0 || old.psn - exchange.cackPsn > DEFAULT_WINDOW) {
            cumulativeAcks.put(exchange.conversation, new Cumulative(exchange.cackPsn, frame));
        }
    }

    /** CACK_PSN implies success, but only a message's first error need be reported, so for other packets it proves nothing. */
    private void retire(Request request, Tally otherwise) {
        Cumulative ack = request.judged || cumulativeAcks.isEmpty() ? null : cumulativeAcks.get(request.conversation);
        boolean covered = ack != null
                && ack.frame > request.frame
                && Integer.compareUnsigned(ack.psn - request.psn, MAX_WINDOW) < 0;
        if (ack != null && covered && (request.wholeMessage || (request.allowed & Expectation.ACCEPTED) != 0)) {
            judge(request, ReturnCode.OK.code(), ", implied by CACK_PSN", ack.frame);
        } else if (!request.judged) {
            tallies[
                    (request.nacked
                                    ? Tally.LACK_OF_RESOURCES
                                    : request.reason.verdict() == Verdict.DROP || covered
                                            ? Tally.NO_EVIDENCE
                                            : otherwise)
                            .ordinal()]++;
        }
    }

    private void judge(Request request, int code, String how, long replyFrame) {
        request.judged = true;
        long answer = 1L << code;
        Tally tally = (request.allowed & answer) != 0
                ? Tally.AGREED
                : (Expectation.NO_JUDGEMENT & answer) != 0 ? Tally.LACK_OF_RESOURCES : Tally.DISAGREED;
        tallies[tally.ordinal()]++;
        if (tally == Tally.DISAGREED) {
            Fault fault = (Expectation.ACCEPTED & answer) != 0
                    ? Fault.ACCEPTED_WHAT_MUST_BE_REFUSED
                    : request.reason == Reason.OK ? Fault.REFUSED_WHAT_IS_VALID : Fault.OTHER_RETURN_CODE;
            Finding finding = findings.computeIfAbsent(
                    new Kind(fault, request.reason, Exchange.returnCodeName(code) + how), unused -> new Finding());
            if (finding.count++ < EXAMPLES) {
                finding.examples.add(List.of(request.frame, replyFrame));
            }
        }
    }

    private List<Map.Entry<Kind, Finding>> sorted() {
        return findings.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(Comparator.comparing(Kind::fault)
                        .thenComparing(Kind::reason)
                        .thenComparing(Kind::answer)))
                .toList();
    }

    private long tally(Tally tally) {
        return tallies[tally.ordinal()];
    }

    private static String words(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
