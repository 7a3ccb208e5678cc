package org.tidewatch.runtime.live;

import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.collect.CollectionAlarm.Kind;
import org.tidewatch.ingest.live.Collector;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.runtime.pipeline.Pipeline;
import org.tidewatch.runtime.pipeline.Recipe;
import org.tidewatch.runtime.pipeline.TopicFollower;

/** Passes changes of the settings file's topics on to the store, and has the run follow the store's. */
final class TopicChanges {
    private static final String ID = Live.DATA_SET.id();

    private final Services services;
    private final LiveSpec spec;
    private final Collector collector;
    private final TopicFollower follower;

    TopicChanges(Services services, LiveSpec spec, Recipe recipe, Pipeline pipeline, Collector collector) {
        this.services = services;
        this.spec = spec;
        this.collector = collector;
        this.follower = new TopicFollower(services, Live.DATA_SET, recipe, pipeline, collector, this::prepare);
    }

    void attend() {
        inFile().ifPresent(topics -> services.store().topics().seed(ID, topics));
        follower.attend();
    }

    private void prepare(Recipe recipe) {
        Map<String, String> topics = recipe.plan().topics();
        LastRecipe.save(services.folder(), recipe, spec.record());
        spec.connectors().values().forEach(connector -> connector.follow(topics));
        spec.notices().accept("The topics are now " + topics.keySet() + ".");
    }

    private Optional<Map<String, String>> inFile() {
        try {
            Optional<Map<String, String>> topics =
                    Optional.ofNullable(spec.topics()).map(Supplier::get);
            collector.clear(Kind.SETTINGS);
            return topics;
        } catch (TidewatchException e) {
            collector.raise(Kind.SETTINGS, "The earlier settings stay in force. " + e.getMessage());
            return Optional.empty();
        }
    }
}
