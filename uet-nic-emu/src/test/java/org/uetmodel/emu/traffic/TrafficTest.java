package org.uetmodel.emu.traffic;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.uetmodel.emu.Captures;
import org.uetmodel.emu.Conversation;
import org.uetmodel.emu.Needs;
import org.uetmodel.emu.Run;
import org.uetmodel.emu.replay.VerdictWriter;
import org.uetmodel.wire.Encapsulation;
import org.uetmodel.wire.Envelope;
import org.uetmodel.wire.FrameWriter;
import org.uetmodel.wire.IpAddress;
import org.uetmodel.wire.LinkType;
import org.uetmodel.wire.NextHeader;
import org.uetmodel.wire.Opcode;
import org.uetmodel.wire.RequestBuilder;
import org.uetmodel.wire.ReturnCode;
import org.uetmodel.wire.UetHeaders;

class TrafficTest {
    @TempDir
    Path dir;

    private final Conversation talk = new Conversation();

    @Test
    void checkFindsNothingOnOurOwnNics() throws IOException {
        Run run = Run.uet("check", "-c", Conversation.RIGHT, talk.write(dir.resolve("a")), "--strict", "--json");
        run.ok();
        assertEquals(
                List.of("0", run.json().get("/requests")),
                List.of(
                        run.json().get("/disagreed"),
                        ""
                                + (Long.parseLong(run.json().get("/agreed"))
                                        + Long.parseLong(run.json().get("/lack_of_resources")))));
        Run.uet("check", "-c", Run.CONFIG, Run.CAPTURE).assertRefused("no request was paired");
    }

    @ParameterizedTest
    @CsvSource({
        "BAD_INDEX,OK,accepted_what_must_be_refused,accepted_what_must_be_refused",
        "OK,BAD_PID,refused_what_is_valid,refused_what_is_valid",
        "BAD_MKEY,BAD_ADDR,other_return_code,other_return_code",
        "BAD_INDEX,UNDELIVERABLE,,other_return_code",
        "OP_VIOLATION,BAD_ADDR,,other_return_code",
        "OK,NO_MATCH,,"
    })
    void checkFindsEachPlantedFault(ReturnCode real, ReturnCode planted, String fault, String strictFault)
            throws IOException {
        UetHeaders headers = new UetHeaders(Encapsulation.DEFAULT);
        byte[] reply = talk.frames.stream()
                .filter(frame -> headers.parse(frame, 0, frame.length, LinkType.ETHERNET, 0) == Envelope.Outcome.UET
                        && headers.parseHeaders(frame, headers.uetOffset(), frame.length)
                                == UetHeaders.Completeness.WHOLE
                        && headers.nextHeader() == NextHeader.RESPONSE
                        && frame[headers.sesOffset() + 1] == real.code())
                .findFirst()
                .orElseThrow();
        reply[headers.sesOffset() + 1] = (byte) planted.code();
        Run lenient = Run.uet("check", "-c", Conversation.RIGHT, talk.write(dir.resolve("a")), "--json");
        assertEquals(fault, lenient.json().get("/findings/0/fault"));
        assertEquals(fault == null ? 0 : 1, lenient.status());
        assertEquals(
                strictFault,
                Run.uet("check", "-c", Conversation.RIGHT, dir.resolve("a"), "--json", "--strict")
                        .json()
                        .get("/findings/0/fault"));
    }

    @Test
    void theTransportFollowsACaptureAndRepliesUnderItsPdcids() throws IOException {
        Run run = Run.uet(
                "replay",
                "-c",
                Conversation.RIGHT,
                talk.write(dir.resolve("a")),
                "--responses",
                dir.resolve("r"),
                "--verdicts",
                "-");
        assertEquals(
                talk.reasons,
                run.lines().stream()
                        .skip(1)
                        .map(row -> row.split(",", -1)[2])
                        .filter(reason -> !reason.equals("outbound"))
                        .toList());

        List<byte[]> late = talk.frames.subList(5, 12);
        Path midStream = Captures.pcap(
                dir.resolve("b"), 1, Stream.concat(late.stream(), late.stream()).toList());
        Run.uet("replay", "-c", Conversation.RIGHT, midStream, "--responses", dir.resolve("r"))
                .assertSays("duplicate");
        assertEquals(
                Set.of(Run.uet("decode", midStream, "-e", "uet.pds.dpdcid")
                        .lines()
                        .get(0)),
                Set.copyOf(Run.uet("decode", dir.resolve("r"), "-e", "uet.pds.spdcid")
                        .lines()));
        Run.uet("replay", "-c", Conversation.RIGHT, midStream, "--no-buffers").assertSays("no_buffer");
    }

    @Test
    void flowsShowJobsSdisReadDataAndReturnCodes() throws IOException {
        Run run = Run.uet("flows", talk.write(dir.resolve("a")));
        run.assertSays("SDI 5", "BAD_INDEX 1", "AMO_UNALIGNED 1");
        assertTrue(
                run.out().replaceAll(" +", " ").matches("(?s).*JobID 2 10.0.0.1 10.0.0.2 16 30,040 0 \\d+ 0 9,000 .*"),
                run.out());
    }

    @Test
    void inferFindsTheDialectAndFollowsGenerations() throws IOException {
        FrameWriter writer = new FrameWriter(new Encapsulation(49150, 253))
                .vlans(7)
                .addresses(IpAddress.parse("fd00::1"), IpAddress.parse("fd00::2"));
        List<RequestBuilder> requests = new ArrayList<>(IntStream.range(0, 64)
                .mapToObj(label -> new RequestBuilder().relative(5, label / 8, label % 8))
                .toList());
        requests.addAll(List.of(
                new RequestBuilder().relative(5, 1, 1).generation(3),
                new RequestBuilder()
                        .absolute(9, 7, 1)
                        .opcode(Opcode.READ)
                        .memory(9, 100)
                        .requestLength(28),
                new RequestBuilder().initiatorError(true)));
        Path capture = Captures.pcap(
                dir.resolve("a"),
                1,
                requests.stream().map(request -> request.toFrame(writer)).toList());
        Run inferred = Run.uet("infer", capture);
        inferred.assertSays(
                "is no policy",
                "udp-port: 49150",
                "pid: 0-7, index: 0-7",
                "length: 128, access: read",
                "initiator_error: 1 frame, such as 67");
        assertEquals(
                "66",
                Run.uet("replay", "-c", Files.writeString(dir.resolve("c"), inferred.out()), capture, "--json")
                        .json()
                        .get("/reasons/ok"));
        Run.uet("infer", talk.write(dir.resolve("b")), "--local", "10.0.0.2").assertSays("needs keys for SDI 5");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "captures/uet/xdp2/uet_pds.pcap",
                "captures/uet/xdp2/uet_ses.pcap",
                "captures/uet/wireshark-coverage/uet-coverage.pcap"
            })
    void whatInferCannotDeliverNoConfigurationCouldAndItIsNamed(String name) throws IOException {
        String yaml = Run.uet("infer", Needs.shared(name)).ok();
        List<String> reasons = Run.uet(
                        "replay",
                        "-c",
                        Files.writeString(dir.resolve("c"), yaml),
                        Needs.shared(name),
                        "--verdicts",
                        "-")
                .lines()
                .stream()
                .skip(1)
                .map(row -> row.split(",", -1)[2])
                .toList();
        for (String reason : reasons) {
            boolean inherent = reason.matches("bad_header|bad_opcode|initiator_error|bad_request_length")
                    && yaml.contains("# Not delivered: " + reason);
            assertTrue(
                    inherent || reason.matches("ok|pds|not_uet|unknown_sdi") || yaml.contains("# Not delivered: "),
                    reason);
        }
        long named = Pattern.compile("(?m)^# Not delivered: .*?(\\d+) frames?, such")
                .matcher(yaml)
                .results()
                .mapToLong(match -> Long.parseLong(match.group(1)))
                .sum();
        assertEquals(
                named,
                reasons.stream()
                        .filter(reason -> !reason.matches("ok|pds|not_uet|unknown_sdi"))
                        .count(),
                yaml + reasons);
    }

    @Test
    void aMirrorOfAThousandHostsIsInferredAndReplayed() throws IOException {
        List<byte[]> frames = new ArrayList<>();
        for (int host = 0; host < 1000; host++) {
            byte[] inner = new RequestBuilder()
                    .relative(1 + host % 7, 0, 1)
                    .payload(new byte[100])
                    .toFrame(Captures.writer(0)
                            .addresses(
                                    IpAddress.parse("10.9.9.9"),
                                    IpAddress.parse("10.1." + host / 250 + "." + host % 250)));
            frames.add(
                    switch (host % 4) {
                        case 0 -> tunnel(47, "100088be 00000001 10000400 00000000", Arrays.copyOf(inner, 128));
                        case 1 -> tunnel(47, "100022eb 00000001 20000000 00000000 00000001 0000000000000000", inner);
                        case 2 -> tunnel(17, "c00012b5 00000000 08000000 00000100", inner);
                        default -> tunnel(47, "20000800 00000009", Arrays.copyOfRange(inner, 14, inner.length));
                    });
        }
        Path mirror = Captures.pcap(dir.resolve("m"), 1, frames);
        assertEquals(
                1000,
                Run.uet("infer", mirror, "--decap", "--out", dir.resolve("hosts"))
                        .lines()
                        .size());
        List<String> rows = Run.uet(
                        "replay", "-c", dir.resolve("hosts"), mirror, "--decap", "--verdicts", "-", "--only", "deliver")
                .lines();
        assertEquals(
                List.of(VerdictWriter.HEADER + ",device", "1000,deliver,ok,OK,job6,ranks6/rx,10.1.3.249"),
                List.of(rows.get(0), rows.get(1000)));

        Path cut = Captures.pcap(dir.resolve("cut"), 1, List.of(Arrays.copyOf(Captures.train(), 102)));
        Run.uet("replay", "-c", Run.CONFIG, cut).assertSays("bad_frame_length");
        Run.uet("replay", "-c", Run.CONFIG, cut, "--truncated").assertSays("1 deliver", "unverified");
    }

    private static byte[] tunnel(int protocol, String header, byte[] inner) {
        byte[] payload = Captures.join(HexFormat.of().parseHex(header.replace(" ", "")), inner);
        return Captures.join(
                ByteBuffer.allocate(34)
                        .putInt(12, 0x0800_4500)
                        .putShort(16, (short) (20 + payload.length))
                        .put(23, (byte) protocol)
                        .array(),
                payload);
    }
}
