package org.tidewatch.runtime.pipeline;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.count.Plans;
import org.tidewatch.core.series.Plan;
import org.tidewatch.ingest.HeldPosts;
import org.tidewatch.ingest.live.Backfiller;
import org.tidewatch.ingest.live.Collector;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.sink.series.DataSets;

/** Takes up the store's topics and signals while collection goes on, and gives new topics their past. */
public final class TopicFollower {
    private final Services services;
    private final DataSet dataSet;
    private final Pipeline pipeline;
    private final Collector collector;
    private final Consumer<Plan> prepare;
    private final StoredSignals signals;
    private Plan plan;

    /** It begins with {@code plan}. {@code prepare} is given each new one before a post is stamped with it. */
    public TopicFollower(
            Services services,
            DataSet dataSet,
            Plan plan,
            StoredSignals signals,
            Pipeline pipeline,
            Collector collector,
            Consumer<Plan> prepare) {
        this.services = services;
        this.dataSet = dataSet;
        this.plan = plan;
        this.signals = signals;
        this.pipeline = pipeline;
        this.collector = collector;
        this.prepare = prepare;
    }

    public void attend() {
        String id = dataSet.id();
        DataSets dataSets = services.store().dataSets();
        Recipe recipe = signals.recipeWith(services.store().topics().of(id));
        if (!recipe.plan().equals(plan)) {
            // The store and the job must know a plan before the first post is stamped with it.
            dataSets.adopt(id, recipe.plan());
            pipeline.announce(List.of(recipe.plan()));
            signals.announce(pipeline, recipe.plan());
            prepare.accept(recipe.plan());
            var clock = new AtomicLong();
            collector.use(intake -> clock.set(intake.clock()));
            collector.adopt(recipe.plan(), pipeline.announceForLatePosts(recipe.plan(), clock.get()));
            plan = recipe.plan();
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
