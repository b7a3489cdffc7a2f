package org.uetmodel.emu.inspect;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.uetmodel.core.steering.Reason;
import org.uetmodel.emu.Run;

class InspectTest {
    private static final String RICH = """
            device: {trimmed-dscp: 8, feps: [{name: a, port: 1, ip: 10.0.0.2}, {name: b, port: 2, vlan: 9, ip: "fd00::2"}]}
            keys:
              - {name: k, sdi: 5, mode: server, test: true, an0: &secret "00112233445566778899aabbccddeeff00112233445566778899aabbccddeeff"}
              - {name: real, sdi: 6, mode: direct, an1: *secret}
            cgroups: {path: /t, max: {hca_object: 100}}
            jobs:
              - {name: open, id: 1, scope: {port: 1}, members: [p, q]}
              - {name: sealed, id: 2, key: k, members: p}
              - {name: private, id: 3, key: real, members: q}
            processes:
              - name: p
                cgroup: /t
                endpoints: [{job: open, pid: 0, index: 1-4, queue: rx}, {job: sealed, pid: 0, index: 1, queue: rx}]
                regions: [{key: 1, length: 64, access: read, job: any}]
                handles: {name: h, peer: 10.9.0.1, key: {sdi: 0x800000, mode: direct, test: true, an0: *secret}}
              - {name: q, endpoints: [{pid: 7, index: 1, allow: open, queue: io}, {job: private, pid: 0, index: 1, queue: own}]}
            """;

    @TempDir
    Path dir;

    private Path config;

    @BeforeEach
    void write() throws IOException {
        config = Files.writeString(dir.resolve("nic.yaml"), RICH);
    }

    @Test
    void coverHasAFrameForEveryReasonAndExplainAgreesOnEach() throws IOException {
        Run.uet("gen", "-c", config, "-o", dir.resolve("cover.pcapng"), "--cover")
                .ok();
        List<String> rows = Files.readAllLines(dir.resolve("cover.csv"));
        assertEquals(
                rows,
                Run.uet("replay", "-c", config, dir.resolve("cover.pcapng"), "--verdicts", "-")
                        .lines());
        List<String> reasons =
                rows.stream().skip(1).map(row -> row.split(",", -1)[2]).toList();
        assertEquals(
                Stream.of(Reason.values())
                        .limit(Reason.OK.ordinal() + 1L)
                        .map(Reason::label)
                        .toList(),
                reasons);
        for (int frame = 1; frame <= reasons.size(); frame++) {
            Run run = Run.uet("explain", "-c", config, dir.resolve("cover.pcapng"), frame);
            run.assertSays(" " + reasons.get(frame - 1));
            assertEquals(frame < reasons.size(), run.ok().contains("\nSTOP"), run.out());
        }
    }

    @Test
    void aSeedGivesOneCaptureInTheChosenMix() throws IOException {
        for (String name : List.of("a", "b")) {
            Map<String, String> summary = Run.uet(
                            "gen",
                            "-c",
                            config,
                            "-o",
                            dir.resolve(name),
                            "--mix",
                            "ok=9,bad_crc=1",
                            "--frames",
                            2000,
                            "--json")
                    .json();
            assertEquals(200, Integer.parseInt(summary.get("/reasons/bad_crc")), 50);
        }
        assertEquals(-1, Files.mismatch(dir.resolve("a"), dir.resolve("b")));
        Run.uet("gen", "-c", Run.CONFIG, "-o", "-", "--mix", "ok=1000000,key_required=1")
                .assertRefused("cannot produce key_required");
    }

    @Test
    void explainNamesTheEntryAndTheNearestMiss() {
        Run.uet("explain", "-c", Run.CONFIG, Run.CAPTURE, 30)
                .assertSays(
                        "job eval (JobID 3) exists on 10.0.0.2 port 1 VLAN 100; this frame has 10.0.0.2 port 1 VLAN 200 (examples/tenants.yaml:9)");
        Run.uet("explain", "-c", Run.CONFIG, Run.CAPTURE, 2).assertSays("feeds rank0/shared", "tenants.yaml:18");
        assertEquals(
                "out_of_bounds",
                Run.uet("explain", "-c", Run.CONFIG, Run.CAPTURE, 28, "--json")
                        .json()
                        .get("/reason"));
        Run.uet("explain", "-c", Run.CONFIG, Run.CAPTURE, 33).assertRefused("ends before frame 33");
    }

    @Test
    void replayConfirmsEveryWitnessOfTheAudit() {
        Run audit =
                Run.uet("audit", "-c", config, "--witnesses", dir.resolve("w"), "--json", "--fail-on", "shared-key");
        assertEquals(1, audit.status());
        Map<String, String> json = audit.json();
        assertEquals(
                List.of("shared-queue", "shared-region", "any", "no-key", "shared-key"),
                json.keySet().stream()
                        .filter(path -> path.endsWith("/flag"))
                        .map(json::get)
                        .toList());
        List<String> rows = Run.uet(
                        "replay", "-c", config, dir.resolve("w"), "--verdicts", "-", "--fail-on", "refuse,drop,ignore")
                .lines();
        assertEquals(List.of("1,deliver,ok,OK,open,p/rx", "2,deliver,ok,OK,sealed,p/rx"), rows.subList(1, 3));
        assertEquals(
                json.keySet().stream()
                        .filter(path -> path.contains("witness_frames"))
                        .count(),
                rows.size() - 1);
        Run.uet("audit", "-c", Run.CONFIG, "--fail-on", "shared-region,any").ok();
    }

    @Test
    void resListsObjectsAndNoKey() {
        Run run = Run.uet("res", "-c", config);
        run.assertSays(
                "endpoint dev nic job open pid 0 index 1-4 ops send,tagged,rma generation 0 fep a queue p/rx comm p\n",
                "jkey dev nic job sealed comm p\n",
                "current hca_handle=1,hca_object=13,job=2,key=1,queue=1");
        assertFalse(run.out().contains("00112233"));
        assertEquals(
                "8388608",
                Run.uet("res", "-c", config, "handle", "--json").json().get("/0/sdi"));
    }
}
