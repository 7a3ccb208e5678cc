package org.tidewatch.app.cli.replay;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.tidewatch.app.cli.io.ProgressBar;
import org.tidewatch.app.cli.io.RejectLog;
import org.tidewatch.core.DataSet;
import org.tidewatch.ingest.Item;
import org.tidewatch.runtime.pipeline.Replay;

/** Tells the user how a replay is getting on. */
final class ReplayProgress implements Replay.Observer {
    private final PrintWriter err;
    private final RejectLog rejects;
    private final ProgressBar bar;
    private final Consumer<DataSet> onCounting;

    ReplayProgress(PrintWriter err, Consumer<DataSet> onCounting) {
        this.err = err;
        this.rejects = new RejectLog(err);
        this.bar = new ProgressBar(err, Boolean.getBoolean("tidewatch.terminal"));
        this.onCounting = onCounting;
        err.println("Starting Kafka, Flink and PostgreSQL, and reading the files.");
    }

    List<String> rejects() {
        return rejects.shown();
    }

    @Override
    public void rejected(Item.Reject reject) {
        rejects.accept(reject);
    }

    @Override
    public void reading(long inputs) {
        err.printf(Locale.ROOT, "Read %,d inputs.%n", inputs);
    }

    @Override
    public void counting(DataSet dataSet, boolean resumed) {
        if (resumed) {
            err.println("Resuming '" + dataSet.name() + "' where it stopped.");
        }
        bar.start();
        onCounting.accept(dataSet);
    }

    @Override
    public void progress(long done, long total) {
        bar.show(done, total);
    }

    @Override
    public void playing(Duration remaining) {
        err.printf(
                Locale.ROOT,
                "Playing the days, which takes %d:%02d:%02d at this speed.%n",
                remaining.toHours(),
                remaining.toMinutesPart(),
                remaining.toSecondsPart());
    }
}
