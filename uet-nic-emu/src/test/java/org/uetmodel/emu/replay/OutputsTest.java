package org.uetmodel.emu.replay;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.uetmodel.emu.Captures;
import org.uetmodel.emu.Needs;
import org.uetmodel.emu.Run;
import org.uetmodel.wire.RequestBuilder;

class OutputsTest {
    private static final String HOSTILE = """
            device: {feps: {name: a, port: 1, ip: 10.0.0.2}}
            jobs: [{name: "<script>alert(1)</script>", id: 1, members: "=cmd()"}, {name: ../x, id: 2, members: "=cmd()"}, {name: 'a"b,c', id: 3}]
            processes: {name: "=cmd()", endpoints: [{job: "<script>alert(1)</script>", pid: 0, index: 1, queue: q}, {job: ../x, pid: 0, index: 1, queue: q}]}
            """;

    @TempDir
    Path dir;

    private Run replayHostile(Object... more) throws IOException {
        Path capture = Captures.pcap(
                dir.resolve("in"),
                IntStream.of(1, 2, 3)
                        .mapToObj(jobId -> new RequestBuilder().relative(jobId, 0, 1))
                        .toArray(RequestBuilder[]::new));
        return Run.uet(Stream.concat(
                        Stream.of("replay", "-c", Files.writeString(dir.resolve("nic.yaml"), HOSTILE), capture),
                        Stream.of(more))
                .toArray());
    }

    @Test
    void namesStayTextInCsvLabelsAndFileNames() throws IOException {
        assertEquals(
                List.of("2,deliver,ok,OK,../x,'=cmd()/q", "3,refuse,unknown_pid,BAD_PID,\"a\"\"b,c\","),
                replayHostile("--verdicts", "-", "--split", dir.resolve("out"), "--counters", dir.resolve("n"))
                        .lines()
                        .subList(2, 4));
        assertEquals(
                Set.of("%3Cscript%3Ealert%281%29%3C%2Fscript%3E.pcapng", "%2E.%2Fx.pcapng", "a%22b%2Cc.pcapng"),
                Set.of(dir.resolve("out").toFile().list()));
        Run.uet("stat", dir.resolve("n"), "--prometheus").assertSays("uet_job=\"a\\\"b,c\"} 1\n");
    }

    @Test
    void theReportLoadsWithNoErrorAndAsksForNothing() throws IOException, InterruptedException {
        replayHostile("--report", dir.resolve("r.html")).ok();
        String page = Files.readString(dir.resolve("r.html"));
        assertTrue(page.contains("&lt;script&gt;") && page.contains("STOP") && !page.contains("<script"), page);
        Needs.program("chromium");
        Run browser = Run.bash(
                dir,
                "chromium --headless --no-sandbox --disable-gpu --no-first-run --disable-background-networking --disable-component-update --disable-sync"
                        + " --host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir=profile --enable-logging=stderr --log-net-log=net.json --dump-dom file://$PWD/r.html");
        browser.assertSays("Verdicts over time", "&lt;script&gt;alert(1)");
        assertFalse(browser.err().contains("CONSOLE"), browser.err());
        assertFalse(Files.readString(dir.resolve("net.json")).matches("(?s).*\"initiator\":\"(null|file:).*"));
    }

    @Test
    void filtersSelectFramesForAnnotationAndSplitting() throws IOException {
        Run run = Run.uet(
                "replay",
                "-c",
                Run.CONFIG,
                Run.CAPTURE,
                "--only",
                "refuse",
                "--only",
                "job=eval",
                "--annotate",
                dir.resolve("a"),
                "--fail-on",
                "bad_mkey");
        assertEquals(1, run.status());
        assertEquals(
                4,
                Run.uet("decode", dir.resolve("a"), "-e", "frame.number")
                        .lines()
                        .size());
        assertTrue(new String(Files.readAllBytes(dir.resolve("a")), US_ASCII)
                .contains("refuse bad_mkey rc=BAD_MKEY job=eval"));

        Run.uet(
                        "replay",
                        "-c",
                        Run.CONFIG,
                        Run.CAPTURE,
                        "--split",
                        dir.resolve("s"),
                        "--split-by",
                        "queue",
                        "--fail-on",
                        "drop")
                .ok();
        Run.uet("replay", "-c", Run.CONFIG, dir.resolve("s/rank0%2Fshared.pcapng"))
                .assertSays("11 frames: 11 deliver");
        Run.uet("replay", "-c", Run.CONFIG, Run.CAPTURE, "--fail-on", "job=trian")
                .assertRefused("did you mean 'train'");
    }
}
