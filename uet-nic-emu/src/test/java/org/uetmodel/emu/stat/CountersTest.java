package org.uetmodel.emu.stat;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.uetmodel.core.steering.Decisions;
import org.uetmodel.core.steering.FrameBatch;
import org.uetmodel.emu.Captures;
import org.uetmodel.emu.Run;
import org.uetmodel.emu.config.Host;
import org.uetmodel.emu.pipeline.Stage;

class CountersTest {
    @TempDir
    Path dir;

    @Test
    void everyFormatShowsTheSameTotalsAndReadingChangesNothing() throws IOException {
        Path file = dir.resolve("counters");
        Run.uet("replay", "-c", Run.CONFIG, Run.CAPTURE, "--counters", file).ok();
        byte[] before = Files.readAllBytes(file);
        assertTrue(
                Run.uet("stat", file).ok().replaceAll(" +", " ").contains("tenants queue rank0/shared packets 11\n"));
        Run.uet("stat", file, "--prometheus")
                .assertSays(
                        "uet_frames_total{device=\"tenants\",port=\"1\",reason=\"job_not_allowed\"} 3\n",
                        "# TYPE uet_job_bytes_total counter");
        assertTrue(Run.uet("stat", file, "--json", "--watch", "--count", 2, "--interval", 0.01)
                .lines()
                .get(1)
                .contains("\"counter\":\"rx_frames\",\"value\":32,\"per_second\":0"));
        Run.uet("stat", file, "--tree", dir.resolve("sys")).ok();
        assertEquals("976\n", Files.readString(dir.resolve("sys/tenants/ports/1/counters/port_rcv_data")));
        assertEquals("11\n", Files.readString(dir.resolve("sys/tenants/hw_counters/queue/rank0%2Fshared/packets")));
        assertArrayEquals(before, Files.readAllBytes(file));
        Run.uet("stat", Run.CAPTURE).assertRefused("not a counter file");
    }

    @Test
    @Timeout(60)
    void monitorsSeeCountersRiseWhileTrafficRunsAndAcrossARelaunch() {
        Host host = Host.load(Path.of(Run.CONFIG));
        Path file = dir.resolve("counters");
        CounterName packets = new CounterName("tenants", "job", "train", "packets");
        byte[] frame = Captures.train();
        Decisions decisions = new Decisions(new FrameBatch(1).reset(frame, 1));
        decisions.batch().add(0, frame.length, 1);
        try (CounterPublisher publisher = new CounterPublisher(file, List.of(host));
                Stage stage = Stage.steering(host, List.of(publisher))) {
            for (long sent = 1; sent <= 3; sent++) {
                stage.process(decisions);
                while (CounterFile.read(file).get(packets) < sent) {
                    LockSupport.parkNanos(1_000_000);
                }
                assertEquals(
                        List.of(sent, sent),
                        Stream.of(1, 2)
                                .parallel()
                                .map(monitor -> CounterFile.read(file).get(packets))
                                .toList());
                host.apply("revoke: train");
                host.apply("add: {jobs: {name: train, id: 2, scope: {vlan: 100}, members: rank0}}");
                host.apply("add-to: {process: rank0, endpoints: {job: train, pid: 0, index: 5, queue: shared}}");
                stage.tablesChanged();
            }
        }
    }
}
