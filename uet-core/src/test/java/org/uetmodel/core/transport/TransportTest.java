package org.uetmodel.core.transport;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.uetmodel.core.Rig;
import org.uetmodel.core.path.Peer;
import org.uetmodel.core.steering.Reason;
import org.uetmodel.core.tables.Labels;
import org.uetmodel.core.tables.QueueSettings;
import org.uetmodel.core.verbs.EndpointSpec;
import org.uetmodel.core.verbs.Jkey;
import org.uetmodel.core.verbs.JobSpec;
import org.uetmodel.security.JobKey;
import org.uetmodel.security.Opener;
import org.uetmodel.wire.AtomicOp;
import org.uetmodel.wire.AtomicType;
import org.uetmodel.wire.Encapsulation;
import org.uetmodel.wire.Envelope;
import org.uetmodel.wire.FrameWriter;
import org.uetmodel.wire.LinkType;
import org.uetmodel.wire.NackCode;
import org.uetmodel.wire.NextHeader;
import org.uetmodel.wire.Opcode;
import org.uetmodel.wire.PdsNack;
import org.uetmodel.wire.PdsRequest;
import org.uetmodel.wire.PdsType;
import org.uetmodel.wire.RequestBuilder;
import org.uetmodel.wire.ReturnCode;
import org.uetmodel.wire.TssHeader;

class TransportTest {
    private Fabric fabric = new Fabric();

    private static UnsafeBuffer zeros(int length) {
        return new UnsafeBuffer(new byte[length]);
    }

    private void withQueue(int depth, QueueSettings.Policy policy) {
        fabric = new Fabric(1, new TransportSettings().busyRetries(3), new QueueSettings(depth, policy), false);
    }

    private List<String> run(Work work) {
        fabric.a.post(work);
        fabric.settle();
        return fabric.a.completions();
    }

    @Test
    void aLongMessageNeedsFewAcks() {
        UnsafeBuffer data = Fabric.pattern(1 << 20, 1);
        UnsafeBuffer into = zeros(1 << 20);
        run(new Work().write(zeros(0), Fabric.REGION, 0));
        fabric.sent.clear();
        fabric.b.nic.postReceive(fabric.b.queue, into, 7);
        assertEquals(List.of("1 OK 1048576"), run(new Work().send(data).id(1)));
        assertEquals(List.of("7 OK 1048576"), fabric.b.completions());
        assertEquals(data, into);
        assertTrue(fabric.sent.size() <= 256 + 256 / 3, fabric.sent.size() + " frames");
    }

    @Test
    void tagsMatchOutOfOrderAndARefusalUsesNoBuffer() {
        fabric.b.nic.postTagged(fabric.b.queue, zeros(8), 1, 0x100, 0xFF, null);
        fabric.b.nic.postTagged(fabric.b.queue, zeros(8), 2, 0x200, 0, fabric.b.jkey);
        assertEquals(List.of("0 TOO_LONG 0"), run(new Work().taggedSend(zeros(9), 0x200)));
        assertEquals(
                List.of("0 BAD_GENERATION 0"),
                run(new Work().taggedSend(zeros(8), 0x200).generation(1)));
        run(new Work().taggedSend(zeros(8), 0x200));
        run(new Work().taggedSend(zeros(3), 0x1AB));
        assertEquals(List.of("2 OK 8", "1 OK 3"), fabric.b.completions());
    }

    @Test
    void refusalsComeBackAsReturnCodesAndChangeNoMemory() {
        assertEquals(List.of("0 BAD_MKEY 0"), run(new Work().write(Fabric.pattern(500_000, 1), 99, 0)));
        assertEquals(List.of("0 BAD_ADDR 0"), run(new Work().write(Fabric.pattern(9000, 1), Fabric.REGION, 60_000)));
        assertEquals(
                List.of("0 AMO_UNALIGNED 0"),
                run(new Work().atomic(AtomicOp.SUM, AtomicType.INT32, Fabric.pattern(4, 1), Fabric.REGION, 2)));
        assertEquals(
                List.of("0 AMO_UNSUPPORTED_OP 0"),
                run(new Work().atomic(AtomicOp.BOR, AtomicType.FLOAT, Fabric.pattern(4, 1), Fabric.REGION, 0)));
        assertEquals(
                List.of("0 AMO_UNSUPPORTED_DT 0"),
                run(new Work().atomic(AtomicOp.SUM, AtomicType.BF16, Fabric.pattern(4, 1), Fabric.REGION, 0)));
        assertEquals(zeros(1 << 16), fabric.b.memory);
    }

    @ParameterizedTest
    @CsvSource({
        "MIN,INT8,5,0xFF,0,0xFF",
        "MIN,UINT8,5,0xFF,0,5",
        "MAX,INT64,-1,2,0,2",
        "MAX,UINT64,-1,2,0,-1",
        "SUM,UINT16,0xFFFF,2,0,1",
        "DIFF,INT32,5,7,0,0xFFFFFFFE",
        "PROD,INT32,6,7,0,42",
        "LXOR,UINT8,4,2,0,0",
        "BXOR,UINT8,4,2,0,6",
        "READ,UINT32,9,1,0,9",
        "WRITE,UINT32,9,1,0,1",
        "SUM,FLOAT,0x3FC00000,0x40100000,0,0x40700000",
        "LAND,FLOAT,0x40000000,0x40000000,0,0x3F800000",
        "PROD,DOUBLE,0x4000000000000000,0x4008000000000000,0,0x4018000000000000",
        "CSWAP,UINT64,5,5,8,8",
        "CSWAP,UINT64,5,4,8,5",
        "CSWAP_LT,INT16,5,0xFFFF,8,8",
        "CSWAP_GE,UINT32,5,4,8,5",
        "MSWAP,UINT8,0xF3,0xF0,0x14,0xE4"
    })
    void atomicsFetchTheOldValueAndLeaveTheNew(
            AtomicOp op, AtomicType type, long old, long operand, long swap, long expected) {
        int size = type.length();
        fabric.b.memory.putLong(8, old, LITTLE_ENDIAN);
        UnsafeBuffer operands = zeros(16);
        operands.putLong(0, operand, LITTLE_ENDIAN);
        operands.putLong(size, swap, LITTLE_ENDIAN);
        run(new Work()
                .fetchingAtomic(
                        op, type, new UnsafeBuffer(operands, 0, op.isSwap() ? 2 * size : size), Fabric.REGION, 8));
        assertEquals(
                List.of(old, expected),
                List.of(
                        operands.getLong(0, LITTLE_ENDIAN) & (-1L >>> (64 - 8 * size)),
                        fabric.b.memory.getLong(8, LITTLE_ENDIAN)));
    }

    @Test
    void anAtomicSpansPacketsAndAWriteWithHeaderDataCompletes() {
        UnsafeBuffer data = Fabric.pattern(20_000, 3);
        run(new Work().atomic(AtomicOp.SUM, AtomicType.INT32, data, Fabric.REGION, 0));
        assertEquals(data, new UnsafeBuffer(fabric.b.memory, 0, 20_000));
        run(new Work().write(data, Fabric.REGION, 0).headerData(77));
        List<Object> seen = new ArrayList<>();
        fabric.b.nic.poll(
                fabric.b.queue,
                done -> seen.addAll(List.of(
                        done.opcode(),
                        done.headerData(),
                        done.length(),
                        done.job().name())));
        assertEquals(List.of(Opcode.WRITE, 77L, 20_000L, "j"), seen);
    }

    @ParameterizedTest
    @CsvSource({
        "RETRY,RUD,NO_MATCH",
        "RETRY,ROD,UNDELIVERABLE",
        "DISCONNECT,RUD,UNDELIVERABLE",
        "DISCONNECT,ROD,UNDELIVERABLE"
    })
    void withNoBufferTheSenderFailsInTheEnd(QueueSettings.Policy policy, DeliveryMode mode, ReturnCode status) {
        withQueue(4, policy);
        assertEquals(
                List.of("0 " + status + " 0"), run(new Work().send(zeros(5000)).mode(mode)));
    }

    @ParameterizedTest
    @CsvSource({"RUD", "ROD"})
    void creditHoldsTheSenderForAsLongAsItTakesAndReleasesItAtOnce(DeliveryMode mode) {
        withQueue(4, QueueSettings.Policy.CREDIT);
        fabric.a.post(new Work().send(zeros(5000)).mode(mode));
        fabric.runFor(60_010_000_000L);
        assertEquals(List.of(), fabric.a.completions());
        fabric.b.nic.postReceive(fabric.b.queue, zeros(5000), 1);
        fabric.runFor(100_000);
        assertEquals(List.of("0 OK 5000"), fabric.a.completions());
    }

    @Test
    void oneTenantCannotFillASharedQueue() {
        withQueue(8, QueueSettings.Policy.RETRY);
        Jkey other = fabric.a.user.join(fabric.a.rig.admin.createJob(JobSpec.of("other", 3)));
        fabric.b
                .user
                .domain()
                .createEndpoint(EndpointSpec.relative(
                        fabric.b.user.join(fabric.b.rig.admin.createJob(JobSpec.of("other", 3))),
                        Labels.of(0, 1),
                        fabric.b.queue));
        for (int i = 0; i < 8; i++) {
            fabric.b.nic.postReceive(fabric.b.queue, zeros(8), i);
            fabric.a.post(new Work().send(zeros(8)));
        }
        fabric.settle();
        assertEquals(4, Collections.frequency(fabric.a.completions(), "0 OK 8"));
        fabric.a.nic.post(other, fabric.a.peer, fabric.a.queue, new Work().send(zeros(8)), fabric.now);
        fabric.settle();
        assertEquals(List.of("0 OK 8"), fabric.a.completions());
    }

    @Test
    void strangersUseASmallPoolThatExpiresAndPeersWithOnePdcidStayApart() {
        for (int host = 10; host < 110; host++) {
            Reason reason = fabric.b.inject(syn(new RequestBuilder().relative(99, 0, 1), "10.0.0." + host));
            assertEquals(host < 26 ? Reason.UNKNOWN_JOB : Reason.NO_RESOURCE, reason);
        }
        RequestBuilder write =
                new RequestBuilder().relative(2, 0, 1).opcode(Opcode.WRITE).memory(Fabric.REGION, 0);
        assertEquals(
                List.of(Reason.OK, Reason.OK, Reason.DUPLICATE),
                Stream.of("10.0.1.1", "10.0.1.2", "10.0.1.1")
                        .map(source -> fabric.b.inject(syn(write, source)))
                        .toList());
        assertEquals(Reason.UNSUPPORTED, fabric.b.inject(syn(write.opcode(Opcode.DEFERRABLE_SEND), "10.0.1.3")));
        fabric.runFor(11_000_000_000L);
        assertEquals(0, fabric.b.nic.pdcCount());
    }

    @Test
    void pdcidsGoRoundAndSkipZero() {
        PdcTable table = new PdcTable(
                new TransportSettings(), fabric.a.rig.device.tables().jobs(), 0xFFFE);
        List<Integer> ids = Stream.of(1, 2)
                .map(peerId -> {
                    Pdc pdc =
                            new Pdc(new Route(Peer.of(Rig.A, "10.0.0.1")), DeliveryMode.RUD, table.tenant(null), null);
                    table.add(pdc);
                    return pdc.id;
                })
                .toList();
        assertEquals(List.of(0xFFFF, 1), ids);
    }

    @Test
    void aTrimmedRequestIsSentAgainBeforeItsTimeout() {
        fabric.drop = flight -> fabric.sent.size() == 1;
        fabric.a.post(new Work().write(zeros(100), Fabric.REGION, 0));
        assertEquals(
                Reason.TRIMMED, fabric.b.inject(Fabric.trim(fabric.sent.get(0).frame())));
        assertEquals(0, fabric.b.nic.pdcCount());
        fabric.runFor(100_000);
        assertEquals(List.of("0 OK 100"), fabric.a.completions());
    }

    @Test
    void aRecordedSecureSessionCannotBeReplayed() {
        fabric = new Fabric(1, new TransportSettings(), QueueSettings.DEFAULT, true);
        UnsafeBuffer one = zeros(8);
        one.putLong(0, 1, LITTLE_ENDIAN);
        run(new Work().atomic(AtomicOp.SUM, AtomicType.UINT64, one, Fabric.REGION, 0));
        assertEquals(List.of(Reason.NEW_START_PSN, Reason.OK), fabric.b.reasons);
        fabric.runFor(60_000_000_000L);
        List.copyOf(fabric.sent).stream()
                .filter(flight -> flight.to() == fabric.b)
                .forEach(flight -> fabric.b.inject(flight.frame()));
        assertEquals(1, fabric.b.memory.getLong(0, LITTLE_ENDIAN));
    }

    @ParameterizedTest
    @CsvSource({"false,10.0.0.2,OK", "true,10.0.0.2,UNDELIVERABLE", "true,10.0.0.3,OK"})
    void aClearNackTouchesASecuredPdcOnlyInTheCompatibilitySetting(boolean accept, String source, ReturnCode status) {
        fabric = new Fabric(1, new TransportSettings().acceptClearNacks(accept), QueueSettings.DEFAULT, true);
        fabric.a.post(new Work().write(zeros(8), Fabric.REGION, 0));
        byte[] sealed = fabric.sent.get(0).frame();
        Envelope envelope = new Envelope(Encapsulation.DEFAULT);
        envelope.parse(sealed, 0, sealed.length, LinkType.ETHERNET, 0);
        Opener opener = new Opener();
        opener.open(
                new JobKey(Rig.testKey(5), Rig.material(1), null).state(),
                new UnsafeBuffer(sealed),
                envelope,
                new TssHeader().wrap(new UnsafeBuffer(sealed), envelope.uetOffset()));
        PdsRequest request = new PdsRequest().wrap(opener.plaintext(), 0);

        UnsafeBuffer forged = zeros(62);
        FrameWriter writer = Rig.writer(fabric.a.fep, source);
        writer.finishWithCrc(
                forged,
                new PdsNack()
                        .begin(forged, writer.begin(forged, 0), PdsType.NACK, NextHeader.NONE)
                        .set(PdsNack.NACK_CODE, NackCode.INV_DPDCID.code())
                        .set(PdsNack.PSN, request.get(PdsRequest.PSN))
                        .set(PdsNack.DPDCID, request.get(PdsRequest.SPDCID))
                        .end());
        assertEquals(Reason.PDS, fabric.a.inject(forged.byteArray()));
        fabric.settle();
        assertTrue(fabric.a.completions().get(0).contains(status.name()));
    }

    @Test
    void readDataStopsWhenTheJobIsRevoked() {
        fabric.b.memory.setMemory(0, 5000, (byte) 1);
        UnsafeBuffer into = zeros(5000);
        fabric.drop = flight -> flight.frame().length > 500;
        fabric.a.post(new Work().read(into, Fabric.REGION, 0));
        fabric.runFor(500_000);
        fabric.b.job.revoke();
        fabric.drop = flight -> false;
        fabric.settle();
        assertEquals(List.of("0 CANCELLED 0"), fabric.a.completions());
        assertEquals(zeros(5000), into);
    }

    @Test
    void aDatagramIsSentOnceAndTakenOnlyByAPostedBuffer() {
        assertEquals(List.of("0 OK 8"), run(new Work().send(zeros(8)).mode(DeliveryMode.UUD)));
        fabric.b.nic.postReceive(fabric.b.queue, zeros(8), 4);
        run(new Work().send(zeros(8)).mode(DeliveryMode.UUD));
        assertEquals(List.of(Reason.NO_ROOM, Reason.OK), fabric.b.reasons);
        fabric.b.job.revoke();
        assertEquals(List.of("4 CANCELLED 0"), fabric.b.completions());
    }

    private byte[] syn(RequestBuilder request, String source) {
        UnsafeBuffer frame = zeros(200);
        FrameWriter writer = Rig.writer(fabric.b.fep, source);
        int pds = writer.begin(frame, 0);
        int end = request.write(frame, pds);
        new PdsRequest().wrap(frame, pds).set(PdsRequest.SYN, true).set(PdsRequest.DPDCID, 0);
        return Arrays.copyOf(frame.byteArray(), writer.finishWithCrc(frame, end));
    }
}
