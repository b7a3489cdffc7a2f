package org.uetmodel.emu.decode;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.steering.Arrival;
import org.uetmodel.wire.AtomicExtension;
import org.uetmodel.wire.AtomicOp;
import org.uetmodel.wire.AtomicType;
import org.uetmodel.wire.CodePoint;
import org.uetmodel.wire.ControlType;
import org.uetmodel.wire.DataResponse;
import org.uetmodel.wire.Field;
import org.uetmodel.wire.Ip;
import org.uetmodel.wire.MediumRequest;
import org.uetmodel.wire.NackCode;
import org.uetmodel.wire.NextHeader;
import org.uetmodel.wire.Opcode;
import org.uetmodel.wire.PdcHeader;
import org.uetmodel.wire.Pds;
import org.uetmodel.wire.PdsAck;
import org.uetmodel.wire.PdsControl;
import org.uetmodel.wire.PdsDatagram;
import org.uetmodel.wire.PdsNack;
import org.uetmodel.wire.PdsRequest;
import org.uetmodel.wire.PdsType;
import org.uetmodel.wire.PlainResponse;
import org.uetmodel.wire.RendezvousExtension;
import org.uetmodel.wire.ResponseOpcode;
import org.uetmodel.wire.ReturnCode;
import org.uetmodel.wire.SequencedHeader;
import org.uetmodel.wire.SesRequest;
import org.uetmodel.wire.SesResponse;
import org.uetmodel.wire.SmallDataResponse;
import org.uetmodel.wire.SmallRequest;
import org.uetmodel.wire.StandardRequest;
import org.uetmodel.wire.TssHeader;

/** Every field that {@code uet decode} knows, under Wireshark's name where it has one. */
final class FieldTable {
    private static final Predicate<Dissection> ALWAYS = Objects::nonNull;

    private final List<DecodedField> fields = new ArrayList<>();
    // Where the next fields belong.
    private Layer layer = Layer.FRAME;
    private String prefix = "";
    private Predicate<Dissection> when = ALWAYS;

    private FieldTable() {}

    /** In the order of the wire. A name may occur in several layers. */
    static List<DecodedField> all() {
        FieldTable table = new FieldTable();
        table.outerLayers();
        table.tss();
        table.pdsFlags();
        table.pdsSequence();
        table.pdsAck();
        table.pdsOthers();
        table.shortRequest(Layer.SMALL_REQUEST, "uet.ses.small_req.", "index_generation");
        table.shortRequest(Layer.MEDIUM_REQUEST, "uet.ses.med_req.", "resource_index_generation");
        table.standardRequest();
        table.extensions();
        table.responses();
        table.trailer();
        return List.copyOf(table.fields);
    }

    private void outerLayers() {
        in(Layer.FRAME, "frame.")
                .number("number", f -> f.batch.frameNumber(f.frame))
                .text(
                        "time_epoch",
                        f -> BigDecimal.valueOf(f.batch.timestampNanos(f.frame), 9)
                                .toPlainString())
                .number("port", f -> Arrival.port(f.batch.arrival(f.frame)))
                .number("len", f -> f.batch.wireLength(f.frame))
                .number("cap_len", f -> f.batch.capturedLength(f.frame));
        in(Layer.IP, "vlan.")
                .when(f -> f.envelope.vlans() > Ip.VLAN_ID_MASK)
                .number("outer_id", f -> f.envelope.vlans() >>> Ip.VLAN_ID_BITS)
                .when(f -> f.envelope.vlans() != 0)
                .number("id", f -> f.envelope.vlans() & Ip.VLAN_ID_MASK);
        in(Layer.IP, "ip.").when(f -> !f.envelope.v6()).addresses("proto", "dsfield.");
        in(Layer.IP, "ipv6.").when(f -> f.envelope.v6()).addresses("nxt", "tclass.");
        in(Layer.UDP, "udp.")
                .number("srcport", f -> f.envelope.entropy())
                .number("dstport", f -> f.envelope.destinationPort())
                .number("length", f -> f.envelope.udpLength());
        in(Layer.ENTROPY, "uet.pds.").number("entropy", f -> f.envelope.entropy());
    }

    private void addresses(String protocol, String trafficClass) {
        text("src", f -> f.envelope.source().toString())
                .text("dst", f -> f.envelope.destination().toString())
                .number(protocol, f -> f.envelope.protocol())
                .number(trafficClass + "dscp", f -> f.envelope.dscp())
                .number(trafficClass + "ecn", f -> f.envelope.ecn());
    }

    private void tss() {
        in(Layer.TSS, "uet.tss.")
                .bits("type", TssHeader.TYPE)
                .bits("sp", TssHeader.SP)
                .bits("an", TssHeader.AN)
                .bits("sdi", TssHeader.SDI)
                .when(f -> f.tss.is(TssHeader.SP))
                .bits("ssi", TssHeader.SSI)
                .when(ALWAYS)
                .text("tsc", f -> hex(f.tss.tsc()))
                .number("epoch", f -> f.tss.epoch())
                .number("counter", f -> f.tss.counter());
    }

    private void pdsFlags() {
        in(Layer.PDS, "uet.pds.")
                .code("type", Pds.TYPE, PdsType::of)
                .when(f -> f.pdsType != PdsType.CP)
                .code("nh", Pds.NEXT_HDR, NextHeader::of)
                .when(f -> f.pdsType == PdsType.CP)
                .code("ctl_type", PdsControl.CTL_TYPE, ControlType::of)
                .when(ALWAYS)
                .bits("flags", Pds.FLAGS);
        in(Layer.PDS, "uet.pds.flags.")
                .when(type(t -> t.isAck() || t.isNack() || t == PdsType.RUDI_RESP))
                .bits("m", PdsAck.M)
                .when(type(t -> t == PdsType.CP))
                .bits("isrod", PdsControl.IS_ROD)
                .when(type(t -> t != PdsType.UUD_REQ))
                .bits("retx", Pds.RETX)
                .when(type(FieldTable::isSequenced))
                .bits("ar", SequencedHeader.AR)
                .bits("syn", SequencedHeader.SYN)
                .when(type(PdsType::isAck))
                .bits("p", PdsAck.P)
                .bits("req", PdsAck.REQ)
                .when(type(PdsType::isNack))
                .bits("nt", PdsNack.NT);
    }

    private void pdsSequence() {
        Predicate<Dissection> syn = type(FieldTable::isSequenced).and(set(SequencedHeader.SYN, Layer.PDS));
        in(Layer.PDS, "uet.pds.")
                .when(type(t -> t.isRequest() && t.hasPdc()))
                .signed("clear_psn_offset", PdsRequest.CLEAR_PSN_OFFSET)
                .psnPlus("clear_psn", PdsRequest.CLEAR_PSN_OFFSET)
                .when(type(FieldTable::isSequenced))
                .bits("psn", PdcHeader.PSN)
                .when(type(PdsType::hasPdc))
                .bits("spdcid", PdcHeader.SPDCID)
                .when(type(PdsType::hasPdc).and(syn.negate()))
                .bits("dpdcid", PdcHeader.DPDCID)
                .when(syn)
                .number("pdc_mode", f -> f.read(Layer.PDS, PdcHeader.DPDCID) >>> 8)
                .bits("pdc_info", SequencedHeader.PDC_INFO)
                .bits("pdc_mode_use_rsv", SequencedHeader.USE_RSV_PDC)
                .bits("psn_offset", SequencedHeader.PSN_OFFSET)
                .number(
                        "start_psn",
                        f -> (f.read(Layer.PDS, PdcHeader.PSN) - f.read(Layer.PDS, SequencedHeader.PSN_OFFSET))
                                & 0xFFFF_FFFFL)
                .when(type(t -> t == PdsType.RUD_CC_REQ || t == PdsType.ROD_CC_REQ))
                .bits("cc_state.ccc_id", PdsRequest.CCC_ID)
                .bits("cc_state.credit_target", PdsRequest.CREDIT_TARGET);
    }

    private void pdsAck() {
        Predicate<Dissection> ack = type(PdsType::isAck);
        Predicate<Dissection> cc = type(t -> t == PdsType.ACK_CC);
        in(Layer.PDS, "uet.pds.")
                .when(ack)
                .bits("cack_psn", PdcHeader.PSN)
                .when(ack.and(set(PdsAck.P, Layer.PDS).negate()))
                .signed("ack_psn_offset", PdsAck.ACK_PSN_OFFSET)
                .psnPlus("ack_psn", PdsAck.ACK_PSN_OFFSET)
                .when(ack.and(set(PdsAck.P, Layer.PDS)))
                .bits("ack.probe_opaque", PdsAck.PROBE_OPAQUE);
        in(Layer.PDS, "uet.pds.ack.")
                .when(type(t -> t.isAck() && t != PdsType.ACK))
                .bits("cc_type", PdsAck.CC_TYPE)
                .bits("cc_flags", PdsAck.CC_FLAGS)
                .bits("mpr", PdsAck.MPR)
                .signed("sack_offset", PdsAck.SACK_PSN_OFFSET)
                .bits("sack_bitmap", PdsAck.SACK_BITMAP)
                .when(cc)
                .bits("cc_state", PdsAck.CC_STATE)
                .when(type(t -> t == PdsType.ACK_CCX))
                .wide("ccx_state", PdsAck.CC_STATE, PdsAck.CCX_STATE_LOW);
        in(Layer.PDS, "uet.pds.ack.cc_state.")
                .when(cc.and(f -> f.read(Layer.PDS, PdsAck.CC_TYPE) == PdsAck.CC_NSCC))
                .bits("service_time", PdsAck.SERVICE_TIME)
                .bits("rc", PdsAck.RC)
                .bits("rcv_cwnd_pend", PdsAck.RCV_CWND_PEND)
                .bits("rcvd_bytes", PdsAck.RCVD_BYTES)
                .when(cc.and(f -> f.read(Layer.PDS, PdsAck.CC_TYPE) == PdsAck.CC_CREDIT))
                .bits("credit", PdsAck.CREDIT)
                .when(cc.and(f -> f.read(Layer.PDS, PdsAck.CC_TYPE) <= PdsAck.CC_CREDIT))
                .bits("ooo_count", PdsAck.OOO_COUNT);
    }

    private void pdsOthers() {
        in(Layer.PDS, "uet.pds.nack.")
                .when(type(PdsType::isNack))
                .code("code", PdsNack.NACK_CODE, NackCode::of)
                .bits("vendor_code", PdsNack.VENDOR_CODE)
                .bits("psn", PdcHeader.PSN)
                .bits("max_recv_psn_plus_1", PdsNack.PAYLOAD)
                .when(type(t -> t == PdsType.NACK_CCX))
                .bits("nccx_type", PdsNack.NCCX_TYPE)
                .wide("ccx_state", PdsNack.CCX_STATE_HIGH, PdsNack.CCX_STATE_LOW);
        in(Layer.PDS, "uet.pds.")
                .when(type(t -> t == PdsType.CP))
                .bits("ctrl_probe_opaque", PdsControl.PROBE_OPAQUE)
                .bits("ctrl_payload", PdsControl.PAYLOAD)
                .when(type(t -> t == PdsType.RUDI_REQ || t == PdsType.RUDI_RESP))
                .bits("rudi.pkt_id", PdsDatagram.PKT_ID);
    }

    private void shortRequest(Layer size, String prefix, String generation) {
        boolean medium = size == Layer.MEDIUM_REQUEST;
        in(size, "uet.ses.std.").code("opcode", SesRequest.OPCODE, Opcode::of);
        in(size, prefix)
                .requestFlags("flags.", medium)
                .bits("req_length", SmallRequest.REQUEST_LENGTH)
                .label(generation);
        when(medium ? set(SesRequest.HD, size).negate() : ALWAYS).bits("buffer_offset", SesRequest.BUFFER_OFFSET);
        if (medium) {
            when(set(SesRequest.HD, size))
                    .bits("header_data", MediumRequest.HEADER_DATA)
                    .when(ALWAYS)
                    .bits("initiator", MediumRequest.INITIATOR)
                    .bits("mem_key_match_bits", MediumRequest.MATCH_BITS);
        }
    }

    private void standardRequest() {
        Layer standard = Layer.STANDARD_REQUEST;
        Predicate<Dissection> deferrable =
                f -> f.opcode == Opcode.DEFERRABLE_SEND || f.opcode == Opcode.DEFERRABLE_TSEND;
        Predicate<Dissection> restart = f -> f.opcode == Opcode.DEFERRABLE_RTR;
        in(standard, "uet.ses.std.")
                .code("opcode", SesRequest.OPCODE, Opcode::of)
                .requestFlags("", true)
                .bits("message_id", StandardRequest.MESSAGE_ID)
                .label("index_generation")
                .when(deferrable.negate())
                .bits("buffer_offset", SesRequest.BUFFER_OFFSET)
                .when(deferrable)
                .bits("restart_token", SesRequest.BUFFER_OFFSET)
                .when(ALWAYS)
                .bits("initiator", StandardRequest.INITIATOR)
                .when(restart.negate())
                .bits("mem_key_match_bits", StandardRequest.MATCH_BITS)
                .when(restart)
                .bits("restart_token", StandardRequest.MATCH_BITS)
                .when(set(SesRequest.SOM, standard))
                .bits("header_data", StandardRequest.HEADER_DATA)
                .when(set(SesRequest.SOM, standard).negate())
                .bits("payload_length", StandardRequest.PAYLOAD_LENGTH)
                .bits("message_offset", StandardRequest.MESSAGE_OFFSET)
                .when(ALWAYS)
                .bits("request_length", StandardRequest.REQUEST_LENGTH);
    }

    private FieldTable requestFlags(String group, boolean withHd) {
        bits("flags", SesRequest.FLAGS)
                .bits(group + "ver", SesRequest.VER)
                .bits(group + "dc", SesRequest.DC)
                .bits(group + "ie", SesRequest.IE)
                .bits(group + "rel", SesRequest.REL);
        if (withHd) {
            bits(group + "hd", SesRequest.HD);
        }
        return bits("eom", SesRequest.EOM).bits("som", SesRequest.SOM);
    }

    private FieldTable label(String generation) {
        return bits(generation, SesRequest.RI_GENERATION)
                .bits("job_id", SesRequest.JOB_ID)
                .bits("pidonfep", SesRequest.PID_ON_FEP)
                .bits("resource_index", SesRequest.RESOURCE_INDEX);
    }

    private void extensions() {
        in(Layer.RENDEZVOUS, "uet.ses.rendv_ext_hdr.")
                .bits("eager_length", RendezvousExtension.EAGER_LENGTH)
                .bits("read_ri_generation", RendezvousExtension.READ_RI_GENERATION)
                .bits("read_pid_on_fep", RendezvousExtension.READ_PID_ON_FEP)
                .bits("read_resource_index", RendezvousExtension.READ_RESOURCE_INDEX)
                .bits("read_offset", RendezvousExtension.READ_OFFSET)
                .bits("read_match_bits", RendezvousExtension.READ_MEMORY_KEY);
        in(Layer.ATOMIC, "uet.ses.atomic_op_ext_hdr.").atomic();
        in(Layer.SWAP, "uet.ses.comp_swap_ext_hdr.")
                .atomic()
                .wide("comp_value", AtomicExtension.COMPARE_HIGH, AtomicExtension.COMPARE_LOW)
                .wide("swap_value", AtomicExtension.SWAP_HIGH, AtomicExtension.SWAP_LOW);
    }

    private FieldTable atomic() {
        return code("atomic_opcode", AtomicExtension.ATOMIC_OPCODE, AtomicOp::of)
                .code("atomic_data_type", AtomicExtension.ATOMIC_DATATYPE, AtomicType::of)
                .bits("sem_ctl", AtomicExtension.SEMANTIC_CONTROL);
    }

    private void responses() {
        in(Layer.RESPONSE, "uet.ses.rsp.")
                .bits("list", SesResponse.LIST)
                .code("opcode", SesResponse.OPCODE, ResponseOpcode::of)
                .bits("ver", SesResponse.VER)
                .code("return_code", SesResponse.RETURN_CODE, ReturnCode::of)
                .bits("job_id", SesResponse.JOB_ID)
                .when(f -> f.next == NextHeader.RESPONSE)
                .bits("message_id", PlainResponse.MESSAGE_ID)
                .bits("resource_index_gen", PlainResponse.RI_GENERATION)
                .bits("mod_length", PlainResponse.MODIFIED_LENGTH)
                .when(f -> f.next == NextHeader.RESPONSE_DATA)
                .bits("message_id", DataResponse.RESPONSE_MESSAGE_ID)
                .bits("read_req_message_id", DataResponse.READ_REQUEST_MESSAGE_ID)
                .bits("payload_length", DataResponse.PAYLOAD_LENGTH)
                .bits("mod_length", DataResponse.MODIFIED_LENGTH)
                .bits("message_offset", DataResponse.MESSAGE_OFFSET)
                .when(f -> f.next == NextHeader.RESPONSE_DATA_SMALL)
                .bits("payload_length", SmallDataResponse.PAYLOAD_LENGTH)
                .bits("original_request_psn", SmallDataResponse.ORIGINAL_REQUEST_PSN);
    }

    private void trailer() {
        in(Layer.DATA, "")
                .number("data.len", f -> f.envelope.ipEnd() - f.offset(Layer.DATA))
                .when(Dissection::crcIsCheckable)
                .number("uet.crc.valid", f -> f.crcMatches() ? 1 : 0);
        in(Layer.FRAME, "uet.")
                .when(f -> f.malformed != null)
                .text("malformed", f -> requireNonNull(f.malformed).title);
    }

    private FieldTable in(Layer layer, String prefix) {
        this.layer = layer;
        this.prefix = prefix;
        return when(ALWAYS);
    }

    private FieldTable when(Predicate<Dissection> when) {
        this.when = when;
        return this;
    }

    private FieldTable bits(String name, Field<?> field) {
        Layer own = layer;
        return field.width() == Long.SIZE ? text(name, f -> hex(f.read(own, field))) : code(name, field, value -> null);
    }

    private FieldTable code(String name, Field<?> field, IntFunction<@Nullable CodePoint> names) {
        Layer own = layer;
        fields.add(
                new DecodedField(prefix + name, own, when, new DecodedField.Numeric(f -> f.read(own, field)), names));
        return this;
    }

    private FieldTable signed(String name, Field<?> field) {
        return number(name, f -> field.signed(f.read(Layer.PDS, field)));
    }

    private FieldTable psnPlus(String name, Field<?> offset) {
        return number(
                name,
                f -> (f.read(Layer.PDS, PdcHeader.PSN) + offset.signed(f.read(Layer.PDS, offset))) & 0xFFFF_FFFFL);
    }

    private FieldTable wide(String name, Field<?> high, Field<?> low) {
        Layer own = layer;
        return text(name, f -> hex(f.read(own, high)) + HexFormat.of().toHexDigits(f.read(own, low)));
    }

    private FieldTable number(String name, ToLongFunction<Dissection> reader) {
        fields.add(new DecodedField(prefix + name, layer, when, new DecodedField.Numeric(reader), value -> null));
        return this;
    }

    private FieldTable text(String name, Function<Dissection, String> reader) {
        fields.add(new DecodedField(prefix + name, layer, when, new DecodedField.Textual(reader), value -> null));
        return this;
    }

    private static Predicate<Dissection> type(Predicate<PdsType> test) {
        return f -> f.pdsType != null && test.test(f.pdsType);
    }

    private static Predicate<Dissection> set(Field<?> flag, Layer layer) {
        return f -> f.read(layer, flag) != 0;
    }

    private static boolean isSequenced(PdsType type) {
        return type == PdsType.CP || (type.isRequest() && type.hasPdc());
    }

    private static String hex(long value) {
        return "0x" + HexFormat.of().toHexDigits(value);
    }
}
