package org.tidewatch.app.cli.io;

import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.work.Work;
import org.tidewatch.core.work.WorkProgress;
import org.tidewatch.core.work.WorkRequest;
import org.tidewatch.runtime.work.WorkClient;

/** Has work done, and shows on standard error how it is getting on. */
public final class WorkDisplay {
    private static final Duration SILENT_WAIT = Duration.ofSeconds(5);

    private final PrintWriter err;
    private final Consumer<String> onDataSet;
    private final ProgressBar bar;
    private @Nullable Instant waitingSince;
    private boolean saidWaiting;
    private boolean hasDataSet;
    private int notices;

    public WorkDisplay(PrintWriter err) {
        this(err, id -> {});
    }

    /** {@code onDataSet} is given the id of the data set that the work fills, once the store has it. */
    public WorkDisplay(PrintWriter err, Consumer<String> onDataSet) {
        this.err = err;
        this.onDataSet = onDataSet;
        this.bar = new ProgressBar(err, Boolean.getBoolean("tidewatch.terminal"));
    }

    /** Who the audit log and the queue say has run a command. */
    public static String actor() {
        return System.getProperty("user.name") + " (command line)";
    }

    /** For work that counts files. */
    public void startEngines(WorkClient client) {
        err.println(
                client.startEngines()
                        ? "Starting Kafka, Flink and PostgreSQL, and reading the files."
                        : "Handing the work to the Tidewatch that is running in the state folder.");
    }

    public <R> R run(WorkClient client, WorkRequest<R> request) {
        return client.run(request, actor(), this::show);
    }

    private void show(Work work) {
        WorkProgress progress = work.progress();
        for (; notices < progress.notices().size(); notices++) {
            err.println(Flags.in(progress.notices().get(notices)));
        }
        if (progress.dataSetId() != null && !hasDataSet) {
            hasDataSet = true;
            bar.start();
            onDataSet.accept(progress.dataSetId());
        }
        if (progress.total() != null) {
            bar.show(progress.done(), progress.total());
        }
        if (work.state() != Work.State.WAITING) {
            waitingSince = null;
        } else if (waitingSince == null) {
            waitingSince = Instant.now();
        } else if (!saidWaiting && waitingSince.plus(SILENT_WAIT).isBefore(Instant.now())) {
            saidWaiting = true;
            err.println("Waiting for its turn in the state folder. Cancel with Ctrl-C.");
        }
    }
}
