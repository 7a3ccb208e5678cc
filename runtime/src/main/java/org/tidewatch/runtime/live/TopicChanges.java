package org.tidewatch.runtime.live;

import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.collect.CollectionAlarm.Kind;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.PlanLimits;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.ingest.live.Collector;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.runtime.pipeline.Pipeline;
import org.tidewatch.runtime.pipeline.StoredSignals;
import org.tidewatch.runtime.pipeline.TopicFollower;

/** Passes changes of the settings file's topics on to the store, and has the run follow the store's. */
final class TopicChanges {
    private static final String ID = Live.DATA_SET.id();

    private final Services services;
    private final LiveSpec spec;
    private final Collector collector;
    private final TopicFollower follower;
    private Plan plan;

    TopicChanges(
            Services services,
            LiveSpec spec,
            Plan plan,
            StoredSignals signals,
            Pipeline pipeline,
            Collector collector) {
        this.services = services;
        this.spec = spec;
        this.collector = collector;
        this.plan = plan;
        this.follower = new TopicFollower(services, Live.DATA_SET, plan, signals, pipeline, collector, this::prepare);
    }

    void attend() {
        takeOverFile();
        follower.attend();
    }

    private void prepare(Plan next) {
        Map<String, String> topics = next.topics();
        if (!next.custom().equals(plan.custom())) {
            spec.notices()
                    .accept("The custom signals are now "
                            + next.custom().stream().map(CustomTask::name).toList() + ".");
        }
        if (!topics.equals(plan.topics())) {
            LastRecipe.save(services.folder(), spec.recipe().withTopics(topics), spec.record());
            spec.connectors().values().forEach(connector -> connector.follow(topics));
            spec.notices().accept("The topics are now " + topics.keySet() + ".");
        }
        plan = next;
    }

    private void takeOverFile() {
        Optional<Map<String, String>> file;
        try {
            file = Optional.ofNullable(spec.topics()).map(Supplier::get);
        } catch (TidewatchException e) {
            refuse(e);
            return;
        }
        try {
            file.ifPresent(topics ->
                    services.store().topics().seed(ID, spec.recipe().plan().withTopics(topics)));
            collector.clear(Kind.SETTINGS);
        } catch (PlanLimits.Exceeded e) {
            refuse(e);
        }
    }

    private void refuse(TidewatchException cause) {
        collector.raise(Kind.SETTINGS, "The earlier settings stay in force. " + cause.getMessage());
    }
}
