package org.uetmodel.emu.cli;

import java.io.PrintStream;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.uetmodel.emu.io.Text;

/** A bar on standard error, for a run that takes a while on a terminal. The launcher says whether it is one. */
final class Progress implements AutoCloseable {
    private static final int WIDTH = 30;
    private static final String ERASE_LINE = "\r\u001b[K";

    private final PrintStream errors;
    private final @Nullable Timer timer;
    private boolean shown;
    private boolean closed;

    /** @param total 0 if it is not known */
    Progress(PrintStream errors, long total, LongSupplier done, boolean wanted) {
        this.errors = errors;
        timer = wanted && Boolean.getBoolean("uet.terminal") ? new Timer(true) : null;
        if (timer != null) {
            timer.schedule(
                    new TimerTask() {
                        @Override
                        public void run() {
                            show(done.getAsLong(), total);
                        }
                    },
                    500,
                    200);
        }
    }

    static String bar(long done, long total) {
        String read = Text.count(done >> 20) + " MiB";
        if (total < done || total == 0) {
            return read;
        }
        int filled = (int) (WIDTH * done / total);
        return "[" + "#".repeat(filled) + "-".repeat(WIDTH - filled) + "] " + 100 * done / total + "%  " + read;
    }

    private synchronized void show(long done, long total) {
        if (!closed) {
            errors.print(ERASE_LINE + bar(done, total));
            shown = true;
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (timer != null) {
            timer.cancel();
        }
        if (shown) {
            errors.print(ERASE_LINE);
        }
    }
}
