package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.series.Outcome;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Progress;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.validation.Interval;
import org.tidewatch.sink.intake.Batch;

@Timeout(60)
class ApiTest extends ServerFixture {
    @Test
    void describesEachDataSet() throws Exception {
        storeDay(ALL, "2021-01-05", 10);
        storeDay(ALL, "2021-01-08", 10);
        STORE.write(ID, new Batch(List.of(new Progress(0, Map.of(Outcome.COUNTED, 20L))), List.of(), Map.of()));
        STORE.dataSets().create(new DataSet("real", "An archive", DataSet.Kind.REPLAY), PLAN);

        JsonNode dataSets = json("datasets").get("datasets");

        assertThat(dataSets.findValuesAsText("synthetic")).containsExactly("false", "true");
        assertThat(dataSets.findValuesAsText("first_day")).containsExactly("null", "2021-01-05");
        assertThat(dataSets.at("/1/last_day").asText()).isEqualTo("2021-01-08");
        assertThat(dataSets.at("/1/topics").findValuesAsText("name")).containsExactly("all", HOSTILE_TOPIC);
        assertThat(dataSets.at("/1/accounts/0/inputs").asLong()).isEqualTo(20);
    }

    @Test
    void findsADataSetByItsNameButByAnIdFirst() throws Exception {
        STORE.dataSets().create(new DataSet("replay-1", "march", DataSet.Kind.REPLAY), PLAN);
        STORE.dataSets().create(new DataSet("replay-2", ID, DataSet.Kind.REPLAY), PLAN);

        assertThat(json("signals?dataset=march").get("dataset").asText()).isEqualTo("replay-1");
        assertThat(json("signals?dataset=" + ID).get("dataset").asText()).isEqualTo(ID);
    }

    @Test
    void tellsZeroMissingAndProvisionalApart() throws Exception {
        storeDay(ALL, "2021-01-05", 0);
        store(ALL, Grain.DAY, "2021-01-07", Stage.OPEN, 0.25, 200);
        countUntil(startOf("2021-01-07") + Duration.ofHours(6).toMillis());
        Interval share = Interval.ofShare(0.1, 200);

        assertThat(json("signals?dataset=demo&signal=emotion.fear"))
                .isEqualTo(JSON.readTree("""
                {"dataset": "demo", "synthetic": true, "zone": "America/New_York", "topic": "all", "grain": "day",
                 "source": "*", "language": "*", "split": "*", "from": "2021-01-05", "to": "2021-01-07",
                 "corrections": {"emotion.fear":
                  {"status": "uncorrected", "reason": "No sample of this series has been labelled.", "sample": null}},
                 "points": [
                  {"start": "2021-01-05T00:00:00-05:00", "end": "2021-01-06T00:00:00-05:00", "status": "complete",
                   "missing": false, "stage": "closed", "provisional": false, "coverage": 1.0, "version": "%1$s", "new_version": false, "seeded": false, "signals":
                   {"emotion.fear": {"count": 0, "total": 0, "authors": 0, "total_authors": 0, "reposts": 0,
                    "share": null, "share_low": null, "share_high": null, "mean_score": null}}},
                  {"start": "2021-01-06T00:00:00-05:00", "end": "2021-01-07T00:00:00-05:00", "status": "missing",
                   "missing": true, "stage": null, "provisional": false, "coverage": 0.0, "version": null, "new_version": false, "seeded": false, "signals": {}},
                  {"start": "2021-01-07T00:00:00-05:00", "end": "2021-01-08T00:00:00-05:00", "status": "complete",
                   "missing": false, "stage": "open", "provisional": true, "coverage": 0.25, "version": "%1$s", "new_version": false, "seeded": false, "signals":
                   {"emotion.fear": {"count": 20, "total": 200, "authors": 10, "total_authors": 100, "reposts": 0,
                    "share": 0.1, "share_low": %2$s, "share_high": %3$s, "mean_score": null}}}]}
                """.formatted(ALL.id(), share.low(), share.high())));
    }

    @Test
    void aTableHasEveryDayWithEmptyCellsForAGapAndTakesItsTokenFromTheAddress() throws Exception {
        storeDay(ALL, "2019-01-05", 200);
        storeDay(ALL, "2021-01-05", 0);
        String path = "/api/v1/signals?dataset=demo&signal=emotion.fear&format=csv";

        var answer = CLIENT.send(request(path + "&token=" + TOKEN).build(), HttpResponse.BodyHandlers.ofString());

        assertThat(answer.headers().firstValue("Content-Type").orElseThrow()).startsWith("text/csv");
        List<String> lines = answer.body().lines().toList();
        assertThat(lines).hasSize(1 + 732);
        assertThat(lines.get(0))
                .startsWith(
                        "date,topic,signal,status,count,total,share,share_low,share_high,mean_score,corrected_rate,");
        assertThat(lines.get(1))
                .startsWith("2019-01-05,all,emotion.fear,complete,20,200,0.1,0.064")
                .endsWith(",v" + ALL.id() + ",America/New_York,1");
        assertThat(lines.get(2)).startsWith("2019-01-06,all,emotion.fear,missing,,,,,,,");
        assertThat(lines.get(732)).startsWith("2021-01-05,all,emotion.fear,complete,0,0,,,,,");
        assertThat(get(path + "&grain=hour&from=2015-01-01").body()).contains("too many by hour");
    }

    @ParameterizedTest
    @CsvSource({
        "grain=hour&from=2021-03-14&to=2021-03-14, 23, 2021-03-14",
        "grain=hour&from=2021-11-07&to=2021-11-07, 25, 2021-11-07",
        "grain=week&from=2020-12-31&to=2021-01-04, 2, 2020-12-28",
        "grain=hour, 313, 2021-01-17",
        "grain=day, 366, 2020-01-31",
        "from=2019-01-01, 761, 2019-01-01",
        "to=2019-01-03, 3, 2019-01-01",
        "to=2018-06-01, 1, 2018-06-01"
    })
    void hasAPointForEachLocalBucketOfTheRange(String query, int points, String first) throws Exception {
        storeDay(ALL, "2019-01-01", 10);
        storeDay(ALL, "2021-01-30", 10);
        store(ALL, Grain.HOUR, "2021-01-30", Stage.OPEN, 0.5, 10);

        assertThat(json("signals?dataset=demo&signal=posts&" + query).findValuesAsText("start"))
                .hasSize(points)
                .first()
                .asString()
                .startsWith(first + "T00:00");
    }

    @Test
    void anUnscoredVersionHasOnlyPosts() throws Exception {
        var unscored = new Plan(Map.of(), PLAN.zone(), Scorer.OFF.fingerprint());
        STORE.dataSets().adopt(ID, unscored);
        storeDay(unscored.versions().get(0), "2021-01-06", 30);
        storeDay(ALL, "2021-01-05", 70);

        JsonNode points = json("signals?dataset=demo&signal=posts,emotion.fear").get("points");

        assertThat(points.findValuesAsText("version"))
                .containsExactly(ALL.id(), unscored.versions().get(0).id());
        assertThat(points.findValuesAsText("count")).containsExactly("70", "7", "30");
    }

    @Test
    void listsAlertsNewestFirstAndFiltersThem() throws Exception {
        storeFearAlert(ALL, "2021-01-06", 40);
        storeFearAlert(TOPIC, "2021-01-07", 30);
        storeFearAlert(ALL, "2021-01-08", 50);

        assertThat(json("alerts?dataset=demo").findValuesAsText("observed")).containsExactly("50", "30", "40");
        JsonNode filtered = json("alerts?dataset=demo&topic=all&from=2021-01-06&to=2021-01-07");
        assertThat(filtered.findValuesAsText("date")).containsExactly("2021-01-06");
        assertThat(filtered.at("/alerts/0/unit").asText()).isEqualTo("authors");
        assertThat(filtered.get("synthetic").asBoolean()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "signals, 400, 'dataset'' is required'",
        "signals?dataset=nope, 404, no data set 'nope'",
        "signals?dataset=%00, 400, not valid URL-encoded text",
        "signals?dataset=demo&dataset=demo, 400, more than once",
        "signals?dataset=demo&topik=all, 400, Unknown parameter 'topik'",
        "signals?dataset=demo&topic=nope, 400, Unknown topic 'nope'",
        "signals?dataset=demo&signal=emotion, 400, Unknown signal 'emotion'",
        "signals?dataset=demo&grain=month, 400, Unknown grain 'month'",
        "signals?dataset=demo&from=2021-02-30, 400, must be a date",
        "signals?dataset=demo&to=%2B999999999-01-01, 400, must be a date",
        "signals?dataset=demo&grain=hour&from=2021-01-01&to=2021-12-31, 400, the most is 100",
        "alerts?dataset=demo&from=2021-01-02&to=2021-01-01, 400, is after 'to'",
        "signals?dataset=demo&source=x, 400, Unknown source 'x'",
        "signals?dataset=demo&version=nope, 400, Unknown version 'nope'",
        "alerts?dataset=demo&language=en, 400, Unknown language 'en'",
        "collection?dataset=demo, 400, Only a live data set",
        "events, 406, text/event-stream",
        "nothing, 404, /api/v1/nothing"
    })
    void refusesABadRequestWithItsCause(String path, int status, String cause) throws Exception {
        HttpResponse<String> response = get("/api/v1/" + path);

        assertThat(response.statusCode()).isEqualTo(status);
        assertThat(JSON.readTree(response.body()).get("error").asText()).contains(cause);
    }

    @Test
    void announcesChanges() throws Exception {
        var request = request("/api/v1/events?token=" + TOKEN)
                .header("Accept", "text/event-stream")
                .build();
        try (Stream<String> events =
                CLIENT.send(request, BodyHandlers.ofLines()).body()) {
            var lines = events.iterator();
            assertThat(lines.next()).isEqualTo("event: ready");

            STORE.dataSets().create(new DataSet("new", "New", DataSet.Kind.REPLAY), PLAN);

            String previous = "";
            for (String line = lines.next(); !line.equals("data: {\"dataset\":\"new\"}"); line = lines.next()) {
                previous = line;
            }
            assertThat(previous).isEqualTo("event: changed");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"/", "/js/main.js", "/uplot/dist/uPlot.esm.js", "/lit-html/lit-html.js", "/api/v1/datasets"})
    void answersOnlyToLoopbackNamesAndForbidsOtherHosts(String path) throws Exception {
        assertThat(statusLine(SERVER, path, "localhost:9000")).contains(" 200 ");
        assertThat(statusLine(SERVER, path, "localhost.example")).contains(" 403 ");
        assertThat(get(path).headers().firstValue("Content-Security-Policy").orElseThrow())
                .startsWith("default-src 'none'")
                .doesNotContain("unsafe");
    }

    @Test
    void movesToAFreePortWhenItsOwnIsBusy() throws Exception {
        int busy = address("/").getPort();

        try (var second = WebServer.start(STORE, busy, TOKEN)) {
            URI link = URI.create(second.link(ID)).resolve("/");

            assertThat(link.getPort()).isNotEqualTo(busy);
            assertThat(CLIENT.send(HttpRequest.newBuilder(link).build(), BodyHandlers.ofString())
                            .body())
                    .contains("Tidewatch");
        }
    }

    @Test
    void aReplaysLanguagesHaveDaysButNeitherHoursNorSplits() throws Exception {
        STORE.dataSets().delete(ID);
        STORE.dataSets().create(new DataSet(ID, "Mixed", DataSet.Kind.REPLAY), PLAN);
        store(ALL, Slice.ALL, day("2021-01-05"), Stage.SEALED, 1, 100);
        store(ALL, Slice.ofSplit("north"), day("2021-01-05"), Stage.SEALED, 1, 30);
        store(ALL, Slice.ofLanguage("de"), day("2021-01-05"), Stage.SEALED, 1, 40);

        assertThat(json("datasets").at("/datasets/0/sources/0/languages")).hasToString("[\"*\",\"de\"]");
        assertThat(json("datasets").at("/datasets/0/languages_without_hours")).hasToString("[\"de\"]");
        assertThat(json("signals?dataset=demo&signal=posts&language=de").findValuesAsText("count"))
                .containsExactly("40");
        assertThat(get("/api/v1/signals?dataset=demo&language=de&grain=hour").body())
                .contains("by day and by week");
        assertThat(get("/api/v1/signals?dataset=demo&language=de&split=north").body())
                .contains("counted apart");
    }

    @Test
    void aSplitReplayHasASeriesAndAlertsForEachValue() throws Exception {
        STORE.dataSets().delete(ID);
        STORE.dataSets().create(new DataSet(ID, "Regions", DataSet.Kind.REPLAY), PLAN);
        store(ALL, Slice.ALL, day("2021-01-05"), Stage.SEALED, 1, 100);
        store(ALL, Slice.ofSplit("north"), day("2021-01-05"), Stage.SEALED, 1, 30);
        storeFearAlert(ALL, Slice.ofSplit("north"), "2021-01-05", 25);

        assertThat(json("datasets").at("/datasets/0/splits").toString()).isEqualTo("[\"*\",\"north\"]");
        assertThat(json("signals?dataset=demo&signal=posts&split=north").findValuesAsText("count"))
                .containsExactly("30");
        assertThat(json("alerts?dataset=demo").findValuesAsText("split")).containsExactly("north");
        assertThat(get("/api/v1/signals?dataset=demo&split=south").body()).contains("Use one of: *, north.");
    }
}
