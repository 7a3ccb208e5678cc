package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.table.DatedSeries;
import org.tidewatch.core.table.OutcomeSeries;
import org.tidewatch.core.time.Grain;

class OutcomesTest extends LabellingFixture {
    private static final LocalDate FIRST = LocalDate.of(2021, 1, 4);
    private static final String NAME = "Calls <b>";

    private OutcomeSeries calls;

    /** Each post brings two calls on the next day. */
    @BeforeEach
    void storePostsAndInventCalls() {
        STORE.outcomes().list().forEach(old -> STORE.outcomes().delete(old.id()));
        var random = new Random(1);
        var values = new ArrayList<OutcomeSeries.Value>();
        for (int i = 0; i < 70; i++) {
            int posts = 100 + random.nextInt(50);
            store(
                    ALL,
                    Grain.DAY,
                    FIRST.plusDays(i).toString(),
                    Stage.SEALED,
                    i == 30 ? 0.5 : 1,
                    i == 30 ? posts / 2 : posts);
            LocalDate next = FIRST.plusDays(i + 1);
            if (i != 40) {
                values.add(
                        new OutcomeSeries.Value(next, next, new DatedSeries.Ratio(2.0 * posts + random.nextInt(9), 1)));
            }
        }
        calls = new OutcomeSeries(NAME, "calls", false, "day", values);
    }

    private long storeCalls() {
        return STORE.outcomes().put(calls, "calls.csv", "ada", false, "key").orElseThrow();
    }

    @Test
    void anAssociationFindsTheLagLeavesOutAPartialDayAndRefusesTwoVersions() throws Exception {
        String path = "outcomes/" + storeCalls() + "/association?dataset=demo&lags=1";

        JsonNode answer = json(path);

        assertThat(answer.at("/effects/1/coefficient").asDouble()).isCloseTo(2, within(0.1));
        assertThat(answer.at("/findings/0").asText()).contains("on the same day", "no clear difference");
        assertThat(answer.at("/findings/1").asText())
                .contains("posts a day higher 1 day earlier", "was about", "higher.");
        assertThat(answer.get("basis").toString()).contains("partly collected: 1.");
        assertThat(get("/api/v1/" + path + "&from=2021-01-04&to=2021-01-06").statusCode())
                .isEqualTo(400);

        var changed = new Plan(Map.of(), PLAN.zone(), "model-2");
        STORE.dataSets().adopt(ID, changed);
        storeDay(changed.versions().get(0), "2021-03-15", 100);
        assertThat(get("/api/v1/" + path).body()).contains("changed on 2021-03-15");
    }

    @Test
    void anAssociationSaysHowManyDaysOfAPlaceAreWithheld() throws Exception {
        var placed = PLAN.findingPlaces(PlaceSettings.NONE).dividingByPlaces();
        STORE.dataSets().adopt(ID, placed);
        Slice tyrol = Slice.ALL.with(Dimension.ORIGIN, "AT-7");
        for (int i = 0; i < 70; i++) {
            store(
                    placed.versions().get(0),
                    tyrol,
                    day(FIRST.plusDays(i).toString()),
                    Stage.SEALED,
                    1,
                    i % 30 == 9 ? 4 : 40 + i * i % 17);
        }

        JsonNode answer = json("outcomes/" + storeCalls() + "/association?dataset=demo&origin=AT-7");

        assertThat(answer.get("warnings").toString()).contains("3 days are left out because too few authors");
    }

    @Test
    void anAnalystUploadsChartsTestsAndDeletesAnOutcome(@TempDir Path folder) throws Exception {
        try (var browser = Browser.openOrSkip();
                var unused = WORK.startWorker()) {
            browser.visit(SERVER.link(ID) + "&page=outcomes");
            browser.sees("#page", "No outcome yet");
            var table = new StringBuilder("date,calls,staff\n2021-01-04,lots,3\n");
            calls.values()
                    .forEach(day -> table.append(
                            "%s,%s,3\n".formatted(day.first(), day.ratio().value())));
            browser.find("[type=file]")
                    .sendKeys(Files.writeString(folder.resolve("calls.csv"), table)
                            .toString());
            browser.sees("#page", "1 of 1 file sent");
            browser.type("Name", NAME);
            browser.press("Add the outcome");
            browser.sees(
                    "#page",
                    "calls.csv: choose a series with “Column of values” among calls, staff",
                    "1 of 1 file sent");
            browser.type("Column of values", "calls");
            browser.press("Add the outcome");
            browser.sees("#page", "calls.csv:2:", "is not a number", "69 days with a value");
            assertThat(lastLogged().action()).isEqualTo("outcome.add");
            browser.assertAccessibleEverywhere();

            browser.press("Show on a chart");
            browser.sees(".key", NAME + ", each day (right axis)");
            Browser.eventually(() -> assertThat(browser.pixels("outcome")).isPositive());
            browser.find(".plot").sendKeys(Keys.HOME);
            browser.sees(".tooltip", NAME, "a gap, not a zero");
            browser.keys(Keys.ARROW_RIGHT);
            browser.sees(
                    ".tooltip",
                    "For 5 Jan 2021",
                    String.valueOf(Math.round(calls.values().get(0).ratio().value())));
            assertThat(browser.download("Download SVG", folder, "svg"))
                    .content()
                    .contains("right axis");

            browser.choose("Look back", "Up to 1 day");
            browser.press("Test the link");
            browser.sees(
                    ".association", NAME + " and the signal were linked", "does not show that either causes the other");
            browser.assertAccessibleEverywhere();
            browser.choose("Signal", "Emotion: fear");
            browser.sees(".association", "Emotion: fear");
            assertThat(browser.find(".association").getText()).doesNotContain("were linked");

            browser.press("Use my labels…");
            browser.sees("dialog", "drawn at random");
            browser.assertAccessible();
            browser.press("Close");

            storeFearAlert(ALL, "2021-02-01", 40);
            String episode = json("alerts?dataset=demo").at("/alerts/0/episode").asText();
            browser.visit(SERVER.link(ID) + "&page=alerts&episode=" + episode);
            browser.choose("Outcome", NAME);
            browser.sees(".detail .key", NAME + ", each day (right axis)");

            browser.press("Outcomes");
            browser.press("Delete…");
            browser.press("Delete");
            browser.sees("#page", "No outcome yet");
            assertThat(lastLogged().action()).isEqualTo("outcome.delete");
        }
    }
}
