package org.tidewatch.web;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpResponse;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.access.Role;
import org.tidewatch.core.access.WebSettings;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.Scorers;
import org.tidewatch.web.data.ReplayDefaults;

class ScoringTest extends TeamFixture {
    private static final String KIND = "Thanks for the 🌼, it was lovely. ";
    private static final String RUDE = "You are a stupid idiot.";
    private static final Scorer MODEL = Scorers.open(ScorerSettings.defaults());
    private static final WebServer SCORING =
            WebServer.start(STORE, WebSettings.DEFAULT.withPort(0), TOKEN, () -> MODEL);
    private static final String KEY = apiToken(Role.VIEWER);

    @AfterAll
    static void stop() {
        SCORING.close();
    }

    @Test
    void textsGetTheModelsScoresInOrderAndABlankOneGetsNone() throws Exception {
        JsonNode answer = post("/api/v1/score", "{'texts': ['%s', '', '%s']}".formatted(RUDE, KIND), 200);

        assertThat(answer.get("model").asText()).isEqualTo(MODEL.fingerprint());
        assertThat(answer.at("/results/0/scores/toxicity.insult").floatValue()).isEqualTo(score(RUDE, "insult"));
        assertThat(answer.at("/results/1/scores")).isEmpty();
        assertThat(answer.at("/results/2/scores/toxicity.toxic").floatValue()).isEqualTo(score(KIND, "toxic"));
    }

    @Test
    void eachTextGetsThePlacesThatItNames() throws Exception {
        JsonNode results = post("/api/v1/score", "{'texts': ['It is very hot in Vienna', 'Ask @Vienna about it']}", 200)
                .get("results");

        assertThat(results.findValues("places")).map(JsonNode::toString).containsExactly("[\"AT\",\"AT-9\"]", "[]");
    }

    @Test
    void aTextGetsNoPlacesIfTheLiveRunFindsNone() throws Exception {
        STORE.dataSets().create(DataSet.LIVE, PLAN.findingPlaces(null));

        JsonNode answer = post("/api/v1/score", "{'texts': ['It is very hot in Vienna']}", 200);

        assertThat(answer.at("/results/0/places")).hasToString("[]");
    }

    @Test
    void tooManyTextsAreRefused() throws Exception {
        String body = "{'texts': " + Collections.nCopies(1001, "'a'") + "}";

        assertThat(post("/api/v1/score", body, 413).get("error").asText()).contains("the limit is 1000");
    }

    @Test
    void aViewerLearnsWhichWordsMakeAScore() throws Exception {
        JsonNode answer = post("/api/v1/explain", "{'text': 'The new neighbour is an idiot'}", 200);

        JsonNode insult = answer.at("/signals/1");
        assertThat(answer.get("model").asText()).isEqualTo(MODEL.fingerprint());
        assertThat(insult.get("score").floatValue()).isEqualTo(score("The new neighbour is an idiot", "insult"));
        assertThat(answer.at("/words/5").asText()).isEqualTo("idiot");
        assertThat(insult.at("/weights/5").asDouble()).isGreaterThan(0.3);
        assertThat(post("/api/v1/explain", "{'text': 'Bugün hava çok güzel', 'language': 'en'}", 200)
                        .get("signals"))
                .isEmpty();
    }

    @Test
    void eachTextIsScoredByTheLanguageThatIsFoundInIt() throws Exception {
        JsonNode results = post("/api/v1/score", "{'texts': ['The river is very high today', '오늘 비가 와요', 'lol']}", 200)
                .get("results");

        assertThat(results.findValuesAsText("language")).containsExactly("en", "ko", "und");
        assertThat(results.findValues("scores")).map(JsonNode::isEmpty).containsExactly(false, true, false);
    }

    @Test
    void anExplanationNeverAsksASlowSignal() throws Exception {
        var opened = new AtomicInteger();
        Supplier<Scorer> slow = () -> {
            opened.incrementAndGet();
            return Scorer.OFF;
        };
        try (var server = WebServer.start(
                STORE, null, ReplayDefaults.USUAL, WebSettings.DEFAULT.withPort(0), TOKEN, () -> Scorer.OFF, slow)) {
            assertThat(statusOf(server, "/api/v1/explain", "{\"text\": \"high water\"}"))
                    .isEqualTo(200);
            assertThat(opened).hasValue(0);

            assertThat(statusOf(server, "/api/v1/score", "{\"texts\": [\"high water\"]}"))
                    .isEqualTo(200);
            assertThat(opened).hasValue(1);
        }
    }

    private static int statusOf(WebServer server, String path, String body) throws Exception {
        return call(server, "POST", path + "?key=" + KEY, body).statusCode();
    }

    @Test
    void aLongTextHasTheScoresOfTheWholeAndWeightsForThePartThatWasRead() throws Exception {
        String prose = IntStream.range(0, 100)
                        .mapToObj(i -> "On day %s the river stood %s inches below the bridge.".formatted(i, 500 + i))
                        .collect(joining(" "))
                + " You idiot";

        JsonNode answer = post("/api/v1/explain", "{'text': '%s', 'samples': 200}".formatted(prose), 200);

        JsonNode scores =
                post("/api/v1/score", "{'texts': ['%s']}".formatted(prose), 200).at("/results/0/scores");
        assertThat(prose).hasSizeGreaterThan(5000);
        var explained = JSON.createObjectNode();
        for (JsonNode signal : answer.get("signals")) {
            explained.set(signal.get("signal").asText(), signal.get("score"));
            assertThat(signal.get("read").asInt()).isBetween(200, 1500);
        }
        // Only an explanation gives this sum of categories a score.
        explained.remove("suicide.related");
        assertThat(explained).isEqualTo(scores);
        assertThat(answer.get("words"))
                .map(JsonNode::asText)
                .contains("river", "501")
                .doesNotContain("idiot", "599");
        assertThat(String.join("", answer.get("pieces").findValuesAsText("text")))
                .isEqualTo(prose);
    }

    @Test
    void whatCannotBeExplainedIsRefusedWithTheLimit() throws Exception {
        assertThat(post("/api/v1/explain", "{'text': ' '}", 400).toString()).contains("empty");
        assertThat(post("/api/v1/explain", "{'text': 'a', 'samples': 2001}", 400)
                        .toString())
                .contains("from 200 to 2000");
        assertThat(post("/api/v1/explain", "{'text': '%s'}".formatted("a".repeat(20_001)), 413)
                        .toString())
                .contains("the limit is 20000");
    }

    @Test
    void aTextIsTriedOnAServerWithNoDataAndLeavesNoTraceInTheBrowser() throws Exception {
        STORE.dataSets().delete(ID);
        try (var browser = Browser.openOrSkip()) {
            browser.visit(SCORING.origin() + "/?page=try");
            browser.sees("#page", "This page needs its link");
            browser.visit(SCORING.link(""));
            browser.press("try a text");
            browser.type("Text", "<b>Thanks</b> for nothing, you idiot");
            browser.press("Explain");
            browser.sees("blockquote", "<b>Thanks</b> for nothing");
            browser.sees(".results", "Language: English");

            browser.click("[value='toxicity.insult']");
            browser.sees(".behind", "Toxicity: insult");
            browser.sees(".behind tbody tr", "idiot", "+0.");
            assertThat(browser.findAll("blockquote .raises"))
                    .anyMatch(word -> word.getText().equals("idiot"));
            browser.assertAccessibleEverywhere();
            browser.photograph("try");
            assertThat(browser.run("return JSON.stringify([location.href, {...localStorage}, {...sessionStorage}])"))
                    .asString()
                    .doesNotContain("idiot");

            browser.run(
                    "document.querySelector('textarea').value = arguments[0]",
                    "The rain went on. ".repeat(280) + "You idiot");
            browser.press("Explain");
            browser.sees(".behind", "The model read only the first", "of 5,049 characters");
            assertThat(browser.find(".unread").getText()).endsWith("You idiot");
            assertThat(browser.findAll(".unread mark")).isEmpty();

            browser.type("Text", "yarın hava çok güzel olacak, dışarı çıkalım");
            browser.press("Explain");
            browser.sees(".results", "It is in Turkish. No model covers that language");
        }
    }

    @Test
    void aCommentIsAnalyzedWholeAndBySentence() throws Exception {
        JsonNode answer = analyze("""
                {'comment': {'text': '%s'}, 'requestedAttributes': {'TOXICITY': {}, 'PROFANITY': {},
                 'THREAT': {'scoreThreshold': 1.1}}, 'span_annotations': true, 'languages': ['en'], 'clientToken': 'a',
                 'doNotStore': true}
                """.formatted(KIND + RUDE), 200);

        JsonNode scores = answer.get("attributeScores");
        assertThat(scores.fieldNames()).toIterable().containsExactly("TOXICITY", "PROFANITY");
        assertThat(scores.at("/PROFANITY/summaryScore/value").floatValue()).isEqualTo(score(KIND + RUDE, "obscene"));
        assertThat(scores.at("/TOXICITY/spanScores/1/begin").asInt()).isEqualTo(KIND.length());
        assertThat(scores.at("/TOXICITY/spanScores/1/score/value").floatValue()).isEqualTo(score(RUDE, "toxic"));
        assertThat(answer.get("clientToken").asText()).isEqualTo("a");
        assertThat(answer.get("detectedLanguages")).hasToString("[\"en\"]");
    }

    @Test
    void theSixMainAttributesGetFiveScoresAndNoInventedOne() throws Exception {
        JsonNode answer = analyze("""
                {'comment': {'text': '%s'}, 'requestedAttributes': {'TOXICITY': {}, 'SEVERE_TOXICITY': {},
                 'IDENTITY_ATTACK': {}, 'INSULT': {}, 'PROFANITY': {}, 'THREAT': {}}}
                """.formatted(RUDE), 200);

        assertThat(answer.get("attributeScores").fieldNames())
                .toIterable()
                .containsExactly("TOXICITY", "IDENTITY_ATTACK", "INSULT", "PROFANITY", "THREAT");
        assertThat(answer.get("unsupportedAttributes")).hasToString("[\"SEVERE_TOXICITY\"]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a | {'SEVERE_TOXICITY': {}}                       | INVALID_REQUEST | no score for SEVERE_TOXICITY
            a | {'INSULT': {}, 'INSLUT': {}}                  | INVALID_REQUEST | Unknown requested attribute: INSLUT
            a | {'INSULT': {'scoreType': 'RAW'}}              | INVALID_REQUEST | score type RAW
            a | {'INSULT': {}}, 'language': 'en'              | INVALID_REQUEST | Unknown field 'language'
            a | {'INSULT': {}}, 'languages': ['en', 'ko']     | LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE | request languages: ko
            오늘 비가 와요 | {'INSULT': {}}                   | LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE | request languages: ko
            a | {}                                            | NO_REQUESTED_ATTRIBUTES | Missing requested_attributes
            ` ` | {'INSULT': {}}                              | COMMENT_EMPTY | non-empty
            LONG | {'INSULT': {}}                             | COMMENT_TOO_LONG | 20482
            """)
    void whatCannotBeScoredGetsPerspectivesError(String text, String rest, String type, String message)
            throws Exception {
        String body = "{'comment': {'text': '%s'}, 'requested_attributes': %s}"
                .formatted(text.replace("LONG", "é".repeat(10_241)), rest);

        JsonNode error = analyze(body, 400).get("error");

        assertThat(error.get("message").asText()).contains(message);
        assertThat(error.at("/details/0/errorType").asText()).isEqualTo(type);
    }

    @Test
    void theDiscoveryDocumentLeadsBackToThisServer() throws Exception {
        JsonNode document = JSON.readTree(
                call(SCORING, "GET", "/$discovery/rest?version=v1alpha1", "").body());

        assertThat(document.get("rootUrl").asText()
                        + document.at("/resources/comments/methods/analyze/path")
                                .asText())
                .isEqualTo(SCORING.origin() + "/v1alpha1/comments:analyze");
    }

    @Test
    void aBatchAnswersEachCallAndNeedsAKeyInEach() throws Exception {
        HttpResponse<String> response = batch(part("good", KEY, "INSULT") + part("bad", KEY, "FLIRTATION"));

        assertThat(response.body())
                .containsPattern("<response-good>\\s+HTTP/1.1 200[^<]*%.6s".formatted(score(RUDE, "insult")))
                .containsPattern("<response-bad>\\s+HTTP/1.1 400[^<]*FLIRTATION");
        assertThat(batch(part("good", KEY, "INSULT") + part("keyless", "", "INSULT"))
                        .statusCode())
                .isEqualTo(401);
        assertThat(batch(part("good", KEY, "INSULT") + "--b\n\nnonsense\n").body())
                .contains("Part 2 of the batch");
    }

    private static String part(String id, String key, String attribute) {
        return """
                --b
                Content-Type: application/http
                Content-ID: <%s>

                POST /v1alpha1/comments:analyze?key=%s&alt=json HTTP/1.1
                Content-Type: application/json

                {"comment": {"text": "%s"}, "requestedAttributes": {"%s": {}}}
                """.formatted(id, key, RUDE, attribute);
    }

    private static HttpResponse<String> batch(String parts) throws Exception {
        return call(SCORING, "POST", "/batch", parts + "--b--", "Content-Type", "multipart/mixed; boundary=\"b\"");
    }

    private static JsonNode analyze(String body, int status) throws Exception {
        return post("/v1alpha1/comments:analyze", body, status);
    }

    private static JsonNode post(String path, String body, int status) throws Exception {
        HttpResponse<String> response = call(SCORING, "POST", path + "?key=" + KEY, body.replace('\'', '"'));
        assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
        return JSON.readTree(response.body());
    }

    private static float score(String text, String label) {
        Scores scores = MODEL.score(List.of(new Passage(text, null))).get(0);
        return scores.probabilities().get("toxicity." + label);
    }
}
