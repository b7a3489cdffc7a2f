package org.uetmodel.emu.report;

import java.time.Instant;
import java.util.Locale;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.uetmodel.core.steering.Verdict;
import org.uetmodel.emu.io.Text;

/** Verdicts over time, in buckets that double in length whenever the capture outgrows them. */
final class Timeline {
    private static final int BUCKETS = 96;
    private static final int WIDTH = 960;
    private static final int HEIGHT = 150;
    private static final Verdict[] VERDICTS = Verdict.values();

    private final long[][] counts = new long[BUCKETS][VERDICTS.length];
    private long startNanos = Long.MIN_VALUE;
    private int shift;
    private int used;

    void add(long nanos, Verdict verdict) {
        startNanos = startNanos == Long.MIN_VALUE ? nanos : startNanos;
        long since = Math.max(0, nanos - startNanos);
        while (since >>> shift >= BUCKETS) {
            halve();
        }
        int bucket = (int) (since >>> shift);
        counts[bucket][verdict.ordinal()]++;
        used = Math.max(used, bucket + 1);
    }

    String toSvg() {
        long tallest = Math.max(
                1,
                Stream.of(counts)
                        .mapToLong(bucket -> LongStream.of(bucket).sum())
                        .max()
                        .orElse(1));
        StringBuilder svg = new StringBuilder(
                "<svg viewBox='0 0 " + WIDTH + " " + (HEIGHT + 20) + "' role='img' aria-label='Verdicts over time'>");
        double width = (double) WIDTH / Math.max(1, used);
        for (int bucket = 0; bucket < used; bucket++) {
            double top = HEIGHT;
            for (Verdict verdict : VERDICTS) {
                long count = counts[bucket][verdict.ordinal()];
                // One refusal among a million frames must still show.
                double height = Math.max(2, (HEIGHT - 10.0) * count / tallest);
                if (count > 0) {
                    top -= height;
                    svg.append(String.format(
                            Locale.ROOT,
                            "<rect class='%s' x='%.1f' y='%.1f' width='%.1f' height='%.1f'><title>%s at +%s: %s</title></rect>",
                            verdict.label(),
                            bucket * width,
                            top,
                            width - 1,
                            height,
                            verdict.label(),
                            duration((long) bucket << shift),
                            Text.count(count)));
                }
            }
        }
        return svg + "<text y='" + (HEIGHT + 15) + "'>" + (used == 0 ? "" : Instant.EPOCH.plusNanos(startNanos))
                + "</text><text text-anchor='end' x='" + WIDTH + "' y='" + (HEIGHT + 15) + "'>+"
                + duration((long) used << shift) + "; the tallest bar is " + Text.count(tallest, "frame") + " in "
                + duration(1L << shift) + "</text></svg>";
    }

    private void halve() {
        for (int bucket = 0; bucket < BUCKETS; bucket++) {
            long[] merged = new long[VERDICTS.length];
            for (int verdict = 0; 2 * bucket < BUCKETS && verdict < merged.length; verdict++) {
                merged[verdict] = counts[2 * bucket][verdict] + counts[2 * bucket + 1][verdict];
            }
            counts[bucket] = merged;
        }
        used = (used + 1) / 2;
        shift++;
    }

    private static String duration(long nanos) {
        return nanos < 1_000_000
                ? String.format(Locale.ROOT, "%.3g us", nanos / 1e3)
                : nanos < 1_000_000_000
                        ? String.format(Locale.ROOT, "%.3g ms", nanos / 1e6)
                        : String.format(Locale.ROOT, "%.1f s", nanos / 1e9);
    }
}
