package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.sink.evidence.StoredSample;

class ValidationApiTest extends LabellingFixture {
    private StoredSample sample;

    @Test
    void aCoderSeesTextAndTheirOwnLabelAndNothingElse() throws Exception {
        keepPosts(PLAN, 100);
        sample = draw("'size':10");
        assertThat(answer("Ana", 1, "['emotion.anger']").statusCode()).isEqualTo(204);
        answer("Ana", 2, "null");

        assertThat(json("samples/" + sample.id() + "?dataset=demo").findValues("flagged"))
                .isNotEmpty()
                .allMatch(JsonNode::isNull);

        JsonNode resumed = next("%20aNA");
        assertThat(resumed.at("/post/position").asInt()).isEqualTo(3);
        assertThat(resumed.get("progress").toString())
                .isEqualTo("{\"coder\":\"Ana\",\"labelled\":1,\"skipped\":1,\"left\":8}");
        assertThat(next("Ana&position=1").at("/post/signals/0").asText()).isEqualTo("emotion.anger");

        JsonNode second = next("Bo");
        assertThat(second.get("post").fieldNames())
                .toIterable()
                .containsExactly("position", "text", "signals", "skipped");
        assertThat(second.at("/post/position").asInt()).isEqualTo(1);
        assertThat(second.toString()).doesNotContain("emotion", "Ana");
        assertThat(lastLogged().subject()).isEqualTo("demo: sample " + sample.id() + ", post 1, as coder Bo");
        assertThat(get(path("/labels.csv")).statusCode()).isEqualTo(409);
        assertThat(get(path("/dispute")).statusCode()).isEqualTo(409);

        answer("Bo", 1, "[]");
        assertThat(next("Cy").at("/post/position").asInt()).isEqualTo(2);
        send("POST", path("/close"), "");
        assertThat(answer("Bo", 1, "['emotion.anger']").statusCode()).isEqualTo(409);
    }

    @Test
    void neitherResultsNorChartsFollowALabelUntilTheLabellingIsFinished() throws Exception {
        keepPosts(PLAN, 1000);
        storeDay(ALL, "2021-01-06", 10_000);
        sample = draw("'size':120");
        label(sample, "Ana", 120);
        label(sample, "Bo", 1);
        String agreeing = allThatACoderCanRead();
        label(sample, "Bo", 1, 1);

        assertThat(allThatACoderCanRead()).isEqualTo(agreeing).contains("is being labelled");
        send("POST", path("/close"), "");
        assertThat(get(path("")).body()).contains("\"disputed\":1", "\"posts\":1,\"agreed\":0");
    }

    @Test
    void aSkipLeavesASavedLabel() throws Exception {
        keepPosts(PLAN, 20);
        sample = draw("'size':10");
        answer("Ana", 1, "['emotion.anger']");

        assertThat(answer("Ana", 1, "null").statusCode()).isEqualTo(204);
        assertThat(next("Ana&position=1").at("/post/signals/0").asText()).isEqualTo("emotion.anger");
    }

    @Test
    void anotherSpellingIsTheSameCoderAndAnotherNameCanBeMerged() throws Exception {
        keepPosts(PLAN, 20);
        sample = draw("'size':10");
        answer("José Weiß", 1, "['emotion.anger']");
        answer("weiss, jose", 2, "null");
        answer("José\u200b Weiß.", 3, "[]");
        for (int position : List.of(1, 2, 4)) {
            answer("Pepe", position, "['emotion.fear']");
        }
        assertThat(JSON.readTree(get(path("")).body()).findValuesAsText("coder"))
                .containsExactly("José Weiß", "Pepe");

        assertThat(send("POST", path("/merge-coders"), "{'coder':'Pepe','into':'Pepe'}")
                        .statusCode())
                .isEqualTo(400);
        send("POST", path("/merge-coders"), "{'coder':'Pepe','into':'José Weiß'}");

        assertThat(STORE.labels().postsOf(sample).subList(0, 4))
                .map(post -> post.labels().toString())
                .containsExactly(
                        "{José Weiß=[emotion.anger]}",
                        "{José Weiß=[emotion.fear]}",
                        "{José Weiß=[]}",
                        "{José Weiß=[emotion.fear]}");
    }

    @Test
    void aLiveSampleKeepsItsTextAfterTheEvidenceButNotAfterADeletionOrAnEdit() throws Exception {
        goLive(LIVE);
        keepPosts(LIVE, 100);
        sample = draw("'size':10");
        String edited = "post-" + STORE.labels().textOf(sample, 3).orElseThrow().replaceAll("\\D", "");
        delete(sample, 1);
        STORE.evidence().expire(ID, startOf("2022-01-01"));
        STORE.sampleTexts().expire(ID, startOf("2021-01-04"));

        assertThat(next("Ana").at("/progress/left").asInt()).isEqualTo(9);
        assertThat(STORE.evidenceScan().held(ID)).isEmpty();
        delete(sample, 2);
        keep(List.of(post(LIVE, edited, 0, "second thoughts", false)));
        assertThat(next("Ana").at("/post/position").asInt()).isEqualTo(4);

        STORE.sampleTexts().expire(ID, startOf("2022-01-01"));
        assertThat(next("Ana").get("post").isNull()).isTrue();
    }

    @Test
    void aCallerWithANameCannotPassForAnotherCoder() throws Exception {
        keepPosts(PLAN, 20);
        sample = draw("'size':10");
        answer("Ana", 1, "['emotion.anger']");
        String token = JSON.readTree(send("POST", "/api/v1/tokens", "{'name':'coder','role':'analyst','days':1}")
                        .body())
                .get("token")
                .asText();

        var request = request(path("/post") + "&coder=Ana&position=1").header("Authorization", "Bearer " + token);

        assertThat(CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString())
                        .body())
                .contains("\"coder\":\"coder (API token)\"")
                .doesNotContain("anger");
    }

    @Test
    void labelsAndScoresOutliveTextThatIsDeletedEditedOrExpired() throws Exception {
        keepPosts(PLAN, 100);
        sample = draw("'size':10");
        answer("Ana", 1, "['emotion.fear','emotion.anger']");
        String edited = "post-" + STORE.labels().textOf(sample, 2).orElseThrow().replaceAll("\\D", "");

        delete(sample, 1);
        keep(List.of(post(PLAN, edited, 0, "second thoughts", false)));
        assertThat(next("Bo").at("/post/position").asInt()).isEqualTo(3);
        assertThat(next("Ana&position=1").at("/post/position").asInt()).isEqualTo(3);

        STORE.evidence().expire(ID, startOf("2022-01-01"));
        assertThat(next("Bo").get("post").isNull()).isTrue();
        send("POST", path("/close"), "");
        assertThat(get(path("/labels.csv")).body().lines().toList())
                .hasSize(2)
                .last()
                .asString()
                .startsWith("1,,\"emotion.anger,emotion.fear\",")
                .contains(",0.125,0.125,model-1,");
    }

    @Test
    void labelsCorrectTheirOwnSeriesAndNoOther() throws Exception {
        goLive(LIVE);
        keepPosts(LIVE, 1000);
        store(LIVE_ALL, Slice.ALL, day("2021-01-06"), Stage.CLOSED, 1, 10_000);
        store(LIVE_ALL, slice("bluesky", "*"), day("2021-01-06"), Stage.CLOSED, 1, 10_000);
        store(FLOOD, Slice.ALL, day("2021-01-06"), Stage.CLOSED, 1, 10_000);
        sample = draw("'size':120");
        label(sample, "Ana", 10);
        finish(sample);
        assertThat(fear("").at("/corrections/emotion.fear/reason").asText()).contains("Too few labels");
        assertThat(fear("").findValue("corrected")).isNull();

        sample = draw("'size':120");
        label(sample, "Ana", 120);
        finish(sample);
        JsonNode corrected = fear("").findValue("corrected");
        // The model flags 10%, so the truth is (0.1 - 1/16) / (3/4 - 1/16).
        assertThat(0.0545)
                .isBetween(
                        corrected.get("low").asDouble(), corrected.get("high").asDouble());
        assertThat(corrected.get("sampled").asBoolean()).isTrue();
        assertThat(fear("").at("/corrections/emotion.fear/status").asText()).isEqualTo("corrected");
        assertThat(fear("&topic=Flood").findValue("corrected")).isNull();
        assertThat(fear("&source=bluesky").findValue("corrected")).isNull();

        var upgraded = new Plan(LIVE.topics(), LIVE.zone(), "model-2", LIVE.sources(), LIVE.languages());
        STORE.dataSets().adopt(ID, upgraded);
        store(upgraded.versions().get(0), Slice.ALL, day("2021-01-07"), Stage.CLOSED, 1, 10_000);
        JsonNode both = fear("");
        assertThat(both.at("/points/0").findValue("corrected")).isEqualTo(corrected);
        assertThat(both.at("/points/1").findValue("corrected")).isNull();
        assertThat(both.at("/corrections/emotion.fear/reason").asText()).contains("another version");
        assertThat(send("POST", "/api/v1/samples" + QUERY, "{'task':'emotion'}").statusCode())
                .isEqualTo(409);
    }

    @Test
    void eachDayIsCorrectedByTheSampleThatIsNearestAndNarrowest() throws Exception {
        keepPosts(PLAN, 1000);
        List.of("2021-01-03", "2021-01-04", "2021-01-05", "2021-01-06").forEach(date -> storeDay(ALL, date, 100));
        StoredSample event = draw("'size':100,'from':'2021-01-05','to':'2021-01-05'");
        StoredSample whole = draw("'size':100");
        label(event, "Ana", 100);
        label(whole, "Ana", 100);
        List.of(event, whole, draw("'size':100,'from':'2021-01-06'")).forEach(LabellingFixture::finish);

        assertThat(fear("").findValues("corrected"))
                .map(point -> Map.entry(
                        point.get("sample").asLong(), point.get("sampled").asBoolean()))
                .containsExactly(
                        Map.entry(whole.id(), false),
                        Map.entry(whole.id(), true),
                        Map.entry(event.id(), true),
                        Map.entry(whole.id(), true));
    }

    @Test
    void badRequestsAreRefusedWithTheirCause() throws Exception {
        keepPosts(PLAN, 20);
        sample = draw("'size':10");

        assertThat(answer(" ", 1, "[]").body()).contains("'coder' must be your name");
        assertThat(answer("Ana", 11, "[]").body()).contains("no post 11");
        assertThat(answer("Ana", 1, "['suicide.case']").body()).contains("any of: emotion.sadness");
        assertThat(get(path("/post") + "&coder=Ana&position=x").statusCode()).isEqualTo(400);
        assertThat(get("/api/v1/samples/x" + QUERY).statusCode()).isEqualTo(404);
        for (var refusal : Map.of(
                        "{'task':'emotion','size':5001}", "from 10 to 5000",
                        "{'task':'emotion','topic':'none'}", "Unknown topic",
                        "{'task':'emotion','from':'2030-01-01'}", "No scored post",
                        "{'task':'suicide'}", "No scored post")
                .entrySet()) {
            assertThat(send("POST", "/api/v1/samples" + QUERY, refusal.getKey()).body())
                    .contains(refusal.getValue());
        }
    }

    private String allThatACoderCanRead() throws Exception {
        return (get(path("")).body() + json("samples" + QUERY) + fear("")).replaceAll("\"revision\":\\d+", "");
    }

    private static JsonNode fear(String more) throws Exception {
        return json("signals" + QUERY + "&signal=emotion.fear" + more);
    }

    private JsonNode next(String coder) throws Exception {
        return json("samples/" + sample.id() + "/post" + QUERY + "&coder=" + coder);
    }

    private HttpResponse<String> answer(String coder, int position, String signals) throws Exception {
        return send(
                "PUT", path("/label"), "{'coder':'%s','position':%s,'signals':%s}".formatted(coder, position, signals));
    }

    private String path(String end) {
        return "/api/v1/samples/" + sample.id() + end + QUERY;
    }
}
