package org.tidewatch.web.signals;

import static java.util.Objects.requireNonNullElse;
import static org.tidewatch.core.access.Role.ANALYST;
import static org.tidewatch.core.access.Role.VIEWER;

import io.javalin.http.Context;
import java.util.List;
import java.util.UUID;
import org.tidewatch.core.work.PickRequest;
import org.tidewatch.core.work.SignalRequest;
import org.tidewatch.sink.CategoryStore;
import org.tidewatch.sink.evidence.CategorySamples;
import org.tidewatch.sink.series.DataSets;
import org.tidewatch.web.data.Submissions;
import org.tidewatch.web.http.Audit;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.RequestKey;
import org.tidewatch.web.http.Route;

/** A team's own signals. Viewers may read their definitions and their quality, which hold no post. */
public record SignalRoutes(DataSets dataSets, CategoryStore store, Submissions work, Audit audit) implements Feature {
    private static final String ALL = "/api/v1/categories";
    private static final String ONE = ALL + "/{name}";

    @Override
    public List<Route> routes() {
        var categories = new CategoryEndpoints(dataSets, store, audit);
        var posts = new PostEndpoints(dataSets, store, categories, audit);
        var counting = new CountingEndpoints(store.addedSignals(), categories, audit);

        return List.of(
                Route.get(ALL, VIEWER, categories::list),
                Route.get(ONE, VIEWER, categories::show),
                Route.put(ONE, ANALYST, categories::save),
                Route.delete(ONE, ANALYST, categories::delete),
                Route.get(ONE + "/signal.json", ANALYST, categories::download),
                Route.post(ONE + "/samples", ANALYST, posts::draw),
                Route.post(ONE + "/examples", ANALYST, posts::examples),
                Route.post(
                        ONE + "/make",
                        ANALYST,
                        context -> work.submit(context, making(context, categories), "signal.make")),
                Route.post(
                        ONE + "/pick",
                        ANALYST,
                        context -> work.submit(context, picking(context, posts), "sample.pick")),
                Route.put(ONE + "/counting", ANALYST, counting::add),
                Route.delete(ONE + "/counting", ANALYST, counting::remove));
    }

    private static SignalRequest making(Context context, CategoryEndpoints categories) {
        String dataSetId = categories.dataSet(context).dataSet().id();
        return new SignalRequest(categories.find(context).category().name(), dataSetId);
    }

    private static PickRequest picking(Context context, PostEndpoints posts) {
        CategorySamples.Population population = posts.populationOf(context);
        String key = requireNonNullElse(
                RequestKey.of(context, population.dataSetId()),
                UUID.randomUUID().toString());
        return new PickRequest(population.category().name(), population.dataSetId(), key);
    }
}
