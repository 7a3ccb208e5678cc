package org.tidewatch.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.signal.Task;
import org.tidewatch.core.time.Grain;
import org.tidewatch.sink.evidence.StoredSample;
import org.tidewatch.sink.intake.Batch;

class BulletinTest extends LabellingFixture {
    @Test
    void printsAWeekInCarefulWordsWithHelpAndCoverage() throws Exception {
        Season.store(PLAN);
        try (var browser = Browser.openOrSkip()) {
            browser.visit(SERVER.link(ID) + "&page=bulletin");
            browser.sees(".sheet", "WEEK 1, 2021", "Synthetic data", "Higher than in recent weeks: fear.");
            browser.sees(
                    ".sheet", "raised one alert", "Help is available", "Withheld", "Above the expected range: fear");
            assertThat(browser.find(".sheet").getText()).doesNotContain("could be checked");
            browser.press("Publisher and help line…");
            browser.type("Local help", "Night line: <b>0100</b>");
            browser.press("Save");
            browser.sees(".help", "Night line: <b>0100</b>", "emergency number");
            browser.assertAccessibleEverywhere();

            byte[] pdf = browser.print();
            Files.write(Path.of("target", "bulletin.pdf"), pdf);
            assertThat(new String(pdf, ISO_8859_1)).containsPattern("/Type /Pages\\s+/Count [23]\\b");

            browser.click("[name='week'] [value='2020-11-30']");
            browser.sees(".sheet", "Above the expected range: posts that report a death");
            assertThat(browser.find(".sheet").getText().toLowerCase(Locale.ROOT))
                    .doesNotContain("commit", "epidemic", "spike", "surge", "soar", "successful", "alarming");
            browser.click("[name='week'] [value='2020-11-09']");
            browser.sees(".sheet", "77.1% of the week was collected", "is not compared", "Only 5 of the seven days");
            browser.sees(".days", "40%", "None");
        }
    }

    @Test
    void refusesASourceThatWasOncePartOfTheSum() throws Exception {
        goLive(LIVE);
        STORE.dataSets().adopt(ID, planOf(LIVE.topics(), Map.of("bluesky", Reach.WHOLE)));

        assertThat(get("/api/v1/bulletin?dataset=demo&source=mastodon").body()).contains("could reveal small counts");
    }

    @Test
    void nothingInItDependsOnAWithheldCount() throws Exception {
        List.of("2020-12-07", "2020-12-14", "2020-12-21", "2020-12-28")
                .forEach(monday -> store(ALL, Grain.WEEK, monday, Stage.SEALED, 1, 1000));
        List.of("2020-12-07", "2021-01-06").forEach(date -> storeDay(ALL, date, 100));
        storeFearAlert(ALL, "2021-01-06", 9);
        var bulletins = new HashSet<JsonNode>();
        for (long fear : List.of(0, 1, 5, 9)) {
            storeWeek("2021-01-06", fear, Map.of("posts", 1001L, "emotion", 1001L, "emotion.fear", fear));
            bulletins.add(json("bulletin?dataset=demo&week=2021-01-06"));
        }

        assertThat(bulletins).hasSize(1);
        JsonNode issue = bulletins.iterator().next().path("issue");
        assertThat(issue.at("/weeks/12/signals/emotion.fear").toString())
                .isEqualTo("{\"state\":\"small\",\"count\":null,\"total\":1000,\"rate\":null}");
        assertThat(issue.path("episodes")).as("an alert in a withheld signal").isEmpty();
        assertThat(issue.at("/comparisons/emotion.fear").isMissingNode()).isTrue();
        assertThat(issue.at("/comparisons/posts/direction").asText()).isEqualTo("similar");
    }

    @Test
    void refusesAnOpenWeekAndAPartOfTheSum() throws Exception {
        goLive(LIVE);
        store(LIVE_ALL, Grain.DAY, "2021-01-04", Stage.CLOSED, 1, 1000);
        store(LIVE_ALL, Grain.WEEK, "2021-01-04", Stage.OPEN, 0.2, 1000);

        assertThat(json("bulletin?dataset=demo").path("issue").isNull()).isTrue();
        assertThat(get("/api/v1/bulletin?dataset=demo&week=2021-01-04").body()).contains("is not over");
        assertThat(get("/api/v1/bulletin?dataset=demo&source=bluesky").body()).contains("could reveal small counts");
        assertThat(json("bulletin?dataset=demo&source=x").path("topic").asText())
                .isEqualTo("Flood");
        assertThat(send(
                                "PUT",
                                "/api/v1/bulletin/text?dataset=demo",
                                "{'publisher':'','help':'" + "a".repeat(601) + "'}")
                        .statusCode())
                .isEqualTo(400);
    }

    @Test
    void aSumThatLacksACategoryIsNeitherCorrectedNorCompared() throws Exception {
        labelSuicide();
        List<String> earlier = List.of("2020-12-07", "2020-12-14", "2020-12-21", "2020-12-28");
        earlier.forEach(monday -> storeSuicideWeek(monday, 1, 20));
        storeDay(ALL, "2020-12-07", 100);
        storeDay(ALL, "2021-01-06", 100);
        String own = "/issue/weeks/12/signals/suicide.related";
        String compared = "/issue/comparisons/suicide.related";

        storeSuicideWeek("2021-01-04", 1, 20);
        JsonNode whole = json("bulletin?dataset=demo");
        assertThat(whole.at(own + "/rate/corrected").isObject()).isTrue();
        assertThat(whole.at(compared + "/direction").asText()).isEqualTo("similar");

        storeSuicideWeek("2021-01-04", 2, 9);
        JsonNode lacking = json("bulletin?dataset=demo");
        assertThat(lacking.at(own + "/rate").toString()).isEqualTo("{\"value\":0.1,\"corrected\":null}");
        assertThat(lacking.at(compared).isMissingNode()).isTrue();

        earlier.forEach(monday -> storeSuicideWeek(monday, 2, 9));
        storeSuicideWeek("2021-01-04", 3, 20);
        assertThat(json("bulletin?dataset=demo").at(compared).isMissingNode())
                .as("with earlier sums that lack one")
                .isTrue();
    }

    /** The coder agrees with the model on every post. */
    private static void labelSuicide() throws Exception {
        var probabilities = new HashMap<String, Float>();
        Task.SUICIDE.labels().forEach(label -> probabilities.put(Task.SUICIDE.signal(label), 0.1f));
        long time = startOf("2021-01-04");
        var posts = new ArrayList<Evidence>();
        for (int i = 0; i < 100; i++) {
            var signals = i % 2 == 0 ? List.of("suicide.case", Measures.SUICIDE_RELATED) : List.of("suicide.off_topic");
            posts.add(new Evidence.Kept(
                    "p" + i,
                    time,
                    time,
                    Plan.SOLE_SOURCE,
                    "en",
                    null,
                    "text",
                    new Scores(probabilities, signals),
                    List.of(ALL.id())));
        }
        keep(posts);
        send("POST", "/api/v1/samples" + QUERY, "{'task':'suicide','seed':1,'size':60}");
        StoredSample sample = STORE.validation().of(ID).get(0);
        STORE.labels()
                .postsOf(sample)
                .forEach(post -> STORE.labels().give(sample, post.position(), "Ana", Set.of(post.stratum())));
        finish(sample);
    }

    /** Of 1,000 posts, 20 are in each of the other five categories. */
    private static void storeSuicideWeek(String monday, long revision, long ideation) {
        var counts = new HashMap<>(Map.of("posts", 1000L, "suicide", 1000L, "suicide.ideation", ideation));
        List.of("coping", "awareness", "prevention", "case", "other")
                .forEach(label -> counts.put(Task.SUICIDE.signal(label), 20L));
        storeWeek(monday, revision, counts);
    }

    private static void storeWeek(String date, long revision, Map<String, Long> counts) {
        Tally tally = Tally.zero();
        counts.forEach((measure, count) -> {
            tally.counts()[Measures.indexOf(measure)] = count;
            tally.authors()[Measures.indexOf(measure)] = count;
        });
        var week = CALENDAR.bucketOf(Grain.WEEK, startOf(date));
        var row = new SignalRow(new SeriesKey(ALL.id(), Slice.ALL), week, revision, Stage.CLOSED, 1, tally, null);
        STORE.write(ID, new Batch(List.of(row), List.of(), Map.of()));
    }
}
