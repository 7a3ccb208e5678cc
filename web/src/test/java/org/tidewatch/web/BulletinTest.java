package org.tidewatch.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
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
    void theSuicideShareIsOfAllCategoriesAlsoWhereSomeAreWithheld() throws Exception {
        labelSuicide();
        List.of("2020-12-07", "2020-12-14", "2020-12-21", "2020-12-28")
                .forEach(monday -> storeSuicideWeek(monday, 250, 3, 2, 9, 8, 21, 5));
        storeSuicideWeek("2021-01-04", 250, 4, 2, 9, 8, 47, 20);
        List.of("2020-12-07", "2021-01-06").forEach(date -> storeDay(ALL, date, 100));

        JsonNode issue = json("bulletin?dataset=demo").get("issue");

        assertThat(issue.at("/weeks/11/signals/suicide.related/rate/value").asDouble())
                .isEqualTo(48 / 250.0);
        JsonNode own = issue.at("/weeks/12/signals");
        assertThat(own.at("/suicide.related/count").asInt()).isEqualTo(90);
        assertThat(own.at("/suicide.related/rate/corrected").isObject()).isTrue();
        assertThat(own.at("/suicide.case/count").asInt()).isEqualTo(45);
        assertThat(own.at("/suicide.ideation/count").isNull()).isTrue();
        assertThat(own.at("/suicide.ideation/state").asText()).isEqualTo("protecting");
        assertThat(issue.at("/comparisons/suicide.related/direction").asText()).isEqualTo("higher");
        assertSheetHasTheInterval(own.at("/suicide.related/rate/corrected"));
    }

    @Test
    void everyFigureOnTheSheetIsThatOfTheSeries() throws Exception {
        Season.store(PLAN);
        String topic = "&topic=" + URLEncoder.encode(HOSTILE_TOPIC, UTF_8);
        JsonNode weeks = json("signals?dataset=demo&grain=week&from=2020-10-12&to=2021-01-10" + topic)
                .get("points");
        JsonNode issue = json("bulletin?dataset=demo" + topic).get("issue");
        JsonNode own = weeks.get(12).get("signals");
        try (var browser = Browser.openOrSkip()) {
            browser.visit(SERVER.link(ID) + "&page=bulletin" + topic);
            browser.sees(
                    ".sheet",
                    String.format(Locale.ROOT, "About %,d posts were counted", rounded(own.at("/posts/count"))),
                    String.format(Locale.ROOT, "Of about %,d scored posts", rounded(own.at("/emotion.fear/total"))));
            JsonNode sheet = JSON.valueToTree(browser.run("""
                    const heights = (part) => [...part.querySelectorAll("rect")].map((bar) => bar.height.baseVal.value);
                    return {
                      charts: [...document.querySelectorAll(".trends figure")].map(heights),
                      rows: [...document.querySelectorAll(".sheet tbody tr")].map((row) => ({
                        signal: row.querySelector("[data-signal]").dataset.signal,
                        cells: [...row.querySelectorAll("td")].map((cell) => cell.innerText.trim()),
                        bars: heights(row),
                      })),
                    };
                    """));

            assertThat(sheet.get("rows"))
                    .hasSize(20)
                    .anyMatch(row -> row.at("/cells/0").asText().equals("Withheld"));
            for (JsonNode row : sheet.get("rows")) {
                String signal = row.get("signal").asText();
                assertProportional(row.get("bars"), sharesOf(signal, weeks, issue));
                JsonNode figure = issue.at("/weeks/12/signals/" + signal);
                if (figure.get("count").isNull()) {
                    assertThat(row.get("cells"))
                            .map(JsonNode::asText)
                            .as(signal)
                            .startsWith("Withheld", "–", "–");
                    continue;
                }
                assertThat(numberIn(row.at("/cells/0"))).as(signal).isEqualTo((double)
                        rounded(own.get(signal).get("count")));
                assertThat(numberIn(row.at("/cells/1")))
                        .as(signal)
                        .isCloseTo(100 * shareOf(signal, own), within(0.051));
                String direction =
                        issue.at("/comparisons/" + signal + "/direction").asText("–");
                assertThat(row.at("/cells/3").asText()).as(signal).endsWithIgnoringCase(direction);
                JsonNode usual = issue.at("/comparisons/" + signal + "/usual/value");
                if (usual.isNumber()) {
                    assertThat(numberIn(row.at("/cells/2")))
                            .as(signal)
                            .isCloseTo(100 * usual.asDouble(), within(0.051));
                }
            }
            var volumes = new ArrayList<Double>();
            weeks.forEach(week -> volumes.add(rounded(week.at("/signals/posts/count"))
                    / week.get("coverage").asDouble()));
            assertProportional(sheet.at("/charts/0"), volumes);
            assertProportional(sheet.at("/charts/1"), sharesOf("suicide.related", weeks, issue));
            assertThat(sheet.at("/charts/1")).hasSize(13);
        }
    }

    /** The corrected share of a row, of the key point and of the chart's last bar, each with its interval. */
    private static void assertSheetHasTheInterval(JsonNode corrected) {
        String interval = percent(corrected.get("low")) + " to " + percent(corrected.get("high"));
        try (var browser = Browser.openOrSkip()) {
            browser.visit(SERVER.link(ID) + "&page=bulletin");
            browser.sees(".sheet tr:has([data-signal='suicide.related'])", percent(corrected.get("rate")), interval);
            browser.sees(
                    ".sheet ul",
                    percent(corrected.get("rate")) + " of about 250 scored posts",
                    "95% interval " + interval + "), higher than in recent weeks");
            JsonNode drawn = JSON.valueToTree(browser.run("""
                    return ["rect", ".interval"].map((part) =>
                      [...document.querySelectorAll(`.trends [data-signal="suicide.related"] ${part}`)].at(-1).getBBox().height);
                    """));
            double width =
                    corrected.get("high").asDouble() - corrected.get("low").asDouble();
            assertProportional(drawn, List.of(corrected.get("rate").asDouble(), width));
        }
    }

    private static String percent(JsonNode share) {
        return String.format(Locale.ROOT, "%.1f%%", 100 * share.asDouble());
    }

    /** Of the weeks in which the bulletin does not withhold the signal. */
    private static List<Double> sharesOf(String signal, JsonNode weeks, JsonNode issue) {
        return IntStream.range(0, weeks.size())
                .filter(i -> issue.at("/weeks/" + i + "/signals/" + signal + "/count")
                        .isNumber())
                .mapToObj(i -> shareOf(signal, weeks.get(i).get("signals")))
                .toList();
    }

    private static void assertProportional(JsonNode heights, List<Double> values) {
        assertThat(heights).hasSameSizeAs(values);
        for (int i = 0; i < values.size(); i++) {
            assertThat(heights.get(i).asDouble() / heights.get(0).asDouble())
                    .isCloseTo(values.get(i) / values.get(0), within(1e-4));
        }
    }

    private static double shareOf(String signal, JsonNode signals) {
        JsonNode value = signals.get(signal);
        if (signal.equals(Measures.SUICIDE_RELATED)) {
            return value.get("count").asDouble() / value.get("total").asDouble();
        }
        return (double) rounded(value.get("count")) / rounded(value.get("total"));
    }

    private static long rounded(JsonNode count) {
        return 5 * Math.round(count.asDouble() / 5);
    }

    private static double numberIn(JsonNode cell) {
        return Double.parseDouble(cell.asText().replaceAll("[,%]", ""));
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

    private static void storeSuicideWeek(String monday, long posts, long... categories) {
        var counts = new HashMap<>(Map.of("posts", posts, "suicide", posts));
        for (int i = 0; i < categories.length; i++) {
            counts.put(Task.SUICIDE.signal(Task.SUICIDE.labels().get(i)), categories[i]);
            counts.merge(Measures.SUICIDE_RELATED, categories[i], Long::sum);
        }
        storeWeek(monday, 1, counts);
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
