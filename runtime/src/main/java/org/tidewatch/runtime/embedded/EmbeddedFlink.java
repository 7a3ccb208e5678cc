package org.tidewatch.runtime.embedded;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.BlobServerOptions;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.HeartbeatManagerOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.MetricOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.configuration.WebOptions;
import org.apache.flink.runtime.clusterframework.ApplicationStatus;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.tidewatch.core.count.OperatorMetric;
import org.tidewatch.runtime.pipeline.Flink;
import org.tidewatch.runtime.pipeline.Launch;

/** A Flink cluster in this process, with state in RocksDB. */
public final class EmbeddedFlink implements Flink {
    private static final String LOOPBACK = "127.0.0.1";

    /** A live run or the demo, two replays, and the short run that carries out an erasure. */
    private static final int MOST_JOBS = 4;

    private final MiniCluster cluster;

    private record Submitted(
            MiniCluster cluster, JobID id, CompletableFuture<Void> ended, CompletableFuture<Void> failure)
            implements Job {
        /** One fails while the job is starting or ending, which does no harm. */
        @Override
        public void hurry() {
            cluster.triggerCheckpoint(id)
                    .handle((path, notRunning) -> true)
                    .completeOnTimeout(false, 1, TimeUnit.SECONDS)
                    .join();
        }

        @Override
        public void cancel() {
            cluster.cancelJob(id).handle((acknowledged, alreadyEnded) -> true).join();
            ended.join();
        }
    }

    EmbeddedFlink(Path scratch, int parallelism) throws Exception {
        cluster = new PortlessMiniCluster(new MiniClusterConfiguration.Builder()
                .setConfiguration(configuration(scratch, parallelism))
                .setCommonBindAddress(LOOPBACK)
                .setNumSlotsPerTaskManager(MOST_JOBS * parallelism)
                .build());
        cluster.start();
    }

    @Override
    public Job start(Launch launch) {
        var settings = new Configuration()
                .set(RestartStrategyOptions.RESTART_STRATEGY, "failure-rate")
                .set(RestartStrategyOptions.RESTART_STRATEGY_FAILURE_RATE_MAX_FAILURES_PER_INTERVAL, 3)
                .set(RestartStrategyOptions.RESTART_STRATEGY_FAILURE_RATE_FAILURE_RATE_INTERVAL, Duration.ofMinutes(5));
        JobGraph graph = launch.graph(Math.min(launch.partitions(), Services.parallelism()), settings);
        JobID id = cluster.submitJob(graph).join().getJobID();
        var failure = new CompletableFuture<Void>();
        var ended = cluster.requestJobResult(id).<Void>handle((result, lost) -> {
            if (lost != null) {
                failure.completeExceptionally(lost);
            } else if (result.getApplicationStatus() == ApplicationStatus.FAILED) {
                failure.completeExceptionally(result.getSerializedThrowable()
                        .orElseThrow()
                        .deserializeError(getClass().getClassLoader()));
            }
            return null;
        });
        return new Submitted(cluster, id, ended, failure);
    }

    @Override
    public List<OperatorMetric.Reading> metricsOf(JobID job) {
        return EmbeddedMetrics.of(job);
    }

    @Override
    public void close() throws Exception {
        cluster.close();
    }

    private static Configuration configuration(Path scratch, int parallelism) {
        // A job's buffers grow with the square of its subtasks.
        MemorySize network = MemorySize.ofMebiBytes(Math.max(16, parallelism * parallelism));
        return new Configuration()
                .set(
                        ConfigOptions.key("metrics.reporter.tidewatch.factory.class")
                                .stringType()
                                .noDefaultValue(),
                        EmbeddedMetrics.Factory.class.getName())
                .set(CoreOptions.TMP_DIRS, scratch.toString())
                .set(WebOptions.TMP_DIR, scratch.toString())
                .set(RestOptions.BIND_ADDRESS, LOOPBACK)
                .set(RestOptions.ADDRESS, LOOPBACK)
                .set(RestOptions.BIND_PORT, "0")
                .set(JobManagerOptions.BIND_HOST, LOOPBACK)
                .set(TaskManagerOptions.BIND_HOST, LOOPBACK)
                .set(TaskManagerOptions.HOST, LOOPBACK)
                // A limit for each job, of which RocksDB takes only what it uses.
                .set(TaskManagerOptions.MANAGED_MEMORY_SIZE, MemorySize.ofMebiBytes(512L * MOST_JOBS))
                .set(TaskManagerOptions.NETWORK_MEMORY_MIN, network)
                .set(TaskManagerOptions.NETWORK_MEMORY_MAX, network)
                // A checkpoint waits for the posts in flight to be scored, so few are in flight.
                .set(TaskManagerOptions.MEMORY_SEGMENT_SIZE, MemorySize.parse("16k"))
                // The blob server is closed, so a job with many topics must travel whole.
                .set(BlobServerOptions.OFFLOAD_MINSIZE, Integer.MAX_VALUE)
                .set(MetricOptions.METRIC_FETCHER_UPDATE_INTERVAL, Duration.ZERO)
                // A laptop that wakes from sleep has not lost its own task manager.
                .set(HeartbeatManagerOptions.HEARTBEAT_TIMEOUT, Duration.ofDays(365));
    }
}
