package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.alert.AlertUpdate;
import org.tidewatch.core.delivery.Address;
import org.tidewatch.core.delivery.Recipient;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.settings.Secret;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.time.Grain;
import org.tidewatch.sink.access.AuditLog;
import org.tidewatch.sink.intake.Batch;

class EpisodesApiTest extends ServerFixture {
    private static final String DAY = "2021-01-06";

    private String episode;

    @BeforeEach
    void raiseOne() throws Exception {
        var slack = new Address.Slack(new Secret("https://example.org/hunter2"));
        STORE.outbox()
                .register(ID, List.of(new Recipient("team", slack, Recipient.KINDS, List.of(), List.of(), List.of())));
        storeDay(TOPIC, "2021-01-05", 100);
        storeDay(TOPIC, DAY, 400);
        storeFearAlert(TOPIC, DAY, 40);
        episode = json("episodes?dataset=demo").at("/episodes/0/id").asText();
    }

    @Test
    void theExplanationWaitsForItsEvidenceFollowsTheEpisodeAndOutlivesThePosts() throws Exception {
        assertThat(detail().at("/explanation/evidence/state").asText()).isEqualTo("missing");

        storePosts();
        STORE.explanations().refresh(ID);
        JsonNode explanation = detail().path("explanation");
        assertThat(explanation.at("/evidence/state").asText()).isEqualTo("complete");
        assertThat(explanation.at("/peak/from").asText()).isEqualTo("2021-01-06T00:00:00-05:00");
        assertThat(explanation.path("words").findValuesAsText("term")).containsExactly("dam");
        assertThat(explanation.path("checks").findValuesAsText("survives"))
                .hasSize(4)
                .containsOnly("true");

        STORE.evidence().expire(ID, startOf("2022-01-01"));
        storeFearAlert(TOPIC, "2021-01-07", 30);
        storeFearAlert(TOPIC, DAY, 41);
        STORE.explanations().refresh(ID);
        assertThat(detail().path("explanation")).isEqualTo(explanation);
        assertThat(post("examples", "{}").path("examples")).isEmpty();
    }

    @Test
    void theListPutsTheMostSevereFirstAndFiltersByKindAndSeverity() throws Exception {
        storeFearAlert(TOPIC, "2021-01-20", 21);

        assertThat(json("episodes?dataset=demo").findValuesAsText("severity")).containsExactly("medium", "low");
        assertThat(json("episodes?dataset=demo&order=latest").findValuesAsText("severity"))
                .containsExactly("low", "medium");
        assertThat(json("episodes?dataset=demo&kind=unclear&severity=medium").findValuesAsText("id"))
                .containsExactly(episode);
        assertThat(json("episodes?dataset=demo&kind=distress").path("episodes")).isEmpty();
    }

    @Test
    void theTeamsStepsAreKeptInOrderAndAudited() throws Exception {
        post("acknowledge", "");
        post("acknowledge", "");
        post("assign", "{'assignee': ' <b>duty desk</b> '}");
        post("notes", "{'text': 'A drill on the radio'}");
        assertThat(json("episodes?dataset=demo&status=new").path("episodes")).isEmpty();
        post("close", "{'verdict': 'real'}");
        assertThat(post("reopen", "").at("/episode/triage/status").asText()).isEqualTo("acknowledged");
        JsonNode closed = post("close", "{'verdict': 'false'}");

        assertThat(closed.path("history").findValuesAsText("action"))
                .containsExactly("acknowledge", "assign", "note", "close", "reopen", "close");
        JsonNode listed = json("episodes?dataset=demo&status=closed&state=open").at("/episodes/0/triage");
        assertThat(listed.path("verdict").asText()).isEqualTo("false");
        assertThat(listed.path("assignee").asText()).isEqualTo("<b>duty desk</b>");
        assertThat(lastAudited().subject()).isEqualTo("episode " + episode + " of demo as false");
        assertThat(post("assign", "{'assignee': null}")
                        .at("/episode/triage/assignee")
                        .isNull())
                .isTrue();
    }

    @Test
    void aChecklistIsCheckedSavedAgainstWhatItReplacesAndTickedByItsText() throws Exception {
        String path = "/api/v1/checklists/unclear";
        try {
            for (String wrong : List.of("[' ']", "['a', 'a ']", "['a\\nb']", "[null]", "['" + "a".repeat(301) + "']")) {
                assertThat(send("PUT", path, "{'steps': " + wrong + "}").statusCode())
                        .as(wrong)
                        .isEqualTo(400);
            }
            assertThat(send("PUT", "/api/v1/checklists/flood", "{'steps': []}").body())
                    .contains("distress");
            send("PUT", path, "{'steps': ['Read', 'Call'], 'replaces': []}");
            assertThat(lastAudited().action()).isEqualTo("checklist.edit");
            assertThat(send("PUT", path, "{'steps': ['Mine'], 'replaces': []}").statusCode())
                    .isEqualTo(409);
            post("tick", "{'step': 'Call', 'done': true}");
            post("tick", "{'step': 'Call', 'done': true}");
            post("tick", "{'step': 'Read', 'done': true}");
            post("tick", "{'step': 'Read', 'done': false}");
            send("PUT", path, "{'steps': ['Call', 'Read', 'Write']}");

            assertThat(detail().path("checklist").findValues("ticked"))
                    .map(JsonNode::isNull)
                    .containsExactly(false, true, true);
            assertThat(detail().path("history").findValuesAsText("action")).containsExactly("tick", "tick", "untick");
            assertThat(send("POST", pathOf("tick"), "{'step': 'Gone', 'done': true}")
                            .statusCode())
                    .isEqualTo(409);
        } finally {
            send("PUT", path, "{'steps': []}");
        }
    }

    @Test
    void theReportCountsTheUnjudgedAndTheWithdrawnApart() throws Exception {
        post("close", "{'verdict': 'real'}");
        for (String date : List.of("2021-01-10", "2021-01-14", "2021-01-18")) {
            storeFearAlert(TOPIC, date, date.endsWith("10") ? 40 : 21);
        }
        episode = json("episodes?dataset=demo&from=2021-01-10&to=2021-01-10")
                .at("/episodes/0/id")
                .asText();
        post("close", "{'verdict': 'false'}");
        var withdrawal = new AlertUpdate.Verdict(
                0, new SeriesKey(TOPIC.id(), Slice.ALL), Grain.DAY, startOf("2021-01-18"), List.of(), List.of());
        STORE.write(
                ID, new Batch(List.of(), List.of(withdrawal, new AlertUpdate.Mark(0, 0, Method.ADAPTIVE)), Map.of()));

        assertThat(get("/api/v1/verdicts?dataset=demo&format=csv").body().lines())
                .containsExactly(
                        "kind,severity,judged,real,false_alarms,share_real,unjudged,withdrawn",
                        "unclear,medium,2,1,1,0.5,0,0",
                        "unclear,low,0,0,0,,1,1",
                        "unclear,all,2,1,1,0.5,1,1",
                        "all,medium,2,1,1,0.5,0,0",
                        "all,low,0,0,0,,1,1",
                        "all,all,2,1,1,0.5,1,1");
        assertThat(json("verdicts?dataset=demo&from=2021-01-07&to=2021-01-10").findValuesAsText("share_real"))
                .containsOnly("0.0");
    }

    @Test
    void examplesOfAnEmotionArePickedByWhatRoseNotByScoreAndEachViewingIsLogged() throws Exception {
        storePosts();

        JsonNode answer = post("examples", "{}");

        assertThat(answer.path("picked_by").asText()).isEqualTo("terms");
        assertThat(answer.findValuesAsText("text"))
                .hasSize(20)
                .allMatch(text -> text.contains("dam"))
                .anyMatch(text -> text.startsWith("calm"));
        assertThat(answer.at("/examples/0").fieldNames()).toIterable().containsExactly("text", "source", "copies");
        assertThat(lastAudited().action()).isEqualTo("examples.view");
        assertThat(detail().toString()).doesNotContain("calm");
    }

    @Test
    void badRequestsAreRefusedWithTheCause() throws Exception {
        Map.of(
                        "examples {'term': 'ada'}",
                        "one of the explanation's",
                        "close {'verdict': 'maybe'}",
                        "one of: real, false",
                        "notes {'text': ' '}",
                        "from 1 to 4000",
                        "assign {'assignee': '" + "a".repeat(201) + "'}",
                        "200 characters")
                .forEach((request, cause) -> assertThat(request).satisfies(given -> {
                    String[] parts = given.split(" ", 2);
                    HttpResponse<String> response = send("POST", pathOf(parts[0]), parts[1]);
                    assertThat(response.statusCode()).isEqualTo(400);
                    assertThat(response.body()).contains(cause);
                }));
        assertThat(get("/api/v1/episodes/none?dataset=demo").statusCode()).isEqualTo(404);
        assertThat(json("episodes?dataset=demo&from=2021-01-07").path("episodes"))
                .isEmpty();
    }

    @Test
    void deliveriesAreListedWithoutTheirAddresses() throws Exception {
        STORE.outbox().gone(STORE.outbox().claim(ID, "team").orElseThrow(), "HTTP 410");

        JsonNode deliveries = json("deliveries?dataset=demo&state=failed&episode=" + episode);

        assertThat(deliveries.at("/recipients/0/gone").asBoolean()).isTrue();
        assertThat(deliveries.at("/messages/0/error").asText()).isEqualTo("HTTP 410");
        assertThat(deliveries.toString()).doesNotContain("hunter2");
        assertThat(send("POST", "/api/v1/deliveries/team/retry?dataset=demo", "")
                        .body())
                .isEqualTo("{\"queued\":1}");
        assertThat(send("POST", "/api/v1/deliveries/nobody/retry?dataset=demo", "")
                        .statusCode())
                .isEqualTo(404);
    }

    /** Forty afraid and forty calm authors on each of two days. On the second, all speak of a dam. */
    private void storePosts() {
        var evidence = new ArrayList<Evidence>();
        for (int i = 0; i < 160; i++) {
            boolean afraid = i % 2 == 0;
            long time = startOf(i < 80 ? "2021-01-05" : DAY) + i;
            String own = "" + (char) ('a' + i % 26) + (char) ('a' + i / 26);
            evidence.add(new Evidence.Kept(
                    "p" + i,
                    time,
                    time,
                    Plan.SOLE_SOURCE,
                    "en",
                    "author " + i,
                    (afraid ? "afraid " : "calm ") + own + (i < 80 ? "" : " dam"),
                    new Scores(Map.of(), afraid ? List.of("emotion.fear") : List.of()),
                    List.of(ALL.id(), TOPIC.id())));
        }
        evidence.add(new Evidence.Mark(startOf("2021-01-08")));
        STORE.write(ID, new Batch(List.of(), List.of(), evidence, Map.of()));
    }

    private JsonNode detail() throws Exception {
        return json("episodes/" + episode + "?dataset=demo");
    }

    private JsonNode post(String step, String body) throws Exception {
        HttpResponse<String> response = send("POST", pathOf(step), body);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return JSON.readTree(response.body());
    }

    private String pathOf(String step) {
        return "/api/v1/episodes/" + episode + "/" + step + "?dataset=demo";
    }

    private static AuditLog.Entry lastAudited() {
        return STORE.audit().before(Long.MAX_VALUE, "", 1).get(0);
    }
}
