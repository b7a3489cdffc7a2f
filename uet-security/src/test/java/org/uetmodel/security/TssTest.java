package org.uetmodel.security;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.uetmodel.wire.Encapsulation;
import org.uetmodel.wire.Envelope;
import org.uetmodel.wire.FrameWriter;
import org.uetmodel.wire.IpAddress;
import org.uetmodel.wire.LinkType;
import org.uetmodel.wire.TssHeader;

class TssTest {
    private static final Map<String, String> PLAINTEXTS = Map.of(
            "REQ",
                    "118cffff0001234500010000050b0001000000010000000f000000000000000000000010000000000000000000000000000000000000000968656c6c6f20554554",
            "ACK", "3a0000000001234500020001000100010000000100000009");
    private static final KeyMaterial MATERIAL = KeyMaterial.of("0123456789abcdef0123456789abcdef".getBytes(US_ASCII));
    private static final KeySettings CLUSTER =
            KeySettings.of(5, KeySettings.Mode.CLUSTER).forTests();

    private final Envelope envelope = new Envelope(Encapsulation.DEFAULT);
    private final TssHeader tss = new TssHeader();
    private final Opener opener = new Opener();
    private final Sealer sealer = new Sealer(CounterLease.forTestKeys());

    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "/derivations.csv")
    void derivesThePublishedKeys(String name, String key, String fixed, String output) {
        assertArrayEquals(hex(output), Kdf.derive(hex(key), hex(fixed), output.length() / 2), name);
    }

    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "/packets.csv")
    void opensAndSealsEachVector(
            String name,
            KeySettings.Mode mode,
            String key,
            String mask,
            int shift,
            String client,
            String plain,
            String packet) {
        UnsafeBuffer frame = new UnsafeBuffer(hex(packet));
        envelope.parse(frame.byteArray(), 0, frame.capacity(), LinkType.RAW_IP, 0);
        tss.wrap(frame, envelope.uetOffset());
        KeySettings base = KeySettings.of(1, mode)
                .withRekeying(Long.parseLong(mask, 16), shift)
                .withEpoch(tss.epoch())
                .withSendAn(tss.getInt(TssHeader.AN));
        KeySettings settings = tss.is(TssHeader.SP) ? base.withSsi(tss.get(TssHeader.SSI)) : base;
        boolean fromClient = client.equals("src");
        KeyMaterial material = KeyMaterial.of(hex(key));
        KeyState receiver = new JobKey(
                        settings.withRole(fromClient ? KeySettings.Role.SERVER : KeySettings.Role.CLIENT),
                        material,
                        material)
                .state();
        KeyState sender = new HandleKey(
                        settings.withRole(fromClient ? KeySettings.Role.CLIENT : KeySettings.Role.SERVER),
                        material,
                        material)
                .state();

        int length = opener.open(receiver, frame, envelope, tss);
        assertEquals(
                PLAINTEXTS.get(plain),
                HexFormat.of().formatHex(opener.plaintext().byteArray(), 0, length),
                name);

        long counter = tss.counter() % CounterLease.LIMIT;
        int body = tss.end();
        frame.setMemory(envelope.uetOffset(), frame.capacity() - envelope.uetOffset(), (byte) 0xA5);
        frame.putBytes(body, hex(PLAINTEXTS.get(plain)));
        new Sealer(startingAt(counter)).seal(sender, frame, envelope, Sealer.OWN_SSI);
        assertEquals(packet, HexFormat.of().formatHex(frame.byteArray()));
    }

    @Test
    void overUdpEveryCoveredByteCountsButTheChecksum() {
        KeyState key = key(CLUSTER);
        byte[] sealed = seal(key, 1);
        for (int at = envelope.sourceOffset(); at < sealed.length; at++) {
            byte[] damaged = sealed.clone();
            damaged[at] ^= 0x10;
            assertEquals(at == 40 || at == 41, opens(key, damaged), "byte " + at);
        }
    }

    @Test
    void forgeriesLeaveTheCacheAlone() {
        KeyState key = key(CLUSTER);
        byte[] sealed = seal(key(CLUSTER), 1);
        assertTrue(opens(key, sealed));
        KeyContext context = new KeyContext();
        context.load(CLUSTER, envelope, tss, false);
        PacketKey cached = key.association(0).packetKey(context);
        for (int forged = 1; forged < 2 * Association.CACHE_SLOTS; forged++) {
            byte[] bytes = sealed.clone();
            new UnsafeBuffer(bytes).putShort(forged % 2 == 0 ? 27 : 46, (short) (forged + 0x100));
            assertFalse(opens(key, bytes));
        }
        assertSame(cached, key.association(0).packetKey(context));
    }

    @Test
    void oneMaterialNeverRepeatsACounterAcrossSdisObjectsAndSealers() {
        CounterLease lease = CounterLease.forTestKeys();
        Set<Long> counters = new HashSet<>();
        for (int round = 0; round < 3; round++) {
            Sealer restarted = new Sealer(lease);
            for (int sdi = 1; sdi <= 3; sdi++) {
                seal(restarted, key(KeySettings.of(sdi, KeySettings.Mode.DIRECT).forTests()), 1);
                assertTrue(counters.add(tss.counter()));
            }
        }
        seal(key(KeySettings.of(1, KeySettings.Mode.SERVER).forTests()), 1);
        assertEquals(1L << 47, tss.counter());
    }

    @Test
    void sealingIsRefusedWhereAnIvCouldRepeat() {
        KeySettings direct = KeySettings.of(1, KeySettings.Mode.DIRECT);
        assertEquals(Sealer.Refusal.NO_DURABLE_LEASE, sealer.refusal(key(direct), false));
        assertEquals(Sealer.Refusal.NEEDS_SSI, sealer.refusal(key(direct.forTests()), true));
        assertEquals(Sealer.Refusal.NO_MATERIAL, sealer.refusal(new JobKey(CLUSTER, null, null).state(), false));
        assertEquals(
                Sealer.Refusal.COUNTERS_SPENT, new Sealer(startingAt(CounterLease.LIMIT)).refusal(key(direct), false));
        assertThrows(IllegalStateException.class, () -> seal(key(direct), 1));
    }

    @Test
    void epochsAgeModulo65536() {
        KeyState key = key(CLUSTER.withEpoch(3));
        assertEquals(
                List.of(false, false, true, false),
                Stream.of(3, 0xFFF3, 0xFFF2, 100).map(key::isStale).toList());
    }

    @Test
    void wipingZeroesEveryCopyAndOpensNothing() {
        KeyState key = key(CLUSTER);
        byte[] sealed = seal(key, 1);
        KeyContext context = new KeyContext();
        context.load(CLUSTER, envelope, tss, false);
        PacketKey derived = key.association(0).packetKey(context);
        key.wipe();
        assertArrayEquals(new byte[32], derived.getEncoded());
        assertArrayEquals(new byte[32], key.association(0).material().bytes());
        assertFalse(opens(key, sealed));
        assertEquals("KeyMaterial[hidden]", MATERIAL.toString());
    }

    private static KeyState key(KeySettings settings) {
        return new JobKey(settings, MATERIAL, null).state();
    }

    private byte[] seal(KeyState key, int host) {
        return seal(sealer, key, host);
    }

    private byte[] seal(Sealer with, KeyState key, int host) {
        UnsafeBuffer frame = new UnsafeBuffer(new byte[42 + 12 + 20 + 16]);
        FrameWriter writer = new FrameWriter(Encapsulation.DEFAULT)
                .addresses(IpAddress.parse("10.0.0." + host), IpAddress.parse("10.0.0.200"));
        writer.begin(frame, 0);
        envelope.parse(frame.byteArray(), 0, writer.finish(frame, frame.capacity()), LinkType.ETHERNET, 0);
        with.seal(key, frame, envelope, Sealer.OWN_SSI);
        tss.wrap(frame, envelope.uetOffset());
        return frame.byteArray();
    }

    private boolean opens(KeyState key, byte[] bytes) {
        envelope.parse(bytes, 0, bytes.length, LinkType.ETHERNET, 0);
        UnsafeBuffer frame = new UnsafeBuffer(bytes);
        return opener.open(key, frame, envelope, tss.wrap(frame, envelope.uetOffset())) != Opener.FAILED;
    }

    private static CounterLease startingAt(long counter) {
        return new CounterLease() {
            @Override
            public long reserve(KeyMaterial.Id material, int count) {
                return counter;
            }

            @Override
            public boolean isDurable() {
                return true;
            }
        };
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits);
    }
}
