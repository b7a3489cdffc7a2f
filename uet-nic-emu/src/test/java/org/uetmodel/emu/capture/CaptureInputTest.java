package org.uetmodel.emu.capture;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.uetmodel.emu.Captures;
import org.uetmodel.emu.Run;
import org.uetmodel.emu.io.BadInputException;
import org.uetmodel.emu.replay.VerdictWriter;

class CaptureInputTest {
    @TempDir
    Path dir;

    private static Run replay(Object... more) {
        return Run.uet(Stream.concat(Stream.of("replay", "-c", Run.CONFIG), Stream.of(more))
                .toArray());
    }

    @Test
    void compressionComesFromTheContentAndMayHaveSeveralMembers() throws IOException {
        byte[] plain = Files.readAllBytes(
                Captures.pcap(dir.resolve("plain"), 1, Collections.nCopies(20_000, Captures.train())));
        byte[] first = Arrays.copyOf(plain, 100_001);
        byte[] second = Arrays.copyOfRange(plain, first.length, plain.length);
        for (byte[] stored : List.of(
                plain,
                Captures.join(gzip(first), gzip(second)),
                Captures.join(Zstd.compress(first), Zstd.compress(second)))) {
            assertEquals(
                    "20000",
                    replay(Files.write(dir.resolve("x.txt"), stored), "--json")
                            .json()
                            .get("/verdicts/deliver"));
            replay(Files.write(dir.resolve("cut"), Arrays.copyOf(stored, stored.length - 9)))
                    .assertRefused("cut: byte ");
        }
    }

    @Test
    void aCaptureThatEndsMidRecordGivesItsWholeFramesAndThenTheOffset() throws IOException {
        byte[] whole = Files.readAllBytes(Captures.pcap(dir.resolve("a"), 1, Collections.nCopies(3, Captures.train())));
        Run run = replay(
                Files.write(dir.resolve("a"), Arrays.copyOf(whole, whole.length - 1)),
                "--verdicts",
                dir.resolve("v.csv"));
        run.assertRefused("byte 268", "middle of a record");
        run.assertSays("2 frames: 2 deliver");
        assertEquals(3, Files.readAllLines(dir.resolve("v.csv")).size());
    }

    @Test
    void whatIsNoCaptureIsRefused() throws IOException {
        replay(Run.CONFIG).assertRefused("not a capture");
        replay(Files.createFile(dir.resolve("empty"))).assertRefused("it is empty");
        replay(dir).assertRefused("directory");
        replay(dir.resolve("absent")).assertRefused("ENOENT");
        byte[] bytes = Files.readAllBytes(Captures.pcap(dir.resolve("a"), 1, List.of(Captures.train())));
        bytes[35] = 0x7F;
        replay(Files.write(dir.resolve("a"), bytes)).assertRefused("byte 24", "the limit is 262144");
    }

    @Test
    void aBlockLongerThanAChunkIsSkipped() throws IOException {
        byte[] example = Files.readAllBytes(Path.of(Run.CAPTURE));
        int length = 3 << 20;
        byte[] custom = ByteBuffer.allocate(length)
                .order(LITTLE_ENDIAN)
                .putInt(0xBAD)
                .putInt(length)
                .putInt(length - 4, length)
                .array();
        assertEquals(
                "64",
                replay(Files.write(dir.resolve("a"), Captures.join(example, custom, example)), "--json")
                        .json()
                        .get("/frames"));
    }

    @Test
    void filesFollowEachOtherOrMergeByTime() throws IOException {
        Path two = Captures.pcap(dir.resolve("two"), 1, Collections.nCopies(2, Captures.train()));
        assertEquals(
                List.of("1\t1", "2\t1", "3\t1", "4\t1"),
                Run.uet("decode", two, two, "-e", "frame.number,frame.port").lines());
        assertEquals(
                List.of("1\t7", "2\t3", "3\t7", "4\t3"),
                Run.uet("decode", "7=" + two, "3=" + two, "-e", "frame.number,frame.port")
                        .lines());
        Run.uet("decode", "7=" + two, two).assertRefused("PORT=FILE");
    }

    @Test
    void cookedAndRawFramesGetTheirPortAndTagFromOptions() throws IOException {
        byte[] ip = Arrays.copyOfRange(Captures.train(), 18, Captures.train().length);
        Path raw = Captures.pcap(dir.resolve("raw"), 101, List.of(ip));
        replay(raw).assertSays("no_fep", "came on port 1 untagged", "--port or --vlan");
        replay(raw, "--vlan", 100).assertSays("1 deliver");
        replay(
                        Captures.pcap(
                                dir.resolve("sll"),
                                113,
                                List.of(Captures.join(
                                        ByteBuffer.allocate(16)
                                                .putShort(14, (short) 0x800)
                                                .array(),
                                        ip))),
                        "--vlan",
                        100)
                .assertSays("1 deliver");

        IntFunction<byte[]> onIndex = index -> Captures.join(
                ByteBuffer.allocate(20).putShort((short) 0x800).putInt(4, index).array(), ip);
        Path any =
                Captures.pcap(dir.resolve("any"), 276, List.of(onIndex.apply(4), onIndex.apply(5), onIndex.apply(6)));
        assertEquals(
                List.of(
                        VerdictWriter.HEADER,
                        "1,deliver,ok,OK,train,rank0/shared",
                        "2,deliver,ok,OK,render,painter/tiles",
                        "3,ignore,no_fep,,,"),
                replay(any, "--port", "4=1", "--port", "5=1", "--vlan", "100", "--vlan", "5=200", "--verdicts", "-")
                        .lines());
    }

    @Test
    void anotherLinkTypeIsNamed() throws IOException {
        replay(Captures.pcap(dir.resolve("a"), 253, List.of(new byte[20])))
                .assertSays("1 ignore", "link type 253 (Netlink)");
    }

    @Test
    void aFileThatShrinksIsReported() throws IOException {
        Path file = Captures.pcap(dir.resolve("a"), 1, Collections.nCopies(10_000, Captures.train()));
        try (FrameSource source = new CaptureFile(file, CaptureSettings.defaults());
                FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.truncate(24 + 122 * 5000);
            assertTrue(assertThrows(BadInputException.class, () -> source.forEach(chunk -> {}))
                    .getMessage()
                    .contains("shrank"));
        }
    }

    private static byte[] gzip(byte[] bytes) throws IOException {
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(stored)) {
            out.write(bytes);
        }
        return stored.toByteArray();
    }
}
