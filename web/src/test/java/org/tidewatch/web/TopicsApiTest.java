package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.core.series.DimensionValue;
import org.tidewatch.core.series.Plan;

class TopicsApiTest extends LabellingFixture {
    private static final String TOPICS = "/api/v1/topics" + QUERY;

    @Test
    void theSettingsFileUndoesNoChangeUnlessItChangesThatTopicItself() throws Exception {
        var file = Map.of("rain", "rain", "snow", "snow", "wind", "wind");
        STORE.topics().seed(ID, PLAN.withTopics(file));
        send("PUT", TOPICS, "{'name':'rain','query':'rain OR drizzle ','replaces':'rain'}");
        send("DELETE", TOPICS + "&name=snow", "");
        send("POST", TOPICS, "{'name':'heat','query':'heat'}");

        STORE.topics().seed(ID, PLAN.withTopics(file));
        assertThat(STORE.topics().of(ID)).isEqualTo(Map.of("rain", "rain OR drizzle", "wind", "wind", "heat", "heat"));

        STORE.topics().seed(ID, PLAN.withTopics(Map.of("rain", "rain", "snow", "snow", "fog", "fog")));
        assertThat(STORE.topics().of(ID)).isEqualTo(Map.of("rain", "rain OR drizzle", "fog", "fog", "heat", "heat"));

        STORE.topics().seed(ID, PLAN.withTopics(Map.of("rain", "rain*", "snow", "sleet")));
        assertThat(STORE.topics().of(ID)).isEqualTo(Map.of("rain", "rain*", "snow", "sleet", "heat", "heat"));
    }

    @Test
    void whatWouldMiscountOrStopCollectionIsRefused() throws Exception {
        goLive(LIVE);

        assertRefused("POST", "{'name':'flood','query':'flood'}", 409, "already a topic");
        assertRefused("POST", "{'name':'All','query':'flood'}", 400, "always a topic");
        assertRefused("POST", "{'name':'x','query':'rain or snow'}", 400, "at character 6, write OR");
        assertRefused("POST", "{'name':'x','query':'" + "a ".repeat(15_001) + "'}", 400, "longer than 30000");
        assertRefused("POST", "{'name':'x','query':'rain*'}", 400, "cannot be asked of X");
        assertRefused("PUT", "{'name':'Flood','query':'a','replaces':'b'}", 409, "It is now: flood");
        assertRefused("PUT", "{'name':'none','query':'a'}", 404, "no topic 'none'");
        assertThat(send("DELETE", TOPICS + "&name=Flood", "").body()).contains("X delivers only what matches");
        assertThat(send("POST", "/api/v1/topics/batch" + QUERY, "{'topics':{'a':'rain','flood':'wet'}}")
                        .body())
                .contains("already a topic named 'flood'");
        assertThat(STORE.topics().of(ID)).isEqualTo(LIVE.topics());

        STORE.dataSets().delete(ID);
        STORE.dataSets().create(new DataSet(ID, "An archive", DataSet.Kind.REPLAY), PLAN);
        assertRefused("POST", "{'name':'x','query':'rain'}", 409, "topics cannot change");
    }

    @Test
    void aCopyOfEachPackCanBeSaved() throws Exception {
        goLive(PLAN);

        JsonNode packs = json("topics/packs").get("packs");
        for (JsonNode pack : packs) {
            String body = JSON.writeValueAsString(Map.of("name", pack.get("name"), "query", pack.get("text")));
            assertThat(send("POST", TOPICS, body.replace("'", "’")).statusCode())
                    .isEqualTo(204);
        }

        assertThat(STORE.topics().of(ID)).containsKeys("suicide", "self-harm", "overdose", "heat");
    }

    @Test
    void aTopicThatThePlanHasNoRoomForIsRefused() throws Exception {
        var topics = new HashMap<String, String>();
        IntStream.range(0, 180).forEach(i -> topics.put("t" + i, "a".repeat(4980)));
        goLive(PLAN.withTopics(topics));

        assertRefused("POST", "{'name':'x','query':'" + "b".repeat(4980) + "'}", 409, "at most 900,000 fit");
        assertThat(STORE.topics().of(ID)).isEqualTo(topics);
    }

    @Test
    void aPreviewCountsTheHeldPostsAndShowsNoText() throws Exception {
        keepPosts(PLAN, 200);

        String body = send("POST", "/api/v1/topics/preview" + QUERY, "{'query':'flood*'}")
                .body();
        JsonNode preview = JSON.readTree(body);

        assertThat(preview.get("matches").asInt()).isEqualTo(40);
        assertThat(preview.get("posts").asInt()).isEqualTo(200);
        assertThat(preview.get("timeline").findValues("matches").stream()
                        .mapToInt(JsonNode::asInt)
                        .sum())
                .isEqualTo(40);
        assertThat(preview.findValuesAsText("word")).contains("scared").doesNotContain("the");
        assertThat(body).doesNotContain(FRIGHTENED);
    }

    @Test
    void aPreviewKnowsThePlacesOfHeldPostsAndRefusesAnUnknownRegion() throws Exception {
        Plan plan = PLAN.findingPlaces(PlaceSettings.NONE);
        STORE.dataSets().adopt(ID, plan);
        var plain = (Evidence.Kept) post(plan, "plain", startOf("2021-01-04"), "flood", false);
        keep(List.of(
                plain,
                new Evidence.Kept(
                        "placed",
                        plain.time(),
                        plain.arrival(),
                        plain.source(),
                        "en",
                        null,
                        "flood",
                        plain.scores(),
                        plain.topics(),
                        null,
                        List.of(),
                        plain.inclusion(),
                        Map.of(),
                        List.of(new DimensionValue("origin", "AT")),
                        false,
                        new byte[0],
                        null,
                        null)));

        JsonNode preview = JSON.readTree(send("POST", "/api/v1/topics/preview" + QUERY, "{'query':'flood origin:AT'}")
                .body());

        assertThat(preview.get("matches").asInt()).isEqualTo(1);
        assertThat(preview.get("posts").asInt()).isEqualTo(2);
        assertRefused("POST", "{'name':'far','query':'place:AT-77'}", 400, "no first-level region");
    }

    @Test
    void examplesHideWhatAnEarlierReleaseLeftUnmasked() throws Exception {
        keep(List.of(post(PLAN, "old", startOf("2021-01-04"), "flood @иван josé.garcí@user did:plc:abc", false)));

        String body = send("POST", "/api/v1/topics/examples" + QUERY, "{'query':'flood lang:en'}")
                .body();

        assertThat(JSON.readTree(body).get("texts")).map(JsonNode::asText).containsExactly("flood @user @user @user");
        assertThat(lastLogged().subject()).isEqualTo("demo: matches of a query");
    }

    private static void assertRefused(String method, String body, int status, String cause) throws Exception {
        var response = send(method, TOPICS, body);
        assertThat(response.body()).contains(cause);
        assertThat(response.statusCode()).isEqualTo(status);
    }
}
