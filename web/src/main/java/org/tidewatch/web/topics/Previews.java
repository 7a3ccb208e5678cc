package org.tidewatch.web.topics;

import io.javalin.http.Context;
import java.time.Duration;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.explain.Preview;
import org.tidewatch.core.explain.SplitSample;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.core.topic.QueryMatcher;
import org.tidewatch.sink.SeriesStore;
import org.tidewatch.sink.evidence.EvidenceScan;
import org.tidewatch.sink.series.StoredDataSet;
import org.tidewatch.web.catalog.Catalog;
import org.tidewatch.web.http.Audit;
import org.tidewatch.web.http.JsonBody;
import org.tidewatch.web.http.Parameters;
import org.tidewatch.web.http.Times;

/** Tries a query on the evidence before anyone commits to it. */
record Previews(SeriesStore store, EvidenceScan evidence, RecentSample recent, Audit audit) {
    private static final int WORDS = 24;
    private static final int EXAMPLES = 10;

    record Request(String query) {}

    record Check(QueryText.@Nullable Fault fault) {}

    /** {@code posts} is 0 where none is held, which is a gap and no zero. */
    record Bar(String start, long matches, long posts) {}

    record Summary(
            List<String> sources,
            int scanned,
            int found,
            long posts,
            long matches,
            Grain grain,
            List<Bar> timeline,
            List<Preview.Word> words) {}

    record Examples(List<String> texts) {}

    void check(Context context) {
        String query = JsonBody.read(context, Request.class).query();
        var parameters = new Parameters(context, "dataset");
        Plan plan = parameters.single("dataset").isEmpty()
                ? null
                : new Catalog(store, parameters.dataSet(store.dataSets())).current();
        context.json(new Check(QueryText.faultIn(query, plan).orElse(null)));
    }

    void preview(Context context) {
        StoredDataSet stored = new Parameters(context, "dataset").dataSet(store.dataSets());
        String query = queryOf(context, stored);
        List<String> sources = sourcesOf(stored);
        SplitSample sample = recent.of(stored.dataSet().id(), sources);
        List<Preview.Post> posts = sample.posts();
        var preview = new Preview(QueryMatcher.of(query), sample);
        LongSummaryStatistics times =
                posts.stream().mapToLong(Preview.Post::time).summaryStatistics();
        var span = posts.isEmpty() ? new Span(0, 0) : new Span(times.getMin(), times.getMax() + 1);
        long days = Duration.ofMillis(span.length()).toDays();
        Grain grain = days < 7 ? Grain.HOUR : days < 180 ? Grain.DAY : Grain.WEEK;
        context.json(new Summary(
                sources,
                posts.size(),
                preview.matches().size(),
                Math.round(preview.all()),
                Math.round(preview.matching()),
                grain,
                posts.isEmpty() ? List.of() : timeline(preview.matches(), posts, stored.calendar(), grain, span),
                preview.commonWords(WORDS)));
    }

    /** Chosen at random and given with no score, time or author. They are read afresh, so none has been deleted. */
    void examples(Context context) {
        StoredDataSet stored = new Parameters(context, "dataset").dataSet(store.dataSets());
        QueryMatcher query = QueryMatcher.of(queryOf(context, stored));
        audit.record(context, "examples.view", stored.dataSet().id() + ": matches of a query");
        context.json(new Examples(
                evidence.sample(stored.dataSet().id(), sourcesOf(stored), RecentSample.LEAST_POSTS).stream()
                        .filter(post ->
                                !query.matching(post.passage(), post.places()).isEmpty())
                        .map(post -> post.post().text())
                        .distinct()
                        .limit(EXAMPLES)
                        .toList()));
    }

    private String queryOf(Context context, StoredDataSet stored) {
        return QueryText.accepted(JsonBody.read(context, Request.class).query(), new Catalog(store, stored).current());
    }

    /** Those that a chart adds up, if there are any. */
    private List<String> sourcesOf(StoredDataSet stored) {
        Plan plan = new Catalog(store, stored).current();
        return plan.wholeSources().isEmpty() ? List.copyOf(plan.sources().keySet()) : plan.wholeSources();
    }

    private static List<Bar> timeline(
            List<Preview.Post> matches, List<Preview.Post> posts, Calendar calendar, Grain grain, Span span) {
        var sums = new TreeMap<Long, double[]>();
        calendar.bucketsOf(grain, span).forEach(bucket -> sums.put(bucket.start(), new double[2]));
        matches.forEach(post ->
                sums.floorEntry(post.time()).getValue()[0] += post.post().weight());
        posts.forEach(post ->
                sums.floorEntry(post.time()).getValue()[1] += post.post().weight());
        return sums.entrySet().stream()
                .map(sum -> new Bar(
                        Times.local(sum.getKey(), calendar),
                        Math.round(sum.getValue()[0]),
                        Math.round(sum.getValue()[1])))
                .toList();
    }
}
