package org.tidewatch.runtime.cluster;

import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.common.JobID;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.runtime.Resources;
import org.tidewatch.runtime.pipeline.Checkpoints;
import org.tidewatch.runtime.pipeline.Flink;
import org.tidewatch.runtime.pipeline.Launch;

/** A cluster's job that ends with its command, as a replay's does. */
final class WatchedJob implements Flink.Job {
    private static final Duration POLL = Duration.ofSeconds(2);
    /** Long enough for a standby JobManager to take over. */
    private static final Duration OUTAGE = Duration.ofMinutes(2);
    /** A command that is told to stop has half a minute for everything. */
    private static final Duration SAVEPOINT_PATIENCE = Duration.ofSeconds(20);

    private final FlinkCluster cluster;
    private final String dataSetId;
    private final Checkpoints checkpoints;
    private final JobID id;
    private final CompletableFuture<Void> failure = new CompletableFuture<>();
    private final Thread watcher = new Thread(this::watch, "job-watcher");

    WatchedJob(FlinkCluster cluster, Launch launch, JobID id) {
        this.cluster = cluster;
        this.dataSetId = launch.spec().dataSet().id();
        this.checkpoints = launch.checkpoints();
        this.id = id;
        watcher.setDaemon(true);
        watcher.start();
    }

    @Override
    public JobID id() {
        return id;
    }

    @Override
    public CompletableFuture<Void> failure() {
        return failure;
    }

    @Override
    public void cancel() {
        watcher.interrupt();
        cluster.cancel(dataSetId);
    }

    @Override
    public void suspend() {
        watcher.interrupt();
        cluster.stop(dataSetId, checkpoints, SAVEPOINT_PATIENCE);
    }

    private void watch() {
        try {
            awaitEnd();
            String cause = cluster.api().failuresOf(id).stream().findFirst().orElse("it was stopped there");
            failure.completeExceptionally(
                    new TidewatchException("The job has ended on " + cluster.api() + ": " + cause));
        } catch (CancellationException stoppedHere) {
            // Its end is no failure.
        } catch (RuntimeException e) {
            failure.completeExceptionally(e);
        }
    }

    private void awaitEnd() {
        long seen = System.nanoTime();
        while (true) {
            Resources.pause(POLL, failure);
            try {
                if (cluster.jobsOf(dataSetId).isEmpty()) {
                    return;
                }
                seen = System.nanoTime();
            } catch (TidewatchException e) {
                if (System.nanoTime() - seen > OUTAGE.toNanos()) {
                    throw e;
                }
            }
        }
    }
}
