package org.uetmodel.emu.cli;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Lets a command wind up after Ctrl-C, and print what it has so far. */
final class Interruption implements AutoCloseable {
    private static final long GRACE_SECONDS = 5;

    private final CountDownLatch finished = new CountDownLatch(1);
    private volatile boolean happened;
    private @Nullable Thread hook;

    /** @param stop runs on another thread, and must make the command end soon */
    void onInterrupt(Runnable stop) {
        hook = new Thread(() -> {
            happened = true;
            stop.run();
            try {
                if (!finished.await(GRACE_SECONDS, TimeUnit.SECONDS)) {
                    System.err.println("uet: stopped before the results were written");
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        Runtime.getRuntime().addShutdownHook(hook);
    }

    boolean happened() {
        return happened;
    }

    @Override
    public void close() {
        finished.countDown();
        if (hook != null && !happened) {
            Runtime.getRuntime().removeShutdownHook(hook);
        }
    }
}
