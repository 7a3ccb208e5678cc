package org.tidewatch.runtime.pipeline;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.concurrent.CompletableFuture;
import org.tidewatch.core.DataSet;
import org.tidewatch.ingest.Intake;
import org.tidewatch.ingest.demo.DemoStream;
import org.tidewatch.ingest.live.CollectionClock;
import org.tidewatch.ingest.live.Collector;
import org.tidewatch.runtime.Resources;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.scorer.ScorerSettings;

/** Sends the generated stream through the pipeline as a live source: its history at once, then post by post. */
public final class Demo {
    public static final DataSet DATA_SET = new DataSet("demo", "Demo (synthetic)", DataSet.Kind.DEMO);

    /** A minute passes each second, so that a stream of a few hundred posts a day can be seen to move. */
    private static final Duration STEP = Duration.ofMinutes(1);

    /** On the simulated clock. It takes in the whole history, so that every planted event has its posts. */
    private static final Duration EVIDENCE_LIFE = Duration.ofDays(DemoStream.HISTORY_DAYS + 15);

    private Demo() {}

    /** Runs until it is interrupted or fails. Each start begins afresh. */
    public static void run(Services services, ScorerSettings scoring, Runnable onStarted) {
        var stream = new DemoStream(Instant.now());
        Recipe recipe = Recipe.of(DemoStream.TOPICS, ZoneId.of("UTC"), scoring);
        try (var pipeline = new Pipeline(services, DATA_SET, recipe).warmUp();
                var resources = new Resources()) {
            DataSetCleanup.claim(services, DATA_SET);
            DataSetCleanup.discardWork(services, DATA_SET);
            Intake intake = pipeline.open();
            stream.advance(Duration.ofDays(2), intake);
            pipeline.count();
            services.store().dataSets().delete(DATA_SET.id());
            DataSetCleanup.discardAllBut(services, DATA_SET);
            services.store().dataSets().create(DATA_SET, recipe.plan());
            TopicFollower topics = followTopics(services, recipe, pipeline, intake);
            CompletableFuture<Void> running = pipeline.deliver(batch -> {});
            resources.hold(new AlertFollowUp(services.store(), DATA_SET.id()));
            onStarted.run();
            while (stream.inHistory()) {
                stream.advance(Duration.ofDays(1), intake);
            }
            var carrier = new BaselineCarrier(services, DATA_SET, recipe, notice -> {});
            while (true) {
                Resources.pause(Duration.ofSeconds(1), running);
                topics.attend();
                carrier.attend();
                stream.advance(STEP, intake);
                services.store().evidence().expire(DATA_SET.id(), intake.clock() - EVIDENCE_LIFE.toMillis());
            }
        }
    }

    private static TopicFollower followTopics(Services services, Recipe recipe, Pipeline pipeline, Intake intake) {
        services.store().dataSets().backfilled(DATA_SET.id(), recipe.plan());
        var collector = new Collector(intake, CollectionClock.simulated(() -> Instant.ofEpochMilli(intake.clock())), 1);
        return new TopicFollower(services, DATA_SET, recipe, pipeline, collector, next -> {});
    }
}
