package org.tidewatch.runtime.cluster;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.runtime.client.JobStatusMessage;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.count.OperatorMetric;
import org.tidewatch.runtime.pipeline.Checkpoints;
import org.tidewatch.runtime.pipeline.Launch;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.database.Lease;

/** The live data set's job on a cluster. It outlives the process that sends it, and any process may replace it. */
public record LiveJob(FlinkCluster cluster, Store store, Checkpoints checkpoints) {
    private static final String ID = DataSet.LIVE.id();
    /** A job that fails this often before its first checkpoint is not going to make one. */
    private static final int FAILURES_AT_START = 2;

    /** Replaces the running job, if any, through a savepoint. Returns once the new one has made a checkpoint. */
    public JobID submit(Launch launch, @Nullable Integer parallelism) {
        JobID job;
        try (Lease turn = awaitTurn()) {
            job = replace(launch, Objects.requireNonNullElse(parallelism, cluster.parallelism()));
        }
        awaitCheckpoint(job);
        return job;
    }

    /** Returns whether a job was running. */
    public boolean stop() {
        try (Lease turn = awaitTurn()) {
            boolean running = !cluster.jobsOf(ID).isEmpty();
            cluster.stop(ID, checkpoints, FlinkCluster.SAVEPOINT_PATIENCE);
            return running;
        }
    }

    /** Starts the job unless it is running just as the launch would have it. Returns whether it did. */
    public boolean bringUpToDate(Launch launch) {
        String wanted = cluster.nameOf(launch.spec());
        return startIf(
                launch,
                () -> !cluster.jobsOf(ID).stream()
                        .map(JobStatusMessage::getJobName)
                        .toList()
                        .equals(List.of(wanted)));
    }

    /**
     * Starts a job that the cluster has lost, but not one that was stopped with a savepoint. Two jobs, as when one arrives
     * after its sender has given up, are replaced by one. Returns whether it started any.
     */
    public boolean revive(Launch launch) {
        List<JobStatusMessage> jobs = cluster.jobsOf(ID);
        if (jobs.size() == 1) {
            checkpoints.deleteAllBut(jobs.get(0).getJobId().toString());
            return false;
        }
        return startIf(launch, () -> {
            int running = cluster.jobsOf(ID).size();
            return running > 1 || (running == 0 && !checkpoints.endInSavepoint());
        });
    }

    /** Empty while no job is running. */
    public List<OperatorMetric.Reading> metrics() {
        return cluster.jobsOf(ID).stream()
                .filter(job -> job.getJobState() == JobStatus.RUNNING)
                .limit(1)
                .flatMap(job -> cluster.metricsOf(job.getJobId()).stream())
                .toList();
    }

    /** That no job is running, or why the running one last had to restart. */
    public Optional<String> trouble() {
        List<JobStatusMessage> jobs = cluster.jobsOf(ID);
        if (jobs.isEmpty()) {
            // It may be between a savepoint and its successor.
            try (Lease turn = awaitTurn()) {
                return cluster.jobsOf(ID).isEmpty()
                        ? Optional.of("The job was stopped with a savepoint. 'tidewatch submit' starts it again.")
                        : Optional.empty();
            }
        }
        return jobs.stream()
                .flatMap(job -> cluster.api().failuresOf(job.getJobId()).stream())
                .findFirst()
                .map(cause -> "The job has restarted on Flink: " + StringUtils.abbreviate(cause, 200));
    }

    private boolean startIf(Launch launch, BooleanSupplier needed) {
        if (!needed.getAsBoolean()) {
            return false;
        }
        try (Lease turn = awaitTurn()) {
            boolean stillNeeded = needed.getAsBoolean();
            if (stillNeeded) {
                replace(launch, cluster.parallelism());
            }
            return stillNeeded;
        }
    }

    private JobID replace(Launch launch, int parallelism) {
        checkpoints.bindTo(store, DataSet.LIVE);
        if (cluster.jobsOf(ID).isEmpty()) {
            checkpoints.requireIdle();
        }
        return cluster.replace(launch, parallelism);
    }

    private void awaitCheckpoint(JobID job) {
        FlinkApi api = cluster.api();
        while (!api.hasCheckpoint(job)) {
            List<String> failures = api.failuresOf(job);
            if (failures.size() >= FAILURES_AT_START || cluster.jobsOf(ID).isEmpty()) {
                api.cancel(job);
                throw new TidewatchException("The job does not start on %s: %s"
                        .formatted(api, failures.isEmpty() ? "it was stopped there" : failures.get(0)));
            }
            FlinkCluster.pause();
        }
        if (!FlinkCluster.eventually(() -> checkpoints.endWith(job.toString()))) {
            api.cancel(job);
            throw new TidewatchException(("The job's checkpoints do not appear in %s. That folder must be shared, under"
                            + " the same path, by this host and all of Flink's.")
                    .formatted(checkpoints.folder()));
        }
        checkpoints.deleteAllBut(job.toString());
    }

    /** Two processes that each found no job would start two. */
    private Lease awaitTurn() {
        String holder = UUID.randomUUID().toString();
        while (true) {
            Optional<Lease> turn = store.lease("submit", holder);
            if (turn.isPresent()) {
                return turn.get();
            }
            FlinkCluster.pause();
        }
    }
}
