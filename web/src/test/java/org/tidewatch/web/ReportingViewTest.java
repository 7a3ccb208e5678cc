package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.core.post.KeptArticle;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.Fingerprints;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.signal.Task;
import org.tidewatch.core.time.Grain;
import org.tidewatch.sink.evidence.StoredSample;
import org.tidewatch.sink.intake.Batch;

class ReportingViewTest extends LabellingFixture {
    private static final Plan REPORTED =
            new Plan(Map.of("Storm", "storm"), PLAN.zone(), Fingerprints.of("model-2", List.of()));
    private static final SeriesVersion EVERYTHING = REPORTED.versions().get(0);
    private static final SeriesVersion STORM = REPORTED.versions().get(1);
    private static final String HELP = "reporting.help";
    private static final String SENSATIONAL = "reporting.sensational";
    private static final String RELATED = Measures.SUICIDE_RELATED;
    private static final List<String> DAYS = List.of("2021-01-04", "2021-01-05");

    /** Each day: 20 posts with help and 20 without, 12 that are only a link, 6 to a small site, and 5 on other things. */
    @BeforeEach
    void storeTwoDays() {
        STORE.dataSets().delete(ID);
        STORE.dataSets().create(new DataSet(ID, "A stream", DataSet.Kind.DEMO), REPORTED);
        var posts = new ArrayList<Evidence>();
        var headline = new KeptArticle(
                "loud.example.com", List.of(RELATED, SENSATIONAL), List.of(EVERYTHING.id(), STORM.id()));
        for (String day : DAYS) {
            add(posts, day, "help", 20, List.of(RELATED, HELP), site("sober.example.com"));
            add(posts, day, "plain", 14, List.of(RELATED, "suicide.case"), null);
            add(posts, day, "small", 6, List.of(RELATED, "suicide.case"), site("small.example.com"));
            add(posts, day, "link", 12, List.of(), headline);
            add(posts, day, "other", 5, List.of(), null);
            storeCounts(Grain.DAY, day, 1);
            storeDay(STORM, day, 0);
        }
        storeCounts(Grain.WEEK, DAYS.get(0), 2);
        keep(posts);
    }

    @Test
    void aLinkCountsByItsHeadlineAndADomainNeedsTenAuthorsOnOneDay() throws Exception {
        JsonNode view = json("reporting" + QUERY);
        assertThat(view.at("/text/total").asInt()).isEqualTo(80);
        assertThat(view.at("/text/signals/" + SENSATIONAL + "/count").asInt()).isZero();
        assertThat(view.at("/held/figures/total").asInt()).isEqualTo(104);
        assertThat(view.at("/periods/1/with_headlines/signals/" + SENSATIONAL + "/share")
                        .asDouble())
                .isEqualTo(12 / 52.0);
        assertThat(view.at("/held/domains").findValuesAsText("domain"))
                .containsExactly("sober.example.com", "loud.example.com");
        assertThat(get("/api/v1/reporting" + QUERY + "&format=csv").body())
                .contains("2021-01-04,2021-01-05,loud.example.com,text_and_headline,reporting.sensational,25,25,1")
                .contains("loud.example.com,text_and_headline,reporting.help,,25,,1")
                .doesNotContain("small.example.com");
        JsonNode inTopic = json("reporting" + QUERY + "&topic=Storm");
        assertThat(inTopic.at("/held/figures/total").asInt()).isEqualTo(24);
        assertThat(json("reporting" + QUERY + "&to=1999-01-01").path("periods")).isEmpty();
        assertThat(json("reporting" + QUERY + "&from=2999-01-01").path("periods"))
                .isEmpty();
        assertThat(get("/api/v1/reporting" + QUERY + "&from=1999-01-01").statusCode())
                .isEqualTo(400);

        STORE.evidence().expire(ID, startOf(DAYS.get(1)));
        keep(List.of(0, 1, 2).stream()
                .<Evidence>map(i -> new Evidence.Text(DAYS.get(1) + "link" + i, null, List.of()))
                .toList());
        view = json("reporting" + QUERY);
        assertThat(view.path("held_since").asText()).startsWith(DAYS.get(1));
        assertThat(view.at("/periods/0/with_headlines").isNull()).isTrue();
        assertThat(view.at("/held/figures/total").asInt()).isEqualTo(52);
        assertThat(view.at("/held/domains").findValuesAsText("domain")).containsExactly("sober.example.com");
    }

    @Test
    void thePageAndTheBulletinSayWhatPeopleHaveChecked() throws Exception {
        String page = "/?dataset=" + ID + "&token=" + TOKEN + "&page=";
        try (var browser = Browser.openOrSkip()) {
            browser.visit(address(page + "bulletin").toString());
            browser.sees(
                    ".sheet", "Of about 80 posts that mention suicide, 50", "This label has no validation by people");
            browser.visit(address(page + "reporting").toString());
            browser.sees(
                    "#page",
                    "Nobody has measured",
                    "40 of 80",
                    "24 of 104",
                    "loud.example.com",
                    "Withheld",
                    "reach back to 4 Jan");
            browser.photograph("reporting");
            browser.assertAccessibleEverywhere();

            assertThat(send("POST", "/api/v1/samples" + QUERY, "{'task':'reporting','seed':1}")
                            .statusCode())
                    .isEqualTo(201);
            StoredSample sample = STORE.validation().of(ID).get(0);
            var contents = STORE.labels().contentsOf(sample);
            assertThat(contents).hasSize(80);
            contents.forEach((position, post) -> STORE.labels()
                    .give(
                            sample,
                            position,
                            "Ana",
                            post.text().matches("help.*|plain [0-4]") ? Set.of(HELP) : Set.of()));
            finish(sample);
            browser.visit(browser.address());
            assertThat(json("reporting" + QUERY)
                            .at("/validation/" + HELP + "/recall/value")
                            .asDouble())
                    .isBetween(0.799, 0.801);
            browser.sees("tbody", "100.0%", "80.0%");
        }
    }

    private static KeptArticle site(String domain) {
        return new KeptArticle(domain, List.of(), List.of());
    }

    private static void add(
            List<Evidence> posts,
            String day,
            String kind,
            int count,
            List<String> signals,
            @Nullable KeptArticle article) {
        var scores = new HashMap<String, Float>();
        if (!signals.isEmpty()) {
            Task.REPORTING.signals().forEach(signal -> scores.put(signal, signals.contains(signal) ? 0.9f : 0.1f));
        }
        for (int i = 0; i < count; i++) {
            String id = day + kind + i;
            posts.add(new Evidence.Kept(
                    id,
                    startOf(day),
                    startOf(day),
                    REPORTED.wholeSources().get(0),
                    "en",
                    id,
                    kind + " " + i,
                    new Scores(scores, signals),
                    List.of(EVERYTHING.id()),
                    null,
                    List.of(),
                    Evidence.Inclusion.CERTAIN,
                    Map.of(),
                    List.of(),
                    false,
                    new byte[0],
                    null,
                    article));
        }
    }

    private static void storeCounts(Grain grain, String day, long days) {
        Tally tally = Tally.zero();
        Map.of("posts", 57, "suicide", 45, RELATED, 40, "reporting", 40, HELP, 20, "suicide.case", 20)
                .forEach((measure, count) -> {
                    tally.counts()[Measures.indexOf(measure)] = count * days;
                    tally.authors()[Measures.indexOf(measure)] = count * days;
                });
        var row = new SignalRow(
                new SeriesKey(EVERYTHING.id(), Slice.ALL),
                CALENDAR.bucketOf(grain, startOf(day)),
                1,
                Stage.CLOSED,
                1,
                tally,
                new Amount(57 * days, 57 * days, 0, 0));
        STORE.write(ID, new Batch(List.of(row), List.of(), Map.of()));
    }
}
