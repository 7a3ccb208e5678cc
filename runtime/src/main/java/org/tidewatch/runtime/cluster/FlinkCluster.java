package org.tidewatch.runtime.cluster;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.runtime.client.JobStatusMessage;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.Digests;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.count.OperatorMetric;
import org.tidewatch.core.settings.ClusterSettings;
import org.tidewatch.runtime.Resources;
import org.tidewatch.runtime.pipeline.Checkpoints;
import org.tidewatch.runtime.pipeline.Flink;
import org.tidewatch.runtime.pipeline.Launch;
import org.tidewatch.runtime.provenance.Manifest;
import org.tidewatch.stream.job.JobLibraries;
import org.tidewatch.stream.job.JobSpec;

/** Runs jobs on a session cluster, at most one for each data set of this installation. The model and its libraries travel with each. */
public final class FlinkCluster implements Flink {
    static final Duration SAVEPOINT_PATIENCE = Duration.ofMinutes(30);
    /** How long to wait for slots to come free, or for a cancelled job to end. */
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private static final Duration POLL = Duration.ofMillis(300);
    /** A replay gives up after this many failures in a row, and can be resumed. A live job never does. */
    private static final int REPLAY_ATTEMPTS = 8;

    private final FlinkApi api;
    private final int parallelism;
    private final ClusterSettings cluster;
    private @Nullable JobNames names;

    /** The settings must name a Flink and a Kafka. */
    public FlinkCluster(ClusterSettings cluster) {
        ClusterSettings.Flink settings = Objects.requireNonNull(cluster.flink());
        this.api = new FlinkApi(settings);
        this.parallelism = settings.parallelism();
        this.cluster = cluster;
    }

    @Override
    public List<OperatorMetric.Reading> metricsOf(JobID job) {
        return api.metricsOf(job);
    }

    @Override
    public Job start(Launch launch) {
        return new WatchedJob(this, launch, replace(launch, parallelism));
    }

    /** Stops the data set's job, if one is running, and starts this one from where that stopped. */
    JobID replace(Launch launch, int subtasks) {
        if (subtasks > launch.partitions()) {
            throw new TidewatchException("The parallelism is %s, but each subtask needs a partition, and %s has %s."
                    .formatted(subtasks, launch.spec().dataSet().postsTopic(), launch.partitions()));
        }
        int slots = api.overview().getNumSlotsTotal();
        if (slots < subtasks) {
            throw tooFew("has " + slots + " slots", subtasks);
        }
        List<Path> libraries = JobLibraries.find();
        stop(launch.spec().dataSet().id(), launch.checkpoints(), SAVEPOINT_PATIENCE);
        if (!eventually(() -> api.overview().getNumSlotsAvailable() >= subtasks)) {
            throw tooFew("has too few free slots", subtasks);
        }
        JobGraph graph = launch.graph(subtasks, settingsOf(launch.spec()));
        libraries.forEach(jar -> graph.addJar(new org.apache.flink.core.fs.Path(jar.toUri())));
        return api.submit(graph);
    }

    /**
     * Returns once no job of the data set is running. One that makes no savepoint in time, such as one that keeps
     * failing, is cancelled, which leaves its last checkpoint.
     */
    void stop(String dataSetId, Checkpoints checkpoints, Duration patience) {
        for (JobStatusMessage job : jobsOf(dataSetId)) {
            Path folder = checkpoints.folderOf(job.getJobId().toString());
            if (job.getJobState() != JobStatus.RUNNING || !api.stopWithSavepoint(job.getJobId(), folder, patience)) {
                api.cancel(job.getJobId());
            }
        }
        awaitEnd(dataSetId);
    }

    /** Returns once no job of the data set is running. */
    public void cancel(String dataSetId) {
        jobsOf(dataSetId).forEach(job -> api.cancel(job.getJobId()));
        awaitEnd(dataSetId);
    }

    List<JobStatusMessage> jobsOf(String dataSetId) {
        return api.unfinishedJobs().stream()
                .filter(job -> names().isOwn(
                                dataSetId, job.getJobName(), job.getJobId().toString()))
                .toList();
    }

    /** Ends in a digest of all that takes a new job to change. Topics do not, and no credential is part of it. */
    String nameOf(JobSpec spec) {
        return names().of(
                        spec.dataSet().id(),
                        Digests.shortId(
                                Manifest.thisVersion(),
                                spec.plan().model(),
                                spec.plan().custom().toString(),
                                spec.schedule().toString(),
                                spec.kafka().toString(),
                                Integer.toString(parallelism)));
    }

    int parallelism() {
        return parallelism;
    }

    FlinkApi api() {
        return api;
    }

    @Override
    public void close() {
        api.close();
    }

    static void pause() {
        Resources.pause(POLL);
    }

    static boolean eventually(BooleanSupplier condition) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                return false;
            }
            pause();
        }
        return true;
    }

    private synchronized JobNames names() {
        if (names == null) {
            String kafka = KafkaCluster.idOf(Objects.requireNonNull(cluster.kafka()));
            names = new JobNames(Digests.shortId(kafka), cluster.checkpoints());
        }
        return names;
    }

    private void awaitEnd(String dataSetId) {
        if (!eventually(() -> jobsOf(dataSetId).isEmpty())) {
            throw new TidewatchException("The job of '" + dataSetId + "' has not stopped on " + api + ". Try again.");
        }
    }

    private Configuration settingsOf(JobSpec spec) {
        boolean live = spec.dataSet().kind() == DataSet.Kind.LIVE;
        return new Configuration()
                .set(PipelineOptions.NAME, nameOf(spec))
                .set(RestartStrategyOptions.RESTART_STRATEGY, "exponential-delay")
                .set(
                        RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_ATTEMPTS,
                        live ? Integer.MAX_VALUE : REPLAY_ATTEMPTS)
                .set(
                        RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_RESET_BACKOFF_THRESHOLD,
                        Duration.ofMinutes(10));
    }

    private TidewatchException tooFew(String fault, int subtasks) {
        return new TidewatchException("%s %s, and the job needs %s. Start more TaskManagers, or lower the parallelism."
                .formatted(api, fault, subtasks));
    }
}
