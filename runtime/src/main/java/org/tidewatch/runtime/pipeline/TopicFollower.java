package org.tidewatch.runtime.pipeline;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.count.Plans;
import org.tidewatch.ingest.HeldPosts;
import org.tidewatch.ingest.live.Backfiller;
import org.tidewatch.ingest.live.Collector;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.sink.series.DataSets;

/** Takes up the store's topics while collection goes on, and gives new ones their past. */
public final class TopicFollower {
    private final Services services;
    private final DataSet dataSet;
    private final Pipeline pipeline;
    private final Collector collector;
    private final Consumer<Recipe> prepare;
    private Recipe recipe;

    /** {@code prepare} is given each new recipe before a post is stamped with its plan. */
    public TopicFollower(
            Services services,
            DataSet dataSet,
            Recipe recipe,
            Pipeline pipeline,
            Collector collector,
            Consumer<Recipe> prepare) {
        this.services = services;
        this.dataSet = dataSet;
        this.recipe = recipe;
        this.pipeline = pipeline;
        this.collector = collector;
        this.prepare = prepare;
    }

    public void attend() {
        String id = dataSet.id();
        DataSets dataSets = services.store().dataSets();
        Map<String, String> topics = services.store().topics().of(id);
        if (!topics.equals(recipe.plan().topics())) {
            recipe = recipe.withTopics(topics);
            // The store and the job must know a plan before the first post is stamped with it.
            dataSets.adopt(id, recipe.plan());
            pipeline.announce(List.of(recipe.plan()));
            prepare.accept(recipe);
            collector.adopt(recipe.plan());
        }
        if (dataSets.awaitsBackfill(id, recipe.plan())) {
            var backfiller = new Backfiller(
                    new Plans(dataSets.plansOf(id)), recipe.plan().id(), recipe.schedule(), collector);
            HeldPosts.read(services.kafka(), dataSet.postsTopic(), backfiller);
            backfiller.finish();
            dataSets.backfilled(id, recipe.plan());
        }
    }
}
