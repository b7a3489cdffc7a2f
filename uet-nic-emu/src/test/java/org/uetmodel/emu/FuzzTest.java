package org.uetmodel.emu;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A few seconds of seeded mutation of each fuzz target. */
class FuzzTest {
    @ParameterizedTest
    @EnumSource(Fuzz.class)
    @Timeout(120)
    void mutatedInputIsTakenOrRefusedAndNothingElse(Fuzz target) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        List<byte[]> seeds = target.seeds();
        int accepted = 0;
        for (int run = 0; run < 1500; run++) {
            byte[] seed = seeds.get(run % seeds.size());
            byte[] input = Arrays.copyOf(seed, random.nextInt(4) == 0 ? 1 + random.nextInt(seed.length) : seed.length);
            for (int edits = random.nextInt(4); edits > 0; edits--) {
                input[random.nextInt(input.length)] =
                        random.nextBoolean() ? (byte) random.nextInt() : seed[random.nextInt(seed.length)];
            }
            accepted += assertDoesNotThrow(
                            () -> target.accepts(input), () -> HexFormat.of().formatHex(input))
                    ? 1
                    : 0;
        }
        assertTrue(accepted > 50, "only " + accepted + " inputs got past the first checks");
    }
}
