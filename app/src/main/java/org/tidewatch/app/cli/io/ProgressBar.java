package org.tidewatch.app.cli.io;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;

/** Redraws one line in a terminal. In a log it prints a line for each tenth of the work. */
public final class ProgressBar {
    private static final int WIDTH = 30;

    private final PrintWriter err;
    private final boolean terminal;
    private long started = System.nanoTime();
    private long tenthsShown = -1;

    public ProgressBar(PrintWriter err, boolean terminal) {
        this.err = err;
        this.terminal = terminal;
    }

    public synchronized void start() {
        started = System.nanoTime();
    }

    public synchronized void show(long done, long total) {
        long tenths = total == 0 ? 10 : done * 10 / total;
        if (tenthsShown == 10 || (!terminal && tenths == tenthsShown)) {
            return;
        }
        tenthsShown = tenths;
        double share = total == 0 ? 1 : (double) done / total;
        int filled = (int) (share * WIDTH);
        String line = String.format(
                Locale.ROOT,
                "[%s%s] %3d%%  %,d of %,d%s",
                "#".repeat(filled),
                "-".repeat(WIDTH - filled),
                (int) (share * 100),
                done,
                total,
                done == 0 || done == total ? "" : timeLeft(share));
        err.print(terminal ? "\r" + line + "\u001b[K" : line);
        if (!terminal || tenths == 10) {
            err.println();
        }
        err.flush();
    }

    private String timeLeft(double share) {
        var left = Duration.ofNanos((long) ((System.nanoTime() - started) * (1 - share) / share));
        return String.format(Locale.ROOT, "  %d:%02d left", left.toMinutes(), left.toSecondsPart());
    }
}
