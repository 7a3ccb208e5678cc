package org.tidewatch.runtime.pipeline;

import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExternalizedCheckpointRetention;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.core.execution.RecoveryClaimMode;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.tidewatch.stream.job.CountingJob;
import org.tidewatch.stream.job.JobSpec;

/**
 * A job that is ready to start, on any Flink.
 *
 * @param partitions of its posts topic
 */
public record Launch(JobSpec spec, int partitions, Checkpoints checkpoints) {
    /** Call it only once the data set's last job has stopped, since it chooses the state to go on from. */
    public JobGraph graph(int parallelism, Configuration own) {
        SavedState.prepare(checkpoints);
        var settings = new Configuration(own)
                .set(
                        CheckpointingOptions.EXTERNALIZED_CHECKPOINT_RETENTION,
                        ExternalizedCheckpointRetention.RETAIN_ON_CANCELLATION)
                .set(CheckpointingOptions.CHECKPOINT_STORAGE, "filesystem")
                .set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, "file://" + checkpoints.folder())
                .set(CheckpointingOptions.CREATE_CHECKPOINT_SUB_DIR, true);
        checkpoints
                .latest()
                .ifPresent(saved -> settings.set(StateRecoveryOptions.SAVEPOINT_PATH, "file://" + saved)
                        .set(StateRecoveryOptions.RESTORE_MODE, RecoveryClaimMode.NO_CLAIM));
        return CountingJob.graph(spec, parallelism, settings);
    }
}
