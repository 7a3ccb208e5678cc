package org.tidewatch.runtime.pipeline;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.place.Gazetteer;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.series.Plan;
import org.tidewatch.ingest.HeldPosts;
import org.tidewatch.ingest.Intake;
import org.tidewatch.ingest.demo.DemoStream;
import org.tidewatch.ingest.live.CollectionClock;
import org.tidewatch.ingest.live.Collector;
import org.tidewatch.runtime.Resources;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.sink.series.DataSets;
import org.tidewatch.sink.series.StoredDataSet;

/** Sends the generated stream through the pipeline as a live source: its history at once, then post by post. */
public final class Demo {
    public static final DataSet DATA_SET = DataSet.DEMO;

    /** A minute passes each second, so that a stream of a few hundred posts a day can be seen to move. */
    private static final Duration STEP = Duration.ofMinutes(1);

    /** Shorter than the time after which a post is late, so that a step can be sent again. */
    private static final Duration HISTORY_STEP = Duration.ofDays(1);

    /** On the simulated clock. It takes in the whole history, so that every planted event has its posts. */
    private static final Duration EVIDENCE_LIFE = Duration.ofDays(DemoStream.HISTORY_DAYS + 15);

    private Demo() {}

    /**
     * Runs until it is interrupted or fails, or another process wants the folder. It goes on from where it stopped, so
     * that what people wrote stays with the days and alerts that it is about.
     */
    public static void run(Services services, ScorerSettings scoring, Runnable onStarted) {
        Recipe usual = Recipe.of(
                DemoStream.TOPICS,
                ZoneId.of("UTC"),
                PlaceSettings.NONE.withHome(Gazetteer.countryOf(DemoStream.REGION)),
                scoring);
        try (var claims = new Resources();
                var pipeline = new Pipeline(services, DATA_SET, usual).warmUp();
                var resources = new Resources()) {
            DataSetCleanup.claim(services, DATA_SET, claims);
            DataSets dataSets = services.store().dataSets();
            DemoPosition position = dataSets.find(DATA_SET.id())
                    .flatMap(stored -> positionOf(stored, services, pipeline))
                    .orElseGet(() -> beginAfresh(services, usual));
            DataSetCleanup.discardAbandoned(services);
            var signals = new StoredSignals(services.store(), DATA_SET, usual);
            Recipe recipe = signals.recipeWith(services.store().topics().of(DATA_SET.id()));
            List<Plan> plans = dataSets.plansOf(DATA_SET.id());
            if (!plans.get(plans.size() - 1).equals(recipe.plan())) {
                dataSets.adopt(DATA_SET.id(), recipe.plan());
            }
            Intake intake = pipeline.open();
            intake.adopt(recipe.plan());
            pipeline.announce(dataSets.plansOf(DATA_SET.id()));
            signals.announce(pipeline, recipe.plan());
            DemoStream stream = streamFrom(position, intake);
            step(stream, HISTORY_STEP, intake, services.folder());
            pipeline.count();
            TopicFollower topics = followTopics(services, recipe.plan(), signals, pipeline, intake);
            CompletableFuture<Void> running = pipeline.deliver(batch -> {});
            resources
                    .hold(new AlertFollowUp(services.store(), DATA_SET.id()))
                    .findThemes(recipe.detector().falseAlarms());
            onStarted.run();
            while (stream.inHistory()) {
                step(stream, HISTORY_STEP, intake, services.folder());
            }
            var carrier = new BaselineCarrier(services, DATA_SET, recipe, notice -> {});
            while (!services.folder().isWanted()) {
                Resources.pause(Duration.ofSeconds(1), running);
                topics.attend();
                carrier.attend();
                step(stream, STEP, intake, services.folder());
                services.store().evidence().expire(DATA_SET.id(), intake.clock() - EVIDENCE_LIFE.toMillis());
            }
        }
    }

    /** Empty for a demo that has counted nothing. */
    private static Optional<DemoPosition> positionOf(StoredDataSet stored, Services services, Pipeline pipeline) {
        Optional<DemoPosition> saved = DemoPosition.in(services.folder());
        if (saved.isPresent() || stored.days() == null) {
            return saved;
        }
        pipeline.prepare();
        return Optional.of(DemoPosition.after(each -> HeldPosts.read(services.kafka(), DATA_SET.postsTopic(), each))
                .orElseThrow(() -> new TidewatchException("The store has a demo without its stream, as after a restore"
                        + " of results alone. 'tidewatch serve' shows it. To begin a new one, delete it and its notes"
                        + " with 'tidewatch datasets delete demo'.")));
    }

    private static DemoPosition beginAfresh(Services services, Recipe recipe) {
        DemoPosition.forget(services.folder());
        DataSetCleanup.discardWork(services, DATA_SET);
        DataSets dataSets = services.store().dataSets();
        dataSets.delete(DATA_SET.id());
        dataSets.create(DATA_SET, recipe.plan());
        dataSets.backfilled(DATA_SET.id(), recipe.plan());
        long start = new DemoStream(Instant.now()).start();
        return new DemoPosition(start, start, start);
    }

    /** The last step may have been cut short, so its posts come again, and the ledger counts each once. */
    private static DemoStream streamFrom(DemoPosition position, Intake intake) {
        var stream = new DemoStream(position.start(), Instant.now());
        stream.skipTo(position.sent());
        if (position.begun() > position.sent()) {
            intake.advanceTo(position.begun());
            stream.advanceTo(position.begun(), intake);
        }
        return stream;
    }

    private static void step(DemoStream stream, Duration length, Intake intake, StateFolder folder) {
        long until = stream.after(stream.inHistory() ? length : STEP);
        new DemoPosition(stream.start(), stream.clock(), until).save(folder);
        stream.advanceTo(until, intake);
    }

    private static TopicFollower followTopics(
            Services services, Plan plan, StoredSignals signals, Pipeline pipeline, Intake intake) {
        var collector = new Collector(intake, CollectionClock.simulated(() -> Instant.ofEpochMilli(intake.clock())), 1);
        return new TopicFollower(services, DATA_SET, plan, signals, pipeline, collector, next -> {});
    }
}
