package org.tidewatch.runtime.pipeline;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.kafka.streams.StreamsConfig;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.KafkaAccess;
import org.tidewatch.core.count.OperatorMetric;
import org.tidewatch.core.count.RecurringIds;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.ReplacedPlan;
import org.tidewatch.core.settings.ClusterSettings;
import org.tidewatch.ingest.Intake;
import org.tidewatch.ingest.KafkaOutlet;
import org.tidewatch.ingest.Outlet;
import org.tidewatch.ingest.Pseudonyms;
import org.tidewatch.runtime.Resources;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.sink.KafkaToStore;
import org.tidewatch.sink.intake.Batch;
import org.tidewatch.sink.series.DataSets;
import org.tidewatch.stream.alerts.AlertStreams;
import org.tidewatch.stream.alerts.Judging;
import org.tidewatch.stream.job.JobSpec;
import org.tidewatch.stream.job.PlanLog;
import org.tidewatch.stream.job.SharedScorer;

/** Connects ingest, the job, detection and the sink for one data set. Each resumes where it last stopped. */
public final class Pipeline implements AutoCloseable {
    private final Services services;
    private final DataSet dataSet;
    private final Recipe recipe;
    private final Checkpoints checkpoints;
    private final StoreBinding binding;
    private final Resources resources = new Resources();
    private final CompletableFuture<Void> done = new CompletableFuture<>();
    private int partitions;
    private boolean sampled;

    private volatile Flink.@Nullable Job job;

    public Pipeline(Services services, DataSet dataSet, Recipe recipe) {
        this.services = services;
        this.dataSet = dataSet;
        this.recipe = recipe;
        this.checkpoints = new Checkpoints(services.folder(), dataSet.id());
        this.binding = new StoreBinding(services::kafka, services.cluster(), services::store, dataSet);
    }

    /** Loads the model while other things start. */
    @SuppressWarnings("FutureReturnValueIgnored") // The job opens the scorer too, and reports the same failure.
    public Pipeline warmUp() {
        var scoring = recipe.scoring();
        if (scoring != null && services.cluster().flink() == null) {
            resources.start(
                    "the scorer",
                    () -> SharedScorer.acquire(
                            dataSet.kind() == DataSet.Kind.REPLAY ? scoring : scoring.withoutSlowSignals(),
                            0,
                            recipe.themes()));
        }
        return this;
    }

    /** For a replay whose posts are sampled for the evidence. Call it before the job starts. */
    void keepSample() {
        sampled = true;
    }

    /** Makes the topics that are not there yet, and refuses a Kafka that is not the store's. */
    public void prepare() {
        partitions = binding.prepareTopics();
        resources.hold(() -> stopJob(!done.isDone()));
    }

    /** Makes the topics, and returns what publishes posts to them. */
    public Intake open() {
        prepare();
        return intakeTo(resources.hold(new KafkaOutlet(services.kafka(), dataSet, partitions)));
    }

    Intake intakeTo(Outlet outlet) {
        Pseudonyms pseudonyms = binding.pseudonyms(services.folder().secret(StateFolder.PSEUDONYMS));
        return new Intake(outlet, pseudonyms, recipe.schedule(), recipe.plan());
    }

    /** Lets a job that is running, wherever it is, look these plans up. Do it before a post is stamped with one. */
    public void announce(List<Plan> plans) {
        new PlanLog(services.kafka(), dataSet).add(plans);
    }

    /**
     * Ends the earlier plans at the clock, and announces those of {@link ReplacedPlan#forLatePosts}. The store must have
     * the current plan.
     */
    public NavigableMap<Long, Plan> announceForLatePosts(Plan current, long clock) {
        DataSets dataSets = services.store().dataSets();
        NavigableMap<Long, Plan> byRemoval = ReplacedPlan.forLatePosts(
                current,
                dataSets.endEarlierPlans(dataSet.id(), clock, recipe.schedule().horizon(clock)));
        if (!byRemoval.isEmpty()) {
            List<Plan> plans = List.copyOf(byRemoval.values());
            dataSets.addForLatePosts(dataSet.id(), plans);
            announce(plans);
        }
        return byRemoval;
    }

    /** Lets a later job with another model score the posts that are stamped with this plan. */
    public void announceModel(Plan plan) {
        if (recipe.scoring() != null) {
            new PlanLog(services.kafka(), dataSet).noteScoring(plan, recipe.scoring());
        }
    }

    /** Lets a job that is running score the signals that were added to the plan, given by their versions. */
    void announceSignals(Plan plan, Map<String, CustomSignal> signals) {
        new PlanLog(services.kafka(), dataSet).noteSignals(plan, signals);
    }

    /** The job as {@link #count} would start it. */
    public Launch launch() {
        return launch(RecurringIds.ANY);
    }

    private Launch launch(RecurringIds recurring) {
        JobSpec wanted =
                recipe.jobOf(dataSet, services.kafka(), services.cluster().flink() != null);
        return new Launch(wanted.knowing(recurring).keepingSample(sampled), partitions, checkpoints);
    }

    /** Has the job run, from its last checkpoint, unless it does already. */
    public void count() {
        count(RecurringIds.ANY);
    }

    /** The same for an archive that is all in Kafka. */
    void count(RecurringIds recurring) {
        if (job != null) {
            return;
        }
        Launch launch = launch(recurring);

        Flink.Job started = services.flink().start(launch);
        job = started;
        Resources.relay(started.failure(), done);
    }

    /** {@link #deliver(Judging, Consumer)} for a stream with no end. */
    public CompletableFuture<Void> deliver(Consumer<Batch> onStored) {
        return deliver(Judging.LIVE, onStored);
    }

    /**
     * Starts detection and the sink, for a data set that the store knows. The result completes when a replay's last row
     * and alert are stored, and fails as soon as any part of the pipeline does.
     *
     * @param onStored called on the sink's thread with each batch, once it is durable
     */
    CompletableFuture<Void> deliver(Judging judging, Consumer<Batch> onStored) {
        detect(judging);
        copyToStore(batch -> {
            dropOldCheckpoints();
            onStored.accept(batch);
        });
        Resources.relay(services.failure(), done);
        return done;
    }

    /** Starts detection alone. */
    public void detect(Judging judging) {
        var alerts = resources.hold(new AlertStreams(
                forDetection(), dataSet, recipe.detector(), judging, detectionFolder(services, dataSet.id())));
        Resources.relay(alerts.failure(), done);
    }

    static Path detectionFolder(Services services, String dataSetId) {
        return services.folder().scratch().resolve("streams-" + dataSetId);
    }

    /** Starts the sink alone. */
    public void copyToStore(Consumer<Batch> onStored) {
        var sink = resources.hold(KafkaToStore.start(services.kafka(), dataSet, services.store(), onStored));
        Resources.relay(sink.done(), done);
    }

    /** Completes when a replay's last row and alert are stored, and fails as soon as a part that was started does. */
    public CompletableFuture<Void> done() {
        return done;
    }

    /** Those of the job that {@link #count} started. */
    public List<OperatorMetric.Reading> metrics() {
        Flink.Job running = job;
        return running == null ? List.of() : services.flink().metricsOf(running.id());
    }

    /** See {@link Flink.Job#hurry}. */
    void hurry() {
        Flink.Job running = job;
        if (running != null) {
            running.hurry();
        }
    }

    public void dropOldCheckpoints() {
        Flink.Job running = job;
        if (running != null) {
            checkpoints.deleteAllBut(running.id().toString());
        }
    }

    @Override
    public void close() {
        resources.close();
    }

    /** Kafka Streams makes topics of its own. */
    private KafkaAccess forDetection() {
        var settings = new HashMap<>(services.kafka().settings());
        Optional.ofNullable(services.cluster().kafka())
                .map(ClusterSettings.Kafka::replication)
                .ifPresent(copies -> settings.put(StreamsConfig.REPLICATION_FACTOR_CONFIG, copies.toString()));
        return new KafkaAccess(settings);
    }

    private void stopJob(boolean toBeResumed) {
        Flink.Job running = job;
        job = null;
        if (running != null && toBeResumed) {
            running.suspend();
        } else if (running != null) {
            running.cancel();
        }
    }
}
