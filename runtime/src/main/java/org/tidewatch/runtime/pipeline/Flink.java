package org.tidewatch.runtime.pipeline;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.common.JobID;
import org.tidewatch.core.count.OperatorMetric;

/** Where jobs run: in this process or on a cluster. */
public interface Flink extends AutoCloseable {
    /** A job that was started. */
    interface Job {
        JobID id();

        /** Completes, exceptionally, only if the job ends by itself. */
        CompletableFuture<Void> failure();

        /** Returns once the job has stopped. What it did after its last checkpoint is done again by the next. */
        void cancel();

        /** Asks for a checkpoint, with which rows leave the job, before the next is due. A cluster keeps its pace. */
        default void hurry() {}

        /** Like {@link #cancel}, but first saves the job's state where that is possible. */
        default void suspend() {
            cancel();
        }
    }

    /** Empty while the job is not running. */
    List<OperatorMetric.Reading> metricsOf(JobID job);

    /** Goes on from the launch's newest saved state. */
    Job start(Launch launch);
}
