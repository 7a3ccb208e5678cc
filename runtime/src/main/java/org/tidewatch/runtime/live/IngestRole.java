package org.tidewatch.runtime.live;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.collect.CollectionAlarm.Kind;
import org.tidewatch.core.collect.CollectionReport;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.PlanLimits;
import org.tidewatch.ingest.Intake;
import org.tidewatch.ingest.live.Collector;
import org.tidewatch.ingest.live.Connector;
import org.tidewatch.ingest.live.SourceThread;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.runtime.pipeline.BaselineCarrier;
import org.tidewatch.runtime.pipeline.DataSetCleanup;
import org.tidewatch.runtime.pipeline.Pipeline;
import org.tidewatch.runtime.pipeline.Recipe;
import org.tidewatch.runtime.pipeline.Retention;
import org.tidewatch.runtime.pipeline.StoredSignals;
import org.tidewatch.runtime.seed.SeedCheck;
import org.tidewatch.sink.live.CollectionLog;
import org.tidewatch.sink.series.DataSets;
import org.tidewatch.sink.series.TopicTable;

/** Reads the sources into Kafka and keeps the clock. It also owns the plan, its handovers, the recording, erasure and retention. */
final class IngestRole {
    private static final DataSet DATA_SET = Live.DATA_SET;
    private static final Duration BEAT = Duration.ofMillis(500);
    /** The present hour and the one before it. */
    private static final Duration RECENT = Duration.ofHours(2);

    private final Services services;
    private final LiveSpec spec;

    IngestRole(Services services, LiveSpec spec) {
        this.services = services;
        this.spec = spec;
    }

    void start(RoleTasks tasks) {
        Recipe scheduled = spec.recipe().scheduledIn(services.store());
        Pipeline pipeline = tasks.hold(new Pipeline(services, DATA_SET, scheduled));
        Intake intake = pipeline.open();
        var signals = new StoredSignals(services.store(), DATA_SET, scheduled);
        Recipe recipe = register(signals);
        intake.adopt(recipe.plan());
        intake.resumeSplits(
                services.store().signals().valuesOf(DATA_SET.id()).getOrDefault(Dimension.SPLIT, List.of()));
        pipeline.announce(services.store().dataSets().plansOf(DATA_SET.id()));
        pipeline.announceModel(recipe.plan());
        signals.announce(pipeline, recipe.plan());
        CollectionLog log = services.store().collection();

        var collector = new Collector(intake, spec.clock(), spec.rejectShare());
        log.clocksOf(DATA_SET.id()).ifPresent(clocks -> {
            collector.resumeFrom(clocks.collected());
            intake.stampEarlierPosts(pipeline.announceForLatePosts(recipe.plan(), clocks.collected()));
        });
        startChores(tasks, recipe, signals, pipeline, collector);
        // Once the sources have stopped, so that their last cursors are saved.
        tasks.atCleanStop(() -> log.save(DATA_SET.id(), collector.beat()));

        spec.connectors().forEach((name, connector) -> {
            connector.follow(recipe.plan().topics());
            tasks.atCleanStop(() -> leave(name, connector));
            tasks.hold(
                    new SourceThread(name, connector, collector.feedOf(name), () -> log.cursorOf(DATA_SET.id(), name)));
        });
        var notices = new AlarmNotices(spec.notices());
        Runnable beat = () -> {
            CollectionReport report = collector.beat();
            log.save(DATA_SET.id(), report);
            notices.update(report.alarms());
        };
        beat.run();
        tasks.every(BEAT, beat);
    }

    private void leave(String name, Connector connector) throws InterruptedException {
        try {
            connector.leave();
        } catch (TidewatchException e) {
            spec.notices().accept("Source " + name + ": " + e.getMessage());
        }
    }

    /** Returns the recipe with the topics and signals that the store holds. */
    private Recipe register(StoredSignals signals) {
        DataSetCleanup.discardAbandoned(services);
        DataSets dataSets = services.store().dataSets();
        TopicTable topics = services.store().topics();
        if (dataSets.plansOf(DATA_SET.id()).isEmpty()) {
            dataSets.create(DATA_SET, spec.recipe().plan());
        } else if (spec.topics() != null) {
            topics.seed(DATA_SET.id(), spec.recipe().plan());
        }
        Recipe recipe = signals.recipeWith(topics.of(DATA_SET.id()));
        PlanLimits.require(recipe.plan());
        Recipe.requirePlaces(recipe.plan());
        List<Plan> known = dataSets.plansOf(DATA_SET.id());
        if (!known.get(known.size() - 1).equals(recipe.plan())) {
            dataSets.adopt(DATA_SET.id(), recipe.plan());
        }
        LastRecipe.save(
                services.folder(), spec.recipe().withTopics(recipe.plan().topics()), spec.record());
        return recipe;
    }

    private void startChores(
            RoleTasks tasks, Recipe recipe, StoredSignals signals, Pipeline pipeline, Collector collector) {
        var recorders = tasks.hold(new Recorders(services, collector, spec.record()));
        var retention = tasks.hold(new Retention(services, DATA_SET, recipe.schedule(), recorders::recordedUntil));
        watchDisk(collector);
        tasks.every(
                RoleTasks.OFTEN, new TopicChanges(services, spec, recipe.plan(), signals, pipeline, collector)::attend);
        tasks.every(RoleTasks.OFTEN, new Eraser(services.store().erasures(), collector, recorders::purge)::attend);
        tasks.every(RoleTasks.OFTEN, () -> watchDisk(collector));
        var lag = new LagWatch(spec.maxLag());
        tasks.every(RoleTasks.OFTEN, () -> watchLag(lag, collector));
        tasks.every(
                spec.upkeep(),
                () -> set(
                        collector, Kind.DELIVERY, services.store().deliveries().trouble(DATA_SET.id())));
        tasks.every(spec.upkeep(), () -> set(collector, Kind.SIGNAL, missedPosts()));
        tasks.every(spec.upkeep(), recorders::attend);
        tasks.every(spec.upkeep(), new SeedCheck(services, spec.notices())::attend);
        var carrier = new BaselineCarrier(services, DATA_SET, recipe, spec.notices());
        tasks.every(RoleTasks.OFTEN, carrier::attend);
        tasks.every(spec.upkeep(), () -> {
            if (!carrier.needsEvidence()) {
                retention.enforce();
            }
        });
    }

    private void watchDisk(Collector collector) {
        var disk = DiskSpace.toCollect(services.folder());
        if (disk.isLow()) {
            collector.raise(Kind.DISK, disk.complaint());
        } else if (disk.isAmple()) {
            collector.clear(Kind.DISK);
        }
    }

    private void watchLag(LagWatch watch, Collector collector) {
        services.store()
                .collection()
                .clocksOf(DATA_SET.id())
                .map(clocks -> Duration.ofMillis(clocks.collected() - clocks.counted()))
                .ifPresent(lag -> set(collector, Kind.LAG, watch.causeAt(lag)));
    }

    private Optional<String> missedPosts() {
        List<Plan> plans = services.store().dataSets().plansOf(DATA_SET.id());
        Plan plan = plans.get(plans.size() - 1);
        return services.store()
                .collection()
                .clocksOf(DATA_SET.id())
                .map(clocks -> services.store()
                        .signals()
                        .missingPostsSince(DATA_SET.id(), plan, clocks.collected() - RECENT.toMillis()))
                .filter(names -> !names.isEmpty())
                .map(names -> "Recent posts were counted without %s, whose coverage is lower. The job's log says why."
                        .formatted(String.join(", ", names)));
    }

    private static void set(Collector collector, Kind kind, Optional<String> cause) {
        cause.ifPresentOrElse(text -> collector.raise(kind, text), () -> collector.clear(kind));
    }
}
