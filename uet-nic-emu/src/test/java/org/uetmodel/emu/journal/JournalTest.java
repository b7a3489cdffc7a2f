package org.uetmodel.emu.journal;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.uetmodel.core.steering.Decisions;
import org.uetmodel.core.steering.FrameBatch;
import org.uetmodel.emu.Conversation;
import org.uetmodel.emu.Run;
import org.uetmodel.emu.config.Host;
import org.uetmodel.emu.pipeline.Stage;

class JournalTest {
    @TempDir
    Path dir;

    @Test
    void itHoldsCallsAndFailuresButNoKeyAndReplaysToTheSameVerdicts() throws IOException {
        Path journal = dir.resolve("j");
        List<String> verdicts = Run.uet(
                        "replay",
                        "-c",
                        Conversation.RIGHT,
                        new Conversation().write(dir.resolve("a")),
                        "--journal",
                        journal,
                        "--journal-frames",
                        "--verdicts",
                        "-")
                .lines();
        Run.uet("journal", journal, "--caller", "[launcher]").assertSays("call=create_job_key subject=demo result=ok");
        // One in each job, and the sealed one again under its new Start_PSN.
        assertEquals(
                3,
                Run.uet("journal", journal, "--only", "bad_mkey", "--json")
                        .lines()
                        .size());
        assertEquals(
                verdicts,
                Run.uet("journal", journal, "--replay", Conversation.RIGHT).lines());
        for (var file : journal.toFile().listFiles()) {
            String stored = new String(Files.readAllBytes(file.toPath()), US_ASCII);
            assertFalse(stored.contains("0a0b0c0d0e0f")
                    || stored.contains("\u0010\u0011\u0012\u0013\u0014\u0015\u0016\u0017"));
        }
        Run.uet("journal", dir).assertRefused("not a journal");
    }

    @Test
    void everyCallThatReturnedSurvivesAKill() throws IOException, InterruptedException {
        Files.writeString(
                dir.resolve("nic.yaml"),
                Files.readString(Path.of(Run.CONFIG)) + "events: {before-frame: 2, revoke: eval}");
        // uet stat shows frame 32 only once the revocation before it has returned.
        Run.bash(dir, """
                mkfifo live; uet replay -c nic.yaml live --journal j --counters c & pid=$!
                exec 3>live; cat $EXAMPLES/tenants.pcapng >&3
                until uet stat c 2>/dev/null | grep -q 'rx_frames *32'; do sleep 0.1; done
                kill -9 $pid; wait $pid; uet journal j --kind control""").assertSays("call=revoke subject=\"job eval\" result=ok");
    }

    @Test
    void whatALinkCannotWaitForIsCounted() {
        Host host = Host.load(Path.of(Run.CONFIG));
        Decisions decisions = new Decisions(new FrameBatch(1).reset(new byte[60_000], 1));
        decisions.batch().add(0, 60_000, 1);
        try (Journal journal = new Journal(dir, "serve", false, true, false);
                Stage stage = Stage.steering(host, List.of(journal.observer()))) {
            // The writer needs this lock, so the ring fills.
            synchronized (journal) {
                IntStream.range(0, 200).forEach(frame -> stage.process(decisions));
            }
        }
        long[] frames = new long[2];
        JournalStore.read(
                dir,
                entry -> {
                    frames[0] += entry.kind() == Entry.Kind.FRAME ? 1 : 0;
                    frames[1] += entry.kind() == Entry.Kind.LOST ? entry.number() : 0;
                },
                () -> false);
        assertTrue(frames[1] > 0 && frames[0] + frames[1] == 200, Arrays.toString(frames));
    }

    @Test
    void formatOneStaysReadable() {
        Entry entry = Entry.decode(ByteBuffer.wrap(HexFormat.of()
                .parseHex("56" + "0000000000000007" + "0000000000000009" + "0000006e" + "00000001" + "00000000" + "05"
                        + "0000000161" + "0000000464726f70" + "000000076261645f637263" + "00000000" + "00000000")));
        assertEquals(
                "{time=1970-01-01T00:00:00.000000007Z, kind=verdict, frame=9, length=110, device=a, verdict=drop, reason=bad_crc}",
                entry.toJson().toString());
    }
}
