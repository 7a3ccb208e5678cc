package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.core.signal.Category;
import org.tidewatch.core.time.Span;
import org.tidewatch.core.validation.SignalReport;
import org.tidewatch.sink.evidence.CategorySamples;
import org.tidewatch.sink.evidence.StoredSample;

class CategoriesApiTest extends LabellingFixture {
    private static final String ONE = "/api/v1/categories/fright";
    private static final String LABELS = "'kind':'labels','labels':[{'name':'Very scared!','meaning':'Says so'}]";

    @BeforeEach
    void startWithOneCategory() throws Exception {

        assertThat(save(LABELS, "null").statusCode()).isEqualTo(204);
    }

    @Test
    void noPostIsBothLearnedFromAndTestedOnAndNoneIsDrawnTwice() throws Exception {
        keepPosts(PLAN, 200);
        var texts = new ArrayList<String>();
        for (String purpose : List.of("training", "test", "test", "training")) {
            StoredSample sample = drawFor(purpose, texts.size() < 60 ? 30 : 5000);
            STORE.labels().contentsOf(sample).values().forEach(content -> texts.add(content.text()));
        }
        assertThat(texts).hasSize(200).doesNotHaveDuplicates();
        assertThat(send("POST", ONE + "/samples" + QUERY, "{'purpose':'test','size':10}")
                        .body())
                .contains("no more posts");
    }

    @Test
    void itsSamplesAreLabelledAtTheDeskAndCheckNoModel() throws Exception {
        keepPosts(PLAN, 100);
        StoredSample sample = drawFor("test", 10);
        String path = "samples/" + sample.id();
        assertThat(send(
                                "PUT",
                                "/api/v1/" + path + "/label" + QUERY,
                                "{'coder':'Ana','position':1,'signals':['fright.very_scared']}")
                        .statusCode())
                .isEqualTo(204);
        finish(sample);

        assertThat(json(path + QUERY).at("/sample/custom/meanings/0").asText()).isEqualTo("Says so");
        assertThat(CLIENT.send(request("/api/v1/" + path + QUERY).build(), BodyHandlers.ofString())
                        .statusCode())
                .as("for a guest")
                .isEqualTo(404);
        assertThat(json("samples" + QUERY).get("samples")).isEmpty();
        assertThat(get("/api/v1/" + path + "/labels.csv" + QUERY).body())
                .contains("weight,purpose", "fright.very_scared")
                .doesNotContain("model");
        delete(sample, 1);
        assertThat(json("categories/fright" + QUERY).at("/samples/0/lost").asInt())
                .isEqualTo(1);
    }

    @Test
    void onceThereAreSamplesOnlyTheWordingChanges() throws Exception {
        keepPosts(PLAN, 100);
        drawFor("training", 10);
        assertThat(save(LABELS, "null").statusCode()).as("sent again").isEqualTo(204);
        assertThat(save(LABELS + ",'guide':'No jokes'", "null").body()).contains("another definition", "current");

        String stored = json("categories/fright" + QUERY).get("definition").toString();
        assertThat(save("'kind':'labels','labels':[{'name':'calm'}]", stored).body())
                .contains("only the wording");
        assertThat(save(LABELS + ",'guide':'No jokes'", stored).statusCode()).isEqualTo(204);
    }

    @Test
    void aDefinitionThatCouldMakeNoSignalIsRefusedWithItsCause() throws Exception {
        var causes = Map.of(
                "'kind':'labels'", "1 to 9 labels",
                "'kind':'labels','exclusive':true,'labels':[{'name':'a'}]", "at least two",
                "'kind':'labels','labels':[{'name':'A+'},{'name':'A-'}]", "Two labels",
                "'kind':'labels','labels':[{'name':'None'}]", "no label",
                "'kind':'labels','labels':[{'name':'a'}],'query':'(a'", "query is wrong",
                "'kind':'dictionary','words':[' ']", "1 to 500 words",
                "'kind':'dictionary','words':['lone*']", "is a stem",
                "'kind':'zero_shot','labels':[{'name':'a'},{'name':'other'}]", "leave it out");
        for (var cause : causes.entrySet()) {
            HttpResponse<String> response = send("PUT", ONE, "{'definition':{" + cause.getKey() + "}}");
            assertThat(response.statusCode()).as(cause.getKey()).isEqualTo(400);
            assertThat(response.body()).contains(cause.getValue());
        }
        assertThat(send("PUT", "/api/v1/categories/emotion", "{'definition':{" + LABELS + "}}")
                        .body())
                .contains("built-in");
    }

    @Test
    void whatIsCountedIsACopyThatTrainingAgainLeavesAlone() throws Exception {
        assertThat(send("PUT", ONE + "/counting" + QUERY, "").body()).contains("not been made");
        store("first", null);
        assertThat(send("PUT", ONE + "/counting" + QUERY, "{'replaces':'first'}")
                        .statusCode())
                .isEqualTo(204);
        assertThat(lastLogged().action()).isEqualTo("signal.add");
        store("second", null);

        assertThat(STORE.addedSignals().fileOf(STORE.addedSignals().idsOf(ID).get(0)))
                .contains("first");
        assertThat(get(ONE + "/signal.json").body()).isEqualTo("second");
        assertThat(json("categories" + QUERY).at("/categories/0/counting").toString())
                .contains("waiting", "\"newest\":false");
        assertThat(send("PUT", ONE + "/counting" + QUERY, "{'replaces':'first'}")
                        .body())
                .contains("made again");
        assertThat(send("DELETE", ONE, "").body()).contains("Stop that first");
        send("DELETE", ONE + "/counting" + QUERY, "");
        assertThat(send("DELETE", ONE, "").statusCode()).isEqualTo(204);
    }

    @Test
    void anExampleGoesWithItsPostAndCannotBeReadAtTheDesk() throws Exception {
        keepPosts(PLAN, 10);
        var population = CategorySamples.Population.of(category(), ID, PLAN, List.of("en"))
                .orElseThrow();
        List<String> signals = category().signals();
        store(
                "made",
                new CategorySamples.Chosen(population, new Span(0, 1), Map.of("post-0", signals, "post-5", signals)));
        keep(List.of(new Evidence.Removed("post-5", 0)));

        assertThat(send("POST", ONE + "/examples", "").body())
                .contains(FRIGHTENED + " (0)")
                .doesNotContain("(5)");
        assertThat(lastLogged().action()).isEqualTo("examples.view");
        long examples =
                STORE.categorySamples().examplesOf("fright").orElseThrow().id();
        assertThat(get("/api/v1/samples/" + examples + "/post" + QUERY + "&coder=Ana")
                        .statusCode())
                .isEqualTo(404);
    }

    private static Category category() {
        return STORE.categories().find("fright").orElseThrow().category();
    }

    /** The file's text also stands for the time at which it was made. */
    private static void store(String file, CategorySamples.Chosen examples) {
        STORE.categories()
                .storeSignal(category(), file, new SignalReport(file, "", 0, List.of(), null, List.of()), examples);
    }

    private static HttpResponse<String> save(String fields, String replaces) throws Exception {
        return send("PUT", ONE, "{'replaces':" + replaces + ",'definition':{" + fields + "}}");
    }

    private static StoredSample drawFor(String purpose, int size) throws Exception {
        var response = send("POST", ONE + "/samples" + QUERY, "{'purpose':'" + purpose + "','size':" + size + "}");
        assertThat(response.statusCode()).as(response.body()).isEqualTo(201);
        return STORE.categorySamples().of("fright").get(0);
    }
}
