package org.uetmodel.emu.live;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.uetmodel.emu.Conversation;
import org.uetmodel.emu.Needs;
import org.uetmodel.emu.Run;
import org.uetmodel.emu.io.BadInputException;
import org.uetmodel.security.KeyMaterial;

class LiveTest {
    private static final String PRELUDE = """
            set -e; export XDG_STATE_HOME=$PWD/state
            mount -t tmpfs none /run
            await() { until [ -S "$1" ]; do kill -0 $!; sleep 0.05; done; }
            """;

    @TempDir
    Path dir;

    private Run isolated(String script) throws IOException, InterruptedException {
        return Run.isolated(dir, PRELUDE + script);
    }

    @Test
    void twoNicsTalkOverVethAndTheirRecordsReplayToTheSameVerdicts() throws IOException, InterruptedException {
        for (String side : List.of("left.yaml", "right.yaml")) {
            Files.writeString(
                    dir.resolve(side),
                    Files.readString(Path.of("examples", side)).replace(" test: true,", ""));
        }
        Run run = isolated("""
                for side in left right; do ip netns add $side; done
                ip link add l0 netns left type veth peer name r0 netns right
                ip -n left link set l0 up; ip -n right link set r0 up
                ip netns exec left uet serve -c left.yaml -i l0 --socket l.sock --duration 200 >/dev/null & left=$!
                await l.sock
                ip netns exec right uet serve -c right.yaml -i r0 --socket r.sock --duration 200 --capture r.pcapng --verdicts r.csv --journal j --journal-frames >/dev/null & right=$!
                await r.sock
                stat -c 'mode %a' r.sock
                ping() { uet ping --socket l.sock --count 2 --interval 0 "$@"; }
                ping 10.0.0.2 --job train --size 5000
                ping fd00::2 --job train --op read --key 0x42 --size 3000 --mode rod
                ping 10.0.0.2 --job secret --op write --key 0x43 --size 3000
                ping fd00::2 --job secret --op atomic --key 0x42 || echo "status $?"
                uet ctl --socket r.sock 'add: {jobs: [{name: half, id: 8}, {name: clash, id: 2}]}' 2>&1 || true
                uet ctl --socket r.sock res job > jobs
                uet ctl --socket r.sock 'revoke: train'
                ping 10.0.0.2 --job train || true
                kill $left $right; wait $right || true
                """);
        run.ok();
        run.assertSays(
                "mode 600",
                "2: SEND OK, 5000 bytes",
                "2: READ OK, 3000 bytes",
                "2: WRITE OK, 3000 bytes",
                "2: FETCHING_ATOMIC BAD_MKEY",
                "status 1",
                "EEXIST",
                "2: SEND BAD_JOB_ID");
        assertEquals(
                Run.uet("res", "-c", dir.resolve("right.yaml"), "job").ok(), Files.readString(dir.resolve("jobs")));
        assertEquals(1, dir.resolve("state/uet/leases").toFile().list().length);

        List<String> live = Files.readAllLines(dir.resolve("r.csv"));
        assertEquals(
                live,
                Run.uet("journal", dir.resolve("j"), "--replay", dir.resolve("right.yaml"))
                        .lines());
        // The capture lacks the revocation, so it agrees up to there.
        List<String> beforeRevoke =
                uetRows(live).takeWhile(row -> !row.contains("unknown_job")).toList();
        assertEquals(
                beforeRevoke,
                uetRows(Run.uet(
                                        "replay",
                                        "-c",
                                        dir.resolve("right.yaml"),
                                        dir.resolve("r.pcapng"),
                                        "--transport",
                                        "--verdicts",
                                        "-")
                                .lines())
                        .limit(beforeRevoke.size())
                        .toList());
        assertTrue(
                beforeRevoke.containsAll(List.of("deliver,ok,OK,train,rank/rx", "deliver,ok,OK,secret,rank/sealed")),
                beforeRevoke::toString);
    }

    @Test
    void theKernelResolvesAFepOnATapAndAStandalonePingIsAnswered() throws IOException, InterruptedException {
        Needs.that(Files.isWritable(Path.of("/dev/net/tun")), "there is no TAP driver here");
        Files.writeString(
                dir.resolve("right.yaml"),
                Files.readString(Path.of(Conversation.RIGHT)).replace(" vlan: 100,", ""));
        isolated("""
                ip tuntap add tap0 mode tap; ip link add br0 type bridge; ip link add near type veth peer name far
                for port in tap0 far; do ip link set $port master br0 up; done; ip link set near up; ip link set br0 up
                ip addr add 10.0.0.9/24 dev br0; ip addr add fd00::9/64 dev br0 nodad
                uet serve -c right.yaml -i tap0 --socket s --duration 200 >/dev/null &
                await s
                uet ping -c $EXAMPLES/left.yaml -i near 10.0.0.2 --job train --count 1
                for try in $(seq 100); do
                  echo >/dev/udp/10.0.0.2/9; echo >/dev/udp/fd00::2/9
                  [ "$(ip neigh | grep -c 02:00:0[0a]:00:00:02)" = 2 ] && break; sleep 0.1
                done
                ip neigh
                setpriv --bounding-set -net_raw uet serve -c right.yaml -i near 2>&1 || true
                kill $!
                """)
                .assertSays(
                        "1 OK",
                        "10.0.0.2 dev br0 lladdr 02:00:0a:00:00:02",
                        "fd00::2 dev br0 lladdr 02:00:00:00:00:02",
                        "CAP_NET_RAW");
    }

    @Test
    void aLeaseSurvivesRestartsAndRefusesToGuess() throws IOException {
        KeyMaterial.Id material = new KeyMaterial.Id(1, 2);
        assertEquals(
                List.of(0L, 10L, 20L),
                Stream.of(1, 2, 3)
                        .map(restart -> new FileLease(dir).reserve(material, 10))
                        .toList());
        Files.write(dir.toFile().listFiles()[0].toPath(), new byte[16]);
        assertThrows(BadInputException.class, () -> new FileLease(dir).reserve(material, 10));
    }

    private static Stream<String> uetRows(List<String> csv) {
        return csv.stream().skip(1).filter(row -> !row.contains(",ignore,")).map(row -> row.split(",", 2)[1]);
    }
}
