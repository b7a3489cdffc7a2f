package org.uetmodel.emu.replay;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.uetmodel.emu.Captures;
import org.uetmodel.emu.Examples;
import org.uetmodel.emu.Run;

class ReplayTest {
    @TempDir
    Path dir;

    @Test
    void theExampleIsWhatOurEncoderWritesAndTellsItsStory() throws IOException {
        assertArrayEquals(Examples.tenants(), Files.readAllBytes(Path.of(Run.CAPTURE)));
        List<String> rows = Run.uet("replay", "-c", Run.CONFIG, Run.CAPTURE, "--verdicts", "-")
                .lines();
        assertEquals(
                List.of(
                        "1,deliver,ok,OK,train,rank0/shared",
                        "2,deliver,ok,OK,eval,rank0/shared",
                        "3,deliver,ok,OK,eval,rank0/scores",
                        "4,deliver,ok,OK,render,painter/tiles"),
                rows.subList(1, 5));
        assertEquals(
                List.of("21,deliver,ok,OK,train,storage/io", "22,refuse,job_not_allowed,BAD_JOB_ID,eval,"),
                rows.subList(21, 23));
    }

    @Test
    void theSummaryLeadsWithWhatWentWrong() {
        List<String> lines = Run.uet("replay", "-c", Run.CONFIG, Run.CAPTURE).lines();
        assertEquals("32 frames: 24 deliver, 8 refuse", lines.get(0));
        assertEquals(
                "job_not_allowed refuse 3 22 eval pid 7 index 1", lines.get(3).replaceAll(" +", " "));
        Map<String, String> json =
                Run.uet("replay", "-c", Run.CONFIG, Run.CAPTURE, "--json").json();
        assertEquals(
                List.of("32", "8", "24", "11"),
                Stream.of("/frames", "/verdicts/refuse", "/reasons/ok", "/queues/0/packets")
                        .map(json::get)
                        .toList());
    }

    @Test
    void aLikelySettingIsNamed() throws IOException {
        String config = Files.readString(Path.of(Run.CONFIG));
        Run.uet(
                        "replay",
                        "-c",
                        Files.writeString(dir.resolve("a"), config.replace("device:", "device:\n  udp-port: 49150")),
                        Run.CAPTURE)
                .assertSays("udp-port: 4793");
        Run.uet(
                        "replay",
                        "-c",
                        Files.writeString(dir.resolve("a"), config.replace("device:", "device:\n  crc: false")),
                        Run.CAPTURE)
                .assertSays("crc: true");
        byte[] frame = Captures.train();
        frame[frame.length - 1]++;
        Run.uet("replay", "-c", Run.CONFIG, Captures.pcap(dir.resolve("b"), 1, List.of(frame)))
                .assertSays("from 10.0.0.1", "crc: false");
    }

    @Test
    void eventsFallOnTheSameFrameOnAnyNumberOfThreads() throws IOException, InterruptedException {
        Path capture = Captures.pcap(dir.resolve("a"), 1, Collections.nCopies(60_000, Captures.train()));
        Path config = Files.writeString(
                dir.resolve("c"),
                Files.readString(Path.of(Run.CONFIG))
                        + IntStream.range(1, 60)
                                .mapToObj(i -> "  - {before-frame: " + (1000 * i + 1)
                                        + ", set-generation: {process: rank0, job: train, generation: " + i % 2
                                        + "}}\n")
                                .collect(joining("", "events:\n", "")));
        Set<String> outputs = IntStream.of(1, 2, 3, 8)
                .mapToObj(threads -> Run.uet("replay", "-c", config, capture, "--threads", threads, "--verdicts", "-")
                        .ok())
                .collect(Collectors.toSet());
        assertEquals(
                Set.of(Run.bash(dir, "cat a | uet replay -c c - --threads 3 --verdicts -")
                        .ok()),
                outputs);
        assertEquals(
                30_000,
                outputs.iterator()
                        .next()
                        .lines()
                        .filter(row -> row.contains("bad_generation"))
                        .count());
    }

    @Test
    void anOutputNeverReplacesAnInputAndAppearsOnlyWhole() throws IOException {
        Path capture = Files.copy(Path.of(Run.CAPTURE), dir.resolve("in"));
        Run.uet(
                        "replay",
                        "-c",
                        Run.CONFIG,
                        capture,
                        "--verdicts",
                        Files.createSymbolicLink(dir.resolve("link"), capture))
                .assertRefused("is an input");
        Path old = Files.writeString(dir.resolve("old.csv"), "kept");
        Run.uet("replay", "-c", Run.CONFIG, Run.CONFIG, "--verdicts", old).assertRefused("not a capture");
        assertEquals("kept", Files.readString(old));
        assertEquals(3, dir.toFile().list().length);
        Run.uet("replay", "-c", Run.CONFIG, capture, "--verdicts", "/dev/full").assertRefused("/dev/full", "No space");
    }

    @Test
    void standardInputAClosedPipeAndAnInterrupt() throws IOException, InterruptedException {
        Captures.pcap(dir.resolve("big"), 1, Collections.nCopies(50_000, Captures.train()));
        assertEquals(
                new Run(0, "Frame 1\n", ""),
                Run.bash(dir, "gzip -c big | uet decode - | head -1; exit ${PIPESTATUS[1]}"));
        // The capture outgrows the pipe, so uet has read most of it by the time that cat returns.
        Run.bash(
                        dir,
                        "mkfifo live; uet replay -c $EXAMPLES/tenants.yaml live & pid=$!; exec 3>live; cat big >&3; kill -TERM $pid; wait $pid")
                .assertSays(" frames: ", "rank0/shared");
    }

    @Test
    void decodeShowsATreeAndRefusesAnUnknownField() {
        Run.uet("decode", Run.CAPTURE)
                .assertSays(
                        "Frame 32\n", "  SES standard request\n    uet.ses.std.opcode: 5 (SEND)\n", "uet.crc.valid: 1");
        Run.uet("decode", Run.CAPTURE, "-e", "uet.ses.std.jobid").assertRefused("'uet.ses.std.job_id'");
        Run.uet("replay", "--bogus").assertRefused("uet replay --help");
    }
}
