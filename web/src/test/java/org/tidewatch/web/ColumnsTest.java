package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;

class ColumnsTest extends ServerFixture {
    /** The clocks go back on the 7th. */
    private static final Span DAYS = new Span(startOf("2021-11-05"), startOf("2021-11-10"));

    @Test
    void thePageMakesTheSamePointsOfColumnsAcrossGapsVersionsAndAChangeOfClocks() throws Exception {
        var changed = new Plan(Map.of(), PLAN.zone(), "model-2");
        STORE.dataSets().adopt(ID, changed);
        List<Bucket> buckets = CALENDAR.bucketsOf(DAYS);
        for (int i = 0; i < buckets.size(); i++) {
            var version = buckets.get(i).start() < startOf("2021-11-08")
                    ? ALL
                    : changed.versions().get(0);
            if (i % 17 > 1) {
                store(
                        version,
                        Slice.ALL,
                        buckets.get(i),
                        i % 23 == 0 ? Stage.OPEN : Stage.SEALED,
                        i % 29 == 0 ? 0.5 : 1,
                        10L * i);
            }
        }
        try (var browser = Browser.openOrSkip()) {
            browser.visit(SERVER.link(ID));
            for (Grain grain : Grain.values()) {
                String query = "dataset=demo&signal=posts,emotion.fear&from=2021-11-01&to=2021-11-12&figures=all&grain="
                        + grain.id();
                JsonNode points = json("signals?" + query).get("points");
                points.forEach(point -> ((ObjectNode) point).remove("missing"));

                Object expanded = browser.run("""
                        const { getSeries } = await import("/js/api/series.js");
                        const { points } = await getSeries(Object.fromEntries(new URLSearchParams(arguments[0])));
                        return [JSON.stringify(points), JSON.stringify(JSON.parse(arguments[1]))];
                        """, query, points.toString());

                List<?> both = (List<?>) expanded;
                assertThat(points).isNotEmpty();
                assertThat(JSON.readTree((String) both.get(0))).isEqualTo(JSON.readTree((String) both.get(1)));
            }
        }
    }

    @Test
    void yearsOfHoursComeOnlyAsColumnsOfAFewSignals() throws Exception {
        String years = "signals?dataset=demo&grain=hour&from=2021-01-01&to=2023-12-31";

        // Around the end of the first part that is read at once.
        var around = new Span(startOf("2021-06-17"), startOf("2021-06-20"));
        CALENDAR.bucketsOf(Grain.HOUR, around).forEach(hour -> store(ALL, Slice.ALL, hour, Stage.SEALED, 1, 10));

        JsonNode columns = json(years + "&format=columns&signal=posts").get("columns");

        assertThat(columns.at("/signals/posts/count"))
                .hasSize(1095 * 24)
                .filteredOn(JsonNode::isNumber)
                .hasSize(72);
        assertThat(columns.get("runs").findValuesAsText("status")).containsOnlyOnce("complete");
        assertThat(get("/api/v1/" + years + "&signal=posts").body()).contains("format=columns");
        assertThat(get("/api/v1/" + years + "&format=columns").body()).contains("at most 4 signals");
    }
}
