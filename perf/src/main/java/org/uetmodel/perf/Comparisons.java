package org.uetmodel.perf;

import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/**
 * Times each workload against {@code small}, and {@code small} under 10,000 control calls a second against itself. The
 * two take turns every few milliseconds, so that a noisy machine slows both alike.
 */
public final class Comparisons {
    private static final int TURNS = 301;
    private static final int FRAMES_PER_TURN = 1 << 17;
    private static final long NANOS_PER_CHANGE = 100_000;

    private Comparisons() {}

    public static void main(String[] arguments) throws InterruptedException {
        Workload workload = Synthetic.SMALL.preload(Synthetic.SEED);
        Steerer small = new Steerer(workload);
        if (arguments[0].equals("churn")) {
            underChurn(small, new Churn(workload.host));
        } else {
            Steerer other = new Steerer(Synthetic.named(arguments[0]).preload(Synthetic.SEED));
            System.out.printf(
                    Locale.ROOT,
                    "%s: %.2f times small's time%n",
                    arguments[0],
                    medianRatio(() -> time(other), () -> time(small)));
        }
    }

    private static void underChurn(Steerer steerer, Churn churn) throws InterruptedException {
        AtomicBoolean changing = new AtomicBoolean();
        AtomicLong changes = new AtomicLong();
        AtomicLong nanosChanging = new AtomicLong();
        Thread control = new Thread(() -> {
            long due = System.nanoTime();
            while (!Thread.interrupted()) {
                if (System.nanoTime() >= due) {
                    due += NANOS_PER_CHANGE;
                    if (changing.get()) {
                        churn.step();
                        changes.incrementAndGet();
                    }
                }
                Thread.onSpinWait();
            }
        });
        control.start();
        double ratio = medianRatio(
                () -> {
                    changing.set(true);
                    long nanos = time(steerer);
                    changing.set(false);
                    nanosChanging.addAndGet(nanos);
                    return nanos;
                },
                () -> time(steerer));
        control.interrupt();
        control.join();
        System.out.printf(
                Locale.ROOT,
                "under %.0f changes a second: %.2f times the idle time%n",
                changes.get() * 1e9 / nanosChanging.get(),
                ratio);
    }

    private static double medianRatio(LongSupplier measured, LongSupplier reference) {
        double[] ratios = new double[TURNS];
        for (int turn = -TURNS / 3; turn < TURNS; turn++) {
            ratios[Math.max(0, turn)] = (double) measured.getAsLong() / reference.getAsLong();
        }
        Arrays.sort(ratios);
        return ratios[TURNS / 2];
    }

    private static long time(Steerer steerer) {
        long start = System.nanoTime();
        steerer.steer(FRAMES_PER_TURN);
        return System.nanoTime() - start;
    }
}
