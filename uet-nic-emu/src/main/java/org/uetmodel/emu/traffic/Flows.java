package org.uetmodel.emu.traffic;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.steering.FrameBatch;
import org.uetmodel.core.tables.KeyEntry;
import org.uetmodel.emu.io.Json;
import org.uetmodel.emu.io.Output;
import org.uetmodel.emu.io.Table;
import org.uetmodel.emu.io.Text;
import org.uetmodel.wire.DataResponse;
import org.uetmodel.wire.Encapsulation;
import org.uetmodel.wire.Envelope;
import org.uetmodel.wire.Ip;
import org.uetmodel.wire.NextHeader;
import org.uetmodel.wire.SesResponse;
import org.uetmodel.wire.SmallDataResponse;
import org.uetmodel.wire.TssHeader;
import org.uetmodel.wire.UetCrc;
import org.uetmodel.wire.UetHeaders;

/** Traffic by JobID and host pair, with no configuration. Replies count towards the flow of their request. */
public final class Flows {
    static final int MAX_FLOWS = 1 << 16;

    private static final int REMEMBERED_REQUESTS = 1 << 16;
    private static final int UNKNOWN = -1;

    private enum Count {
        REQUESTS,
        BYTES,
        RETRANSMISSIONS,
        REPLIES,
        NACKS,
        READ_BYTES,
        BY_PSN
    }

    private static final class Flow {
        final String owner;
        final String source;
        final String destination;
        final long[] counts = new long[Count.values().length];
        long @Nullable [] returnCodes;

        Flow(String owner, String source, String destination) {
            this.owner = owner;
            this.source = source;
            this.destination = destination;
        }

        void add(Count count, long amount) {
            counts[count.ordinal()] += amount;
        }

        long get(Count count) {
            return counts[count.ordinal()];
        }

        Map<String, Long> returnCodes() {
            Map<String, Long> named = new LinkedHashMap<>();
            for (int code = 0; returnCodes != null && code < returnCodes.length; code++) {
                if (returnCodes[code] > 0) {
                    named.put(Exchange.returnCodeName(code), returnCodes[code]);
                }
            }
            return named;
        }
    }

    private final UetHeaders packet;
    private final Exchange exchange = new Exchange();
    private final UetCrc crc = new UetCrc();
    private final TssHeader tss = new TssHeader();
    private final Long2ObjectHashMap<Flow> flows = new Long2ObjectHashMap<>();
    private final Flow overflow = new Flow("(beyond " + MAX_FLOWS + " flows)", "", "");
    private final long[] requestKeys = new long[REMEMBERED_REQUESTS];
    private final @Nullable Flow[] requestFlows = new Flow[REMEMBERED_REQUESTS];
    private long frames;
    private long notUet;
    private long unreadable;

    public Flows(Encapsulation encapsulation) {
        packet = new UetHeaders(encapsulation);
    }

    public void add(FrameBatch batch) {
        for (int frame = 0; frame < batch.size(); frame++) {
            frames++;
            if (batch.parse(frame, packet) != Envelope.Outcome.UET) {
                notUet++;
                continue;
            }
            int end = Math.min(packet.ipEnd(), batch.capturedEnd(frame));
            if (tss.tryWrap(batch.buffer(), packet.uetOffset(), end)
                    && tss.get(TssHeader.TYPE) == TssHeader.TYPE_CODE) {
                Flow sealed = flow(tss.getInt(TssHeader.SDI), true, false);
                sealed.add(Count.REQUESTS, 1);
                sealed.add(Count.BYTES, Math.max(0, packet.ipEnd() - tss.end() - TssHeader.ICV_LENGTH));
            } else if (packet.parseHeaders(batch.bytes(), packet.uetOffset(), end) == UetHeaders.Completeness.WHOLE) {
                addClear(batch, end);
            } else {
                unreadable++;
            }
        }
    }

    public void writeText(Output out, int top) {
        List<Flow> sorted = sorted();
        out.line(Text.count(frames, "frame") + ": " + Text.count(sorted.size(), "flow") + ", " + Text.count(notUet)
                + " not UET, " + Text.count(unreadable) + " trimmed, cut or malformed");
        Table table = new Table(
                "Job", "From", "To", "Packets", "Bytes", "Retx", "Replies", "NACKs", "Read bytes", "Return codes");
        sorted.stream()
                .limit(top)
                .forEach(flow -> table.add(
                        flow.owner,
                        flow.source,
                        flow.destination,
                        flow.get(Count.REQUESTS),
                        flow.get(Count.BYTES),
                        flow.get(Count.RETRANSMISSIONS),
                        flow.get(Count.REPLIES),
                        flow.get(Count.NACKS),
                        flow.get(Count.READ_BYTES),
                        flow.returnCodes().entrySet().stream()
                                .map(code -> code.getKey() + " " + Text.count(code.getValue()))
                                .collect(joining(", "))));
        table.write(out);
        if (sorted.size() > top) {
            out.line("and " + Text.count(sorted.size() - top) + " more, which --top or --json lists");
        }
    }

    public Map<String, Object> toJson() {
        return Json.object(
                "frames",
                frames,
                "not_uet",
                notUet,
                "unreadable",
                unreadable,
                "flows",
                sorted().stream()
                        .map(flow -> {
                            Map<String, Object> row = Json.object(
                                    "owner",
                                    flow.owner,
                                    "source",
                                    flow.source,
                                    "destination",
                                    flow.destination,
                                    "return_codes",
                                    flow.returnCodes());
                            Stream.of(Count.values())
                                    .forEach(count -> row.put(count.name().toLowerCase(Locale.ROOT), flow.get(count)));
                            return row;
                        })
                        .toList());
    }

    private void addClear(FrameBatch batch, int end) {
        DirectBuffer body = batch.buffer();
        boolean pairs = exchange.load(packet, body, KeyEntry.CLEAR);
        int place = (int) exchange.key() & (REMEMBERED_REQUESTS - 1);
        NextHeader next = packet.nextHeader();
        Flow flow;
        if (packet.isRequest()) {
            flow = flow(packet.jobId(), false, false);
            // No bit says whether there is a CRC: a valid one, or more payload than the message has room for, does.
            int payload = packet.ipEnd() - packet.payloadOffset();
            boolean trailer = payload >= UetCrc.LENGTH
                    && (end < packet.ipEnd()
                            || packet.messageOffset() + payload > packet.requestLength()
                            || crc.matches(batch.bytes(), packet));
            flow.add(Count.REQUESTS, 1);
            flow.add(Count.BYTES, payload - (trailer ? UetCrc.LENGTH : 0));
        } else if (pairs && packet.pdsType().isRequest() && next.isResponse()) {
            // Read data, in the return direction.
            flow = flow((int) SesResponse.JOB_ID.read(body, packet.sesOffset()), false, true);
        } else {
            flow = replyFlow(
                    body,
                    pairs && exchange.namesRequest && requestKeys[place] == exchange.key() ? requestFlows[place] : null,
                    pairs && !packet.pdsType().isRequest());
        }
        if (pairs && packet.pdsType().isRequest()) {
            requestKeys[place] = exchange.key();
            requestFlows[place] = flow;
            flow.add(Count.RETRANSMISSIONS, exchange.retransmitted ? 1 : 0);
        }
        if (next.isResponse()) {
            flow.returnCodes =
                    flow.returnCodes != null ? flow.returnCodes : new long[1 << SesResponse.RETURN_CODE.width()];
            flow.returnCodes[Exchange.returnCode(packet, body)]++;
            flow.add(
                    Count.READ_BYTES,
                    !next.hasData()
                            ? 0
                            : (next == NextHeader.RESPONSE_DATA
                                            ? DataResponse.PAYLOAD_LENGTH
                                            : SmallDataResponse.PAYLOAD_LENGTH)
                                    .read(body, packet.sesOffset()));
        }
    }

    /** By the PSN if its request was seen, else by the JobID that it states, else to no job. */
    private Flow replyFlow(DirectBuffer body, @Nullable Flow ofRequest, boolean isReply) {
        int stated = packet.nextHeader().isResponse() ? (int) SesResponse.JOB_ID.read(body, packet.sesOffset()) : 0;
        Flow flow = ofRequest != null ? ofRequest : flow(stated != 0 ? stated : UNKNOWN, false, isReply);
        flow.add(isReply ? Count.REPLIES : Count.REQUESTS, 1);
        flow.add(Count.BY_PSN, ofRequest != null ? 1 : 0);
        flow.add(Count.NACKS, packet.pdsType().isNack() ? 1 : 0);
        return flow;
    }

    private Flow flow(int id, boolean sealed, boolean reversed) {
        long from = Exchange.mix(packet.sourceHigh(), packet.sourceLow());
        long to = Exchange.mix(packet.destinationHigh(), packet.destinationLow());
        long key = Exchange.mix(
                Exchange.mix(reversed ? to : from, reversed ? from : to),
                ((long) packet.vlans() << 32) + 2L * id + (sealed ? 1 : 0));
        Flow flow = flows.get(key);
        if (flow != null || flows.size() == MAX_FLOWS) {
            return flow != null ? flow : overflow;
        }
        String vlan = packet.vlans() == 0 ? "" : " VLAN " + (packet.vlans() & Ip.VLAN_ID_MASK);
        flow = new Flow(
                sealed ? "SDI " + id : id == UNKNOWN ? "(unattributed)" : "JobID " + id,
                (reversed ? packet.destination() : packet.source()).toString(),
                (reversed ? packet.source() : packet.destination()) + vlan);
        flows.put(key, flow);
        return flow;
    }

    private List<Flow> sorted() {
        return Stream.concat(flows.values().stream(), flows.size() == MAX_FLOWS ? Stream.of(overflow) : Stream.empty())
                .sorted(Comparator.<Flow>comparingLong(flow -> -flow.get(Count.REQUESTS) - flow.get(Count.REPLIES))
                        .thenComparing(flow -> flow.owner + flow.source + flow.destination))
                .toList();
    }
}
