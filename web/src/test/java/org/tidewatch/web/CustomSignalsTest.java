package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.core.series.CustomTally;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.Category;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.sink.evidence.StoredSample;
import org.tidewatch.sink.intake.Batch;

/** A signal is added on 4 January and retrained on the 6th, while the series goes on. */
class CustomSignalsTest extends LabellingFixture {
    private static final String DESCRIPTION = "<b>On the new bridge</b>";
    private static final CustomTask FIRST = stance("aaa");
    private static final CustomTask SECOND = stance("bbb");

    @BeforeEach
    void countFiveDays() {
        STORE.dataSets().adopt(ID, PLAN.scoredBy(PLAN.model(), List.of(FIRST)));
        STORE.dataSets().adopt(ID, PLAN.scoredBy(PLAN.model(), List.of(SECOND)));
        storeWith("2021-01-03");
        storeWith("2021-01-04", part(FIRST, 0.5, 40, 10));
        storeWith("2021-01-05", part(FIRST, 1, 100, 20));
        storeWith("2021-01-06", part(FIRST, 0.25, 20, 5), part(SECOND, 0.75, 80, 40));
        storeWith("2021-01-07", part(SECOND, 1, 100, 50));
    }

    @Test
    void aloneItHasItsOwnGapsCoverageAndVersions() throws Exception {
        assertThat(json("signals" + QUERY + "&signal=stance.against").get("points"))
                .map(point -> String.join(
                        " ",
                        point.get("status").asText(),
                        point.get("coverage").asText(),
                        point.get("new_version").asText(),
                        point.at("/signals/stance.against/count").asText("-"),
                        point.at("/signals/stance.against/total").asText("-")))
                .containsExactly(
                        "missing 0.0 false - -",
                        "partial 0.5 false 10 40",
                        "complete 1.0 false 20 100",
                        "partial 0.75 true 40 80",
                        "complete 1.0 false 50 100");
        assertThat(get("/api/v1/signals" + QUERY + "&signal=stance.other").body())
                .contains("Unknown signal", "stance.against");
    }

    @Test
    void besideItTheBuiltInSeriesIsUnbroken() throws Exception {
        JsonNode points = json("signals" + QUERY).get("points");

        assertThat(points)
                .map(point -> point.get("status").asText() + point.get("new_version"))
                .containsOnly("completefalse");
        assertThat(points.at("/0/signals").has("stance.against")).isFalse();
        assertThat(points.at("/1/signals/stance.against/coverage").asDouble()).isEqualTo(0.5);
        assertThat(points.at("/4/signals/stance.against/version").asText()).isEqualTo(ALL.id() + "-bbb");
        assertThat(json("overview" + QUERY).at("/signals/stance.against/count").asLong())
                .isEqualTo(50);
    }

    @Test
    void aDayOnWhichItMissedEveryPostIsMissing() throws Exception {
        storeWith("2021-01-08", new CustomTally(SECOND, 0, Tally.zero(SECOND.measures()), 100));

        assertThat(json("signals" + QUERY + "&signal=stance.against&from=2021-01-08&to=2021-01-08")
                        .get("points"))
                .map(point -> point.get("status").asText())
                .containsExactly("missing");
    }

    @Test
    void itWarmsUpLaterThanItsSeries() throws Exception {
        JsonNode days = json("overview" + QUERY).get("warming_up");

        assertThat(days.get("signal stance").asInt() - days.get("all").asInt()).isEqualTo(4);
    }

    @Test
    void labelsCorrectOnlyTheVersionThatTheyWereDrawnFor() throws Exception {
        keepScored(FIRST, 100);
        keepScored(SECOND, 400);
        assertThat(send("POST", "/api/v1/samples" + QUERY, "{'task':'stance','seed':1,'size':200}")
                        .statusCode())
                .isEqualTo(201);
        StoredSample sample = STORE.validation().of(ID).get(0);
        STORE.labels()
                .postsOf(sample)
                .forEach(post -> STORE.labels().give(sample, post.position(), "Ana", Set.copyOf(post.signals())));
        STORE.validation().close(sample, revision -> {});

        assertThat(sample.frame().held()).isEqualTo(400);
        assertThat(json("signals" + QUERY + "&signal=stance.against").get("points"))
                .map(point -> point.at("/signals/stance.against").has("corrected"))
                .containsExactly(false, false, false, true, true);
        assertThat(get("/api/v1/samples/" + sample.id() + "/labels.csv" + QUERY).body())
                .contains("score_favour,score_against", ",0.25,0.75,bbb");
    }

    @Test
    void aSignalThatWasMadeForACategoryIsCheckedByItsGuide() throws Exception {
        keepScored(SECOND, 20);
        STORE.categories()
                .save(
                        new Category(
                                "stance",
                                Category.Kind.LABELS,
                                "",
                                "No irony",
                                true,
                                List.of("against", "favour"),
                                List.of("No", "Yes"),
                                List.of(),
                                ""),
                        present -> {});
        send("POST", "/api/v1/samples" + QUERY, "{'task':'stance'}");

        JsonNode custom = json("samples" + QUERY).at("/samples/0/custom");
        assertThat(custom.get("guide").asText()).isEqualTo("No irony");
        assertThat(custom.get("meanings")).map(JsonNode::asText).containsExactly("Yes", "No");
    }

    @Test
    void theDashboardShowsChartsAndLabelsIt() throws Exception {
        keepScored(SECOND, 20);
        try (var browser = Browser.openOrSkip()) {
            browser.visit(address("/" + QUERY + "&token=" + TOKEN).toString());
            browser.sees(".hue-custom", "Stance", DESCRIPTION, "Against", "50");
            browser.photograph("custom-overview");
            browser.click("[data-signal='stance.against']");
            browser.sees("#page", "Model, query or sources changed");
            browser.choose("Signal", "Stance: favour");
            browser.sees(".caption", "Stance: favour");
            browser.photograph("custom-explore");

            browser.visit(address("/" + QUERY + "&page=validate").toString());
            browser.press("Draw a sample");
            browser.choose("What to check", "Stance");
            browser.press("Draw");
            browser.press("Label posts");
            browser.sees(".entrance", "Content warning");
            browser.keys("Ana", Keys.ENTER);
            browser.sees("#page", "Which one label fits this post?", DESCRIPTION);
            browser.keys("2");
            browser.sees(".desk", "Ana: 1 labelled");
        }
        assertThat(STORE.labels()
                        .postsOf(STORE.validation().of(ID).get(0))
                        .get(0)
                        .labels())
                .containsEntry("Ana", Set.of("stance.against"));
    }

    private static CustomTask stance(String version) {
        return new CustomTask("stance", version, DESCRIPTION, true, false, List.of("favour", "against"), List.of());
    }

    private static CustomTally part(CustomTask task, double coverage, long scored, long against) {
        long[] counts = {scored, scored - against, against};
        return new CustomTally(task, coverage, new Tally(counts, counts, new long[3], new long[3]));
    }

    private static void storeWith(String date, CustomTally... custom) {
        Tally tally = Tally.zero();
        tally.counts()[0] = 100;
        var row = new SignalRow(
                new SeriesKey(ALL.id(), Slice.ALL), day(date), 1, Stage.CLOSED, 1, tally, tally.at(0), List.of(custom));
        STORE.write(ID, new Batch(List.of(row), List.of(), Map.of()));
    }

    /** Every other post is against. */
    private static void keepScored(CustomTask task, int count) {
        long time = startOf("2021-01-06");
        keep(IntStream.range(0, count)
                .<Evidence>mapToObj(i -> new Evidence.Kept(
                        task.version() + i,
                        time,
                        time,
                        Plan.SOLE_SOURCE,
                        "nl",
                        null,
                        "post " + i,
                        new Scores(Map.of(), List.of(task.signals().get(i % 2))),
                        List.of(ALL.id()),
                        null,
                        List.of(),
                        Evidence.Inclusion.CERTAIN,
                        Map.of(task.version(), i % 2 == 0 ? List.of(0.75f, 0.25f) : List.of(0.25f, 0.75f)),
                        List.of(),
                        false,
                        new byte[0],
                        null,
                        null))
                .toList());
    }
}
