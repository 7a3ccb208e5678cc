package org.tidewatch.runtime.live;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.count.OperatorMetric;
import org.tidewatch.runtime.cluster.FlinkCluster;
import org.tidewatch.runtime.cluster.LiveJob;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.runtime.pipeline.Checkpoints;
import org.tidewatch.runtime.pipeline.Launch;
import org.tidewatch.runtime.pipeline.Pipeline;

/** Keeps the Flink job running, which scores and counts the posts: in this process, or on the cluster. */
record JobRole(Services services, LiveSpec spec) {
    private static final Duration WATCH = Duration.ofSeconds(5);

    void start(RoleTasks tasks) {
        Pipeline pipeline =
                tasks.hold(new Pipeline(services, Live.DATA_SET, spec.recipe().scheduledIn(services.store())));
        pipeline.prepare();
        Launch launch = pipeline.launch();
        launch.checkpoints().bindTo(services.store(), Live.DATA_SET);
        services.flinkCluster()
                .ifPresentOrElse(
                        cluster -> watch(cluster, launch, tasks), () -> run(pipeline, launch.checkpoints(), tasks));
    }

    private void run(Pipeline pipeline, Checkpoints checkpoints, RoleTasks tasks) {
        if (services.cluster().checkpoints() != null) {
            checkpoints.requireIdle();
        }
        pipeline.count();
        tasks.watch(pipeline.done());
        tasks.every(RoleTasks.OFTEN, pipeline::dropOldCheckpoints);
        tasks.every(WATCH, () -> saveMetrics(pipeline::metrics));
    }

    private void saveMetrics(Supplier<List<OperatorMetric.Reading>> job) {
        try {
            services.store().operatorMetrics().save(Live.DATA_SET.id(), job.get());
        } catch (TidewatchException e) {
            // The job needs neither the store nor Flink's API to go on, and other chores report their outages.
            LoggerFactory.getLogger(JobRole.class).debug("The job's metrics were not saved", e);
        }
    }

    private void watch(FlinkCluster cluster, Launch launch, RoleTasks tasks) {
        var job = new LiveJob(cluster, services.store(), launch.checkpoints());
        tasks.every(WATCH, () -> saveMetrics(job::metrics));
        var upToDate = new AtomicBoolean();
        var lastTrouble = new AtomicReference<>("");
        tasks.every(WATCH, () -> {
            // Collection goes on while the cluster is down, and raises an alarm once counting is behind.
            String trouble = "";
            try {
                if (!upToDate.get()) {
                    boolean sent = job.bringUpToDate(launch);
                    upToDate.set(true);
                    spec.notices().accept(sent ? "Sent the job to Flink." : "The job is running on Flink.");
                } else if (job.revive(launch)) {
                    spec.notices().accept("Flink had lost the job. It goes on from its last checkpoint.");
                }
                trouble = job.trouble().orElse("");
            } catch (TidewatchException e) {
                trouble = String.valueOf(e.getMessage());
            }
            if (!trouble.equals(lastTrouble.getAndSet(trouble)) && !trouble.isEmpty()) {
                spec.notices().accept(trouble);
            }
        });
    }
}
