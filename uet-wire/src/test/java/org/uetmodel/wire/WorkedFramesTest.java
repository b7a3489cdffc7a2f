package org.uetmodel.wire;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Four frames, read from literal bytes and written into a dirty buffer. */
class WorkedFramesTest {
    private static final byte[] WRITE = hex(
            "02000000 00020200 00000001 0800 4502005c 00004000 4011b68b c0000201 c0000202 c00112b9 00480000 118cfffd 01020304 00110002",
            "010f0007 05abcdef 01230456 00000000 00001000 00000009 80000000 00000042 11223344 55667788 00000004 deadbeef bb86204a");
    private static final byte[] ACK = hex(
            "02000000 00010200 00000002 0800 45b8004c 00004000 4011b5e5 c0000202 c0000201 c00112b9 00380000",
            "42220003 01020301 00220011 0008ffff 00000000 00000010 000a8500 0001ffff 011b0007 00abcdef 00000000 92041425");
    private static final byte[] NACK = hex(
            "02000000 00010200 00000002 86dd 6b800000 0018fd40 20010db8 00000000 00000000 00000002",
            "20010db8 00000000 00000000 00000001 c0010000 50100100 01020304 00000011 00000000 82c2f411");
    private static final byte[] TRIMMED = hex(
            "02000000 00020200 00000001 0800 4522002c 00004000 4011b69b c0000201 c0000202 c00112b9 00480000",
            "118cfffd 01020304 00110002 010f0007");

    private final UetHeaders frame = new UetHeaders(Encapsulation.DEFAULT);
    private final FrameWriter writer = new FrameWriter(Encapsulation.DEFAULT).entropy(0xC001);
    private final UnsafeBuffer out = new UnsafeBuffer(new byte[200]);

    @BeforeEach
    void dirty() {
        out.setMemory(0, out.capacity(), (byte) 0xA5);
    }

    @Test
    void readsAWrite() {
        UnsafeBuffer in = parse(WRITE);
        assertEquals("192.0.2.1 192.0.2.2 2", frame.source() + " " + frame.destination() + " " + frame.ecn());
        PdsRequest pds = new PdsRequest().wrap(in, frame.pdsOffset());
        assertEquals(0x01020301, pds.clearPsn());
        assertEquals(0x01020302, pds.startPsn());
        assertEquals(List.of(0xABCDEF, 0x123, 0x456), List.of(frame.jobId(), frame.pidOnFep(), frame.resourceIndex()));
        assertEquals(
                List.of(0x8000000000000042L, 0x1000L, 4L, 0L),
                List.of(frame.memoryKey(), frame.bufferOffset(), frame.requestLength(), frame.messageOffset()));
        assertEquals(
                0x1122334455667788L,
                new StandardRequest().wrap(in, frame.sesOffset()).get(StandardRequest.HEADER_DATA));
    }

    @Test
    void writesAWrite() {
        assertWritten(WRITE, writer.finishWithCrc(out, writeRequest(0)));
    }

    @Test
    void readsAndWritesAnAck() {
        PdsAck read = new PdsAck().wrap(parse(ACK), frame.pdsOffset());
        assertEquals(
                List.of(0x01020304, 0x01020300, 5),
                List.of(read.ackPsn(), read.sackBase(), read.getInt(PdsAck.RCV_CWND_PEND)));

        int at = from("192.0.2.2", "192.0.2.1", 2, 1).trafficClass(46, 0).begin(out, 0);
        at = new PdsAck()
                .begin(out, at, PdsType.ACK_CC, NextHeader.RESPONSE)
                .set(PdsAck.M, true)
                .set(PdsAck.REQ, PdsAck.REQ_CLEAR)
                .set(PdsAck.ACK_PSN_OFFSET, 3)
                .set(PdsAck.PSN, 0x01020301)
                .set(PdsAck.SPDCID, 0x22)
                .set(PdsAck.DPDCID, 0x11)
                .set(PdsAck.MPR, 8)
                .set(PdsAck.SACK_PSN_OFFSET, -1)
                .set(PdsAck.SACK_BITMAP, 0x10)
                .set(PdsAck.SERVICE_TIME, 10)
                .set(PdsAck.RC, true)
                .set(PdsAck.RCV_CWND_PEND, 5)
                .set(PdsAck.RCVD_BYTES, 1)
                .set(PdsAck.OOO_COUNT, 0xFFFF)
                .end();
        at = new PlainResponse()
                .begin(out, at, ResponseOpcode.RESPONSE, ReturnCode.BAD_JOB_ID)
                .set(PlainResponse.MESSAGE_ID, 7)
                .set(PlainResponse.JOB_ID, 0xABCDEF)
                .end();
        assertWritten(ACK, writer.finishWithCrc(out, at));
    }

    @Test
    void readsAndWritesANackOverNativeIpv6() {
        assertEquals(
                NackCode.TRIMMED.code(),
                new PdsNack().wrap(parse(NACK), frame.pdsOffset()).get(PdsNack.NACK_CODE));
        assertEquals("2001:db8::2 46", frame.source() + " " + frame.dscp());

        int at = from("2001:db8::2", "2001:db8::1", 2, 1)
                .trafficClass(46, 0)
                .overUdp(false)
                .begin(out, 0);
        at = new PdsNack()
                .begin(out, at, PdsType.NACK, NextHeader.NONE)
                .set(PdsNack.RETX, true)
                .set(PdsNack.NACK_CODE, 1)
                .set(PdsNack.PSN, 0x01020304)
                .set(PdsNack.DPDCID, 0x11)
                .end();
        assertWritten(NACK, writer.finishWithCrc(out, at));
    }

    @Test
    void readsAndWritesATrimmedFrame() {
        assertEquals(Envelope.Outcome.UET, frame.parse(TRIMMED, 0, TRIMMED.length, LinkType.ETHERNET, 0));
        assertEquals(List.of(8, 0x48, true), List.of(frame.dscp(), frame.udpLength(), frame.isPlainIp()));
        assertEquals(UetHeaders.Completeness.SHORT, frame.parseHeaders(TRIMMED, frame.uetOffset(), frame.ipEnd()));

        writeRequest(8);
        writer.finish(out, TRIMMED.length);
        out.putShort(38, (short) 0x48, BIG_ENDIAN);
        assertWritten(TRIMMED, TRIMMED.length);
    }

    @Test
    void anyFlippedBitFailsTheChecksumOrTheCrcExceptInTheUdpChecksum() {
        for (int bit = 14 * 8; bit < WRITE.length * 8; bit++) {
            byte[] bytes = WRITE.clone();
            bytes[bit / 8] ^= (byte) (1 << (bit % 8));
            boolean sound = frame.parse(bytes, 0, bytes.length, LinkType.ETHERNET, 0) == Envelope.Outcome.UET
                    && frame.isPlainIp()
                    && new UetCrc().matches(bytes, frame);
            assertEquals(bit / 8 == 40 || bit / 8 == 41, sound, "bit " + bit);
        }
    }

    @Test
    void theQuickChecksumTestAgreesWithFolding() {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 200_000; i++) {
            long sum = i % 2 == 0 ? 1 + random.nextLong(1L << 35) : 0xFFFFL * random.nextInt(1, 1 << 19);
            assertEquals(Ip.foldChecksum(sum) == 0xFFFF, Ip.checksumHolds(sum), "sum " + sum);
        }
    }

    @Test
    void aValueTooWideForItsFieldIsRefused() {
        assertThrows(
                IllegalArgumentException.class,
                () -> new StandardRequest().begin(out, 0, Opcode.SEND).set(StandardRequest.JOB_ID, 1 << 24));
        assertFalse(new PdsAck().tryWrap(new UnsafeBuffer(ACK), 42, 42 + 31));
    }

    @ParameterizedTest
    @CsvSource({
        "FD00:0:0::0002,fd00::2",
        "::,::",
        "1::,1::",
        "::1,::1",
        "1:0:0:2:0:0:0:3,1:0:0:2::3",
        "1:2:3:4:5:6:0:8,1:2:3:4:5:6:0:8",
        "::ffff:1.2.3.4,::ffff:102:304",
        "10.0.0.2,10.0.0.2"
    })
    void addressesPrintInTheirShortForm(String given, String printed) {
        assertEquals(printed, IpAddress.parse(given).toString());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "localhost",
                "10.1",
                "010.0.0.1",
                "1.2.3.4.",
                "1.2.3.256",
                "fd00::2%eth0",
                "1::2::3",
                "10.1.0.1/16",
                "10.0.0.0/33"
            })
    void namesAndAmbiguousAddressesAreRefused(String text) {
        assertThrows(IllegalArgumentException.class, () -> IpPrefix.parse(text));
    }

    private int writeRequest(int dscp) {
        int at = from("192.0.2.1", "192.0.2.2", 1, 2).trafficClass(dscp, 2).begin(out, 0);
        at = new PdsRequest()
                .begin(out, at, PdsType.RUD_REQ, NextHeader.REQUEST_STD)
                .set(PdsRequest.AR, true)
                .set(PdsRequest.SYN, true)
                .set(PdsRequest.CLEAR_PSN_OFFSET, -3)
                .set(PdsRequest.PSN, 0x01020304)
                .set(PdsRequest.SPDCID, 0x11)
                .set(PdsRequest.PSN_OFFSET, 2)
                .end();
        at = new StandardRequest()
                .begin(out, at, Opcode.WRITE)
                .set(StandardRequest.FLAGS, 0x0F)
                .set(StandardRequest.MESSAGE_ID, 7)
                .set(StandardRequest.RI_GENERATION, 5)
                .set(StandardRequest.JOB_ID, 0xABCDEF)
                .set(StandardRequest.PID_ON_FEP, 0x123)
                .set(StandardRequest.RESOURCE_INDEX, 0x456)
                .set(StandardRequest.BUFFER_OFFSET, 0x1000)
                .set(StandardRequest.INITIATOR, 9)
                .set(StandardRequest.MATCH_BITS, 0x8000000000000042L)
                .set(StandardRequest.HEADER_DATA, 0x1122334455667788L)
                .set(StandardRequest.REQUEST_LENGTH, 4)
                .end();
        out.putInt(at, 0xDEADBEEF, BIG_ENDIAN);
        return at + 4;
    }

    private FrameWriter from(String source, String destination, int sourceMac, int destinationMac) {
        return writer.addresses(IpAddress.parse(source), IpAddress.parse(destination))
                .macs(0x020000000000L + sourceMac, 0x020000000000L + destinationMac);
    }

    private UnsafeBuffer parse(byte[] bytes) {
        assertEquals(Envelope.Outcome.UET, frame.parse(bytes, 0, bytes.length, LinkType.ETHERNET, 0));
        assertTrue(new UetCrc().matches(bytes, frame));
        assertEquals(
                UetHeaders.Completeness.WHOLE,
                frame.parseHeaders(bytes, frame.uetOffset(), frame.ipEnd() - UetCrc.LENGTH));
        return new UnsafeBuffer(bytes);
    }

    private void assertWritten(byte[] expected, int end) {
        assertEquals(HexFormat.of().formatHex(expected), HexFormat.of().formatHex(out.byteArray(), 0, end));
    }

    private static byte[] hex(String first, String second) {
        return HexFormat.of().parseHex((first + second).replace(" ", ""));
    }
}
