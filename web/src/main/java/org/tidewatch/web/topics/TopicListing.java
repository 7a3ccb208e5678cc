package org.tidewatch.web.topics;

import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.tidewatch.sink.SeriesStore;
import org.tidewatch.sink.series.StoredDataSet;
import org.tidewatch.sink.series.TopicTable;
import org.tidewatch.web.catalog.Catalog;
import org.tidewatch.web.http.Parameters;

/** {@code GET /topics}: the topics that are asked for, and whether counting has caught up with each. */
record TopicListing(SeriesStore store, TopicTable table) implements Handler {
    enum State {
        COUNTED,
        STARTING,
        STOPPING
    }

    record Topic(
            String name,
            String query,
            State state,
            @Nullable String inSettings,
            int versions) {}

    record Response(@Nullable String fixed, List<Topic> topics) {}

    @Override
    public void handle(Context context) {
        StoredDataSet stored = new Parameters(context, "dataset").dataSet(store.dataSets());
        Map<String, String> wanted = table.of(stored.dataSet().id());
        Map<String, String> seed = table.seedOf(stored.dataSet().id());
        Map<String, String> counted = new Catalog(store, stored).current().topics();
        var queries = new TreeMap<>(counted);
        queries.putAll(wanted);
        context.json(new Response(
                TopicEdits.whyFixed(stored),
                queries.entrySet().stream()
                        .map(topic -> new Topic(
                                topic.getKey(),
                                topic.getValue(),
                                stateOf(wanted.get(topic.getKey()), counted.get(topic.getKey())),
                                seed.get(topic.getKey()),
                                (int) stored.versionsOf(topic.getKey()).stream()
                                        .filter(version -> !version.seeded())
                                        .count()))
                        .toList()));
    }

    private static State stateOf(@Nullable String wanted, @Nullable String counted) {
        return wanted == null ? State.STOPPING : wanted.equals(counted) ? State.COUNTED : State.STARTING;
    }
}
