package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tidewatch.web.Browser.eventually;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.series.Plan;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.Scorers;

/** From an uploaded table, through the queue and the model, to a correction. */
class LabelTableUploadTest extends LabellingFixture {
    @Test
    void aTableCorrectsItsSeriesAShortOneIsRefusedAndNeitherFileStays() throws Exception {
        var plan = new Plan(Map.of(), PLAN.zone(), Scorers.fingerprint(ScorerSettings.defaults()));
        goLive(plan);
        storeDay(plan.versions().get(0), "2021-01-04", 1000);
        try (var unused = WORK.startWorker()) {
            assertThat(add(5).get("error").asText()).contains("correct no signal");
            assertThat(json("label-tables" + QUERY).get("tables")).isEmpty();

            JsonNode work = add(30);

            assertThat(work.path("error").isTextual()).as(work.toString()).isFalse();
            assertThat(work.at("/notices/0").asText()).startsWith("mine.csv: texts in 'text'");
            eventually(() -> assertThat(WORK.inputFolders()).isEmpty());
        }
        JsonNode table = json("label-tables" + QUERY).at("/tables/0");
        assertThat(table.get("name").asText()).isEqualTo("mine.csv");
        assertThat(table.get("rows").asInt()).isEqualTo(60);
        assertThat(table.at("/signals/0/signal").asText()).isEqualTo(FEAR);
        assertThat(table.at("/signals/0/precision").toString()).contains(":0.8,");

        assertThat(send("DELETE", "/api/v1/label-tables/" + table.get("id") + QUERY, "")
                        .statusCode())
                .isEqualTo(204);
        assertThat(json("label-tables" + QUERY).get("tables")).isEmpty();
    }

    /** The labels deny the fear in one of five frightened texts. Returns the work once it has ended. */
    private JsonNode add(int pairs) throws Exception {
        var table = new StringBuilder("text,fear\n");
        for (int i = 0; i < pairs; i++) {
            table.append("%s (%s),%s\n%s (%s),0\n".formatted(FRIGHTENED, i, i % 5 == 0 ? 0 : 1, CALM, i));
        }
        String upload = JSON.readTree(send("POST", "/api/v1/uploads?name=mine.csv", table.toString())
                        .body())
                .get("id")
                .asText();
        var asked = send("POST", "/api/v1/label-tables" + QUERY, "{'upload': '" + upload + "', 'task': 'emotion'}");
        assertThat(asked.statusCode()).as(asked.body()).isEqualTo(202);
        long id = JSON.readTree(asked.body()).get("id").asLong();
        eventually(() ->
                assertThat(QUEUE.find(id).orElseThrow().state().hasEnded()).isTrue());
        return json("work/" + id);
    }
}
