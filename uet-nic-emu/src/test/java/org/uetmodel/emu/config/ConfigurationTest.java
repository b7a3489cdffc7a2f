package org.uetmodel.emu.config;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.uetmodel.core.verbs.Destination;
import org.uetmodel.emu.Captures;
import org.uetmodel.emu.Run;
import org.uetmodel.wire.MacAddress;
import org.uetmodel.wire.Opcode;
import org.uetmodel.wire.RequestBuilder;

class ConfigurationTest {
    private static final String KEY = "1234567890123456789012345678901234567890123456789012345678901234";
    private static final String BASE = """
            device: {feps: {name: a, port: 1, ip: 10.0.0.2}}
            jobs: {name: train, id: 2, members: p}
            processes:
              - {name: p, endpoints: {job: train, pid: 0, index: 1-4, queue: rx}}
              - {name: storage, kernel: true, endpoints: {pid: 7, index: 1, allow: [], queue: io}}
            """;

    @TempDir
    Path dir;

    private Run replay(String yaml, RequestBuilder... requests) throws IOException {
        return replay(yaml.getBytes(UTF_8), requests);
    }

    private Run replay(byte[] yaml, RequestBuilder... requests) throws IOException {
        return Run.uet(
                "replay",
                "-c",
                Files.write(dir.resolve("nic.yaml"), yaml),
                Captures.pcap(dir.resolve("in.pcap"), requests),
                "--verdicts",
                "-");
    }

    private static List<String> reasons(Run run) {
        return run.lines().stream().skip(1).map(row -> row.split(",", -1)[2]).toList();
    }

    private static RequestBuilder to(int jobId, int index) {
        return new RequestBuilder().relative(jobId, 0, index);
    }

    @Test
    void aRunningServiceAdmitsAJobLaunchedLater() throws IOException {
        RequestBuilder request = new RequestBuilder().absolute(9, 7, 1);
        assertEquals(
                List.of("job_not_allowed", "job_not_allowed", "ok", "job_not_allowed"),
                reasons(replay(BASE + """
                events:
                  - {before-frame: 2, add: {jobs: {name: late, id: 9}}}
                  - {before-frame: 2, grant: {job: late, to: storage}}
                  - {before-time: 2.5, allow: {process: storage, pid: 7, jobs: late}}
                  - {before-time: 1970-01-01T01:00:04+01:00, revoke: late}
                """, request, request, request, request)));
    }

    @Test
    void endpointsRegionsAndHandlesComeAndGo() throws IOException {
        RequestBuilder write = to(2, 1).opcode(Opcode.WRITE).memory(5, 0);
        assertEquals(
                List.of("bad_generation", "ok", "unknown_index", "ok", "ok", "handle_key_required", "bad_mkey"),
                reasons(replay(
                        BASE + """
                events:
                  - {before-frame: 1, set-generation: {process: p, job: train, index: 2, generation: 7}}
                  - {before-frame: 3, remove-from: {process: p, endpoints: {job: train, index: 3}}}
                  - {before-frame: 4, add-to: {process: p, endpoints: {job: train, pid: 0, index: 3, queue: new}, regions: {key: 5, length: 8, access: write, job: train}}}
                  - {before-frame: 6, add-to: {process: p, handles: {name: h, peer: 10.0.0.1, key: {sdi: 0x800000, mode: direct, an0: KEY}}}}
                  - {before-frame: 7, set-key: {process: p, name: h, epoch: 3}}
                  - {before-frame: 7, remove-from: {process: p, regions: 5, handles: h}}
                """.replace("KEY", KEY),
                        to(2, 2),
                        to(2, 2).generation(7),
                        to(2, 3),
                        to(2, 3),
                        write,
                        write,
                        write)));
    }

    @Test
    void pathsAndAddressTablesReachTheTransmitter() {
        Host host = Host.parse(
                Path.of("x"),
                (BASE.replace("members: p", "members: p, addresses: {peer: 10.0.0.9, pid: 3, index: 4}")
                                + "paths: {peer: 10.0.0.9, mac: 06-00-00-00-00-AB}")
                        .getBytes(UTF_8));
        HostProcess process = host.processes().get("p");
        UnsafeBuffer frame = new UnsafeBuffer(new byte[200]);
        host.device()
                .newTransmitter(null)
                .send(process.domain(), process.jkeys().get("train"), Destination.rank(0), new RequestBuilder(), frame);
        assertEquals(
                List.of(0x0600_0000_00ABL, 0x0003_0004),
                List.of(MacAddress.read(frame, 0), frame.getInt(62, BIG_ENDIAN)));
    }

    @Test
    void aFileAsPeopleSaveItGivesTheCleanResult() throws IOException {
        String clean = replay(BASE, to(2, 1), to(2, 9)).ok();
        String windows = "\uFEFF" + BASE.replace("\n", "\r\n");
        for (byte[] saved : List.of(
                windows.getBytes(UTF_8),
                windows.getBytes(Charset.forName("UTF-16LE")),
                windows.getBytes(Charset.forName("UTF-16BE")),
                ("---\n"
                                + BASE.replace("id: 2", "id: '0X02'")
                                        .replace("true", "TRUE")
                                        .replace("1-4", "\"1 - 4\"")
                                        .replace("queue: rx", "queue: rx, ops: [Send]")
                                + "...\n")
                        .getBytes(UTF_8))) {
            assertEquals(clean, replay(saved, to(2, 1), to(2, 9)).ok());
        }
        replay((BASE + "# caf\u00e9").getBytes(Charset.forName("ISO-8859-1"))).assertRefused("not UTF-8");
    }

    @Test
    void aKeyIsTheSameInlineAndInAFileWithANewline() throws IOException {
        Files.writeString(dir.resolve("k.hex"), "\uFEFF" + KEY + "\r\n");
        String keyed = BASE.replace("members: p", "members: p, key: k")
                + "keys: [{name: k, sdi: 1, mode: Cluster, an0: " + KEY + "}]\n";
        replay(keyed + """
                events:
                  - {before-frame: 1, revoke: train}
                  - {before-frame: 1, set-key: {name: k, an0: null, an1: {file: k.hex}}}
                  - {before-frame: 9, add: {jobs: {name: heir, id: 2, key: k}}}
                """).assertRefused("nic.yaml:10: EEXIST", "key material");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "keys: {name: k, sdi: 1, mode: direct, an0: KEY0}",
                "keys: {name: k, sdi: KEY, mode: direct}",
                "keys: {name: k, sdi: 1, mode: direct, an0: {file: KEY}}",
                "keys: {an0: KEY: [}",
                "KEY: 1",
                "keys: {name: k, sdi: 1, mode: KEY}"
            })
    void noErrorShowsAKey(String mistake) throws IOException {
        Run run = replay(BASE + mistake.replace("KEY", KEY));
        run.assertRefused("nic.yaml:6");
        assertFalse(run.err().contains(KEY.substring(0, 12)), run.err());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "id: 2 | id: 2, id: 3 | nic.yaml:2: EINVAL: the key 'id' is given twice",
                "members: p | memebrs: p | nic.yaml:2: EINVAL: unknown key 'memebrs' in jobs; did you mean 'members'?",
                "members: p | members: q | ENOENT",
                "id: 2 | id: -2 | EINVAL",
                "id: 2 | id: 0x100000002 | EINVAL",
                "id: 2 | id: 2, scope: {remote: []} | selects nothing",
                "id: 2 | id: 2, scope: {vlan: } | selects no FEP",
                "id: 2 | id: 2, key: | no value",
                "1-4 | 4-1 | EINVAL",
                "1-4 | 4096 | EINVAL",
                "name: storage | name: p | EEXIST",
                "kernel: true | kernel: yes | one of false, true",
                "kernel: true | cgroup: /absent | ENOENT",
                "allow: [] | allow: [], job: train | EINVAL",
                "10.0.0.2 | example.org | not an IP address"
            })
    void aMistakeIsNamed(String right, String wrong, String message) throws IOException {
        replay(BASE.replace(right, wrong)).assertRefused(message);
    }

    @Test
    void anEmojiMayFallAnywhereInTheParsersBuffer() {
        for (int column = 1015; column < 1030; column++) {
            assertEquals(
                    2,
                    Host.parse(Path.of("x"), ("#".repeat(column) + "\uD83D\uDE00\n" + BASE).getBytes(UTF_8))
                            .processes()
                            .size());
        }
    }

    @Test
    void inputPastALimitIsRefused() throws IOException {
        replay("a: " + "[".repeat(100_000)).assertRefused("nested more than 16");
        replay("#".repeat(YamlReader.MAX_BYTES + 1)).assertRefused("at most 16 MiB");
        replay(IntStream.range(1, 30)
                        .mapToObj(i -> "a" + i + ": &a" + i + " [*a" + (i - 1) + ", *a" + (i - 1) + "]\n")
                        .collect(joining("", "a0: &a0 x\n", "")))
                .assertRefused("aliases expanded");
    }

    @Test
    void aRangeOfSixteenMillionLabelsIsOneCallAndOneCharge() throws IOException {
        String huge = BASE.replace("pid: 0, index: 1-4", "pid: 0-4095, index: 0-4095");
        assertEquals(List.of("ok"), reasons(replay(huge, to(2, 4095))));
        replay(huge.replace("{name: p,", "{name: p, cgroup: /t,") + "cgroups: {path: /t, max: {hca_object: 1000}}")
                .assertRefused("EAGAIN", "needs 16777216 more");
    }
}
