package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.time.Grain;
import org.tidewatch.sink.evidence.StoredSample;
import org.tidewatch.sink.intake.Batch;
import org.w3c.dom.Document;

@Tag("slow")
class ExplorePageTest extends LabellingFixture {
    private static final String FORMULA = "=1+1, \"x\"";

    @Test
    void anAnalystReadsZoomsAnnotatesComparesAndDownloads(@TempDir Path downloads) throws Exception {
        var plan = new Plan(Map.of(FORMULA, "storm"), PLAN.zone(), PLAN.model());
        STORE.dataSets().delete(ID);
        STORE.dataSets().create(new DataSet(ID, "A stream", DataSet.Kind.DEMO), plan);
        Season.store(plan);
        try (var browser = Browser.openOrSkip()) {
            browser.visit(SERVER.link(ID) + "&page=explore");
            browser.choose("Signal", "Emotion: fear");
            browser.sees(".caption", "Emotion: fear", "Uncorrected", "Share of scored posts per day");
            browser.sees(".key", "Expected range", "Alert", "Provisional", "Partly collected", "Not collected");
            assertThat(browser.find(".plot").getAccessibleName()).contains("With an alert: 2. Missing: 2. Partial: 1.");
            assertThat(List.of(browser.pixels("emotion"), browser.pixels("alert")))
                    .allMatch(pixels -> pixels > 0);

            browser.find(".plot").sendKeys(Keys.END);
            browser.sees(".tooltip", "12 Jan 2021", "Provisional");
            browser.keys(Keys.PAGE_UP, Keys.ARROW_RIGHT);
            browser.sees(".tooltip", "6 Jan 2021", "Expected: ", "Alert for");
            browser.keys(Keys.ENTER);
            browser.type("Note", "Flood warning <b>issued</b>");
            browser.press("Save");
            browser.sees(".notes", "Flood warning <b>issued</b>", "6 Jan 2021");

            browser.drag(".u-over", -300, 100);
            browser.sees("#page", "None in these dates", "None on this chart");
            assertThat(browser.address()).contains("from=2020-1", "to=2020-12");
            browser.press("All");

            browser.press("Compare…");
            browser.choose("Topic", FORMULA);
            browser.press("Add to the chart");
            browser.sees(".legend", "All posts", FORMULA);
            assertThat(browser.pixels("b")).isPositive();
            browser.visit(browser.address());
            browser.sees(".legend", FORMULA);
            browser.assertAccessibleEverywhere();

            assertThat(Files.readAllLines(browser.download("Download CSV", downloads, "csv")))
                    .hasSize(1 + 2 * 100)
                    .contains("2020-11-15,all,*,*,*,emotion.fear,,,,,,,,,,,,,,false,missing,false,0,,true,,,,")
                    .anyMatch(row -> row.startsWith("2021-01-06,\"'=1+1, \"\"x\"\"\",*,*,*,emotion.fear,"));
            Path image = browser.download("Download image", downloads, "png");
            assertThat(ImageIO.read(image.toFile()).getHeight()).isGreaterThan(500);

            Document drawing = DocumentBuilderFactory.newInstance()
                    .newDocumentBuilder()
                    .parse(browser.download("Download SVG", downloads, "svg").toFile());
            assertThat(drawing.getDocumentElement().getTextContent())
                    .contains(
                            "Synthetic data: Emotion: fear",
                            FORMULA,
                            "Flood warning <b>issued</b>",
                            "Not collected",
                            "10%");
            assertThat(drawing.getElementsByTagName("path").getLength()).isGreaterThan(20);

            browser.press("Apart");
            Browser.eventually(() -> assertThat(browser.findAll(".plot")).hasSize(2));
            browser.press("Week");
            browser.press("The values as a table");
            browser.sees(".values", "Week of 4 Jan 2021", "Alert");

            browser.press("Edit");
            browser.press("Delete…");
            browser.click("dialog:last-of-type [type='submit']");
            browser.sees("#page", "None in these dates");
            assertThat(lastLogged().action()).isEqualTo("note.delete");
        }
    }

    @Test
    void aFurtherDimensionGetsAMenuAndIsCrossedWithLanguage() throws Exception {
        STORE.dataSets().delete(ID);
        var plan = new Plan(PLAN.topics(), PLAN.zone(), PLAN.model(), PLAN.sources(), List.of("de"))
                .dividing(Plan.SOLE_SOURCE, Dimension.ORIGIN);
        STORE.dataSets().create(new DataSet(ID, "Origins", DataSet.Kind.REPLAY), plan);
        Slice tyrol = Slice.ALL.with(Dimension.ORIGIN, "AT-7");
        store(ALL, Slice.ALL, day("2021-01-05"), Stage.SEALED, 1, 90);
        store(ALL, tyrol, day("2021-01-05"), Stage.SEALED, 1, 40);
        store(ALL, tyrol.with(Dimension.LANGUAGE, "de"), day("2021-01-05"), Stage.SEALED, 1, 30);
        var series = json("signals?dataset=demo&signal=posts&origin=AT-7&language=de");
        assertThat(series.findValuesAsText("count")).containsExactly("30");
        assertThat(series.at("/dimensions/origin").asText()).isEqualTo("AT-7");
        store(ALL, tyrol, day("2021-01-06"), Stage.SEALED, 1, 18);
        var points = json("signals?dataset=demo&origin=AT-7").get("points");
        assertThat(points.findValuesAsText("status")).containsExactly("complete", "withheld");
        assertThat(points.at("/1/signals")).isEmpty();
        try (var browser = Browser.openOrSkip()) {
            browser.visit(SERVER.link(ID) + "&page=explore");
            browser.choose("Origin", "Tyrol (Austria)");
            browser.sees(".caption", "Origin: Tyrol (Austria)");
            browser.choose("Language", "German");
            browser.sees(".caption", "German", "Origin: Tyrol (Austria)");
            assertThat(browser.find("[value='hour']").isEnabled()).isFalse();
        }
    }

    @Test
    void theDatesStayAsTheyWereTypedDrawnOrCopied() {
        Season.store(PLAN);
        try (var browser = Browser.openOrSkip()) {
            browser.visit(SERVER.link(ID) + "&page=explore&from=2020-11-14&to=2020-11-21&grain=week");
            browser.sees(".caption", "per week · All posts · 9");
            assertThat(browser.find(".caption").getText()).containsPattern("9\\W+22 Nov 2020");

            browser.press("Day");
            browser.sees(".caption", "per day");
            // Day and month are both 11 or 12, whichever the browser's locale asks for first.
            browser.field("To").sendKeys("11112020");
            browser.sees("[aria-label='Dates']", "To is before From");
            browser.field("From").click();
            browser.field("To").sendKeys("12122020");
            browser.sees(".caption", "14 Nov", "12 Dec 2020");
            assertThat(browser.field("From").getDomProperty("value")).isEqualTo("2020-11-14");

            browser.press("7 days");
            browser.sees(".caption", "12 Jan 2021");
            browser.run("navigator.clipboard.writeText = async (text) => { window.copied = text; }");
            browser.press("Copy link");
            assertThat(browser.run("return window.copied")).asString().contains("from=2021-01-06", "to=2021-01-12");

            browser.swipe(".u-over", -200, 200);
            browser.sees(".caption", "10 Jan 2021");
            assertThat(browser.address()).contains("from=2021-01-08", "to=2021-01-10");
        }
    }

    @Test
    void aMenuChangesEveryRegionThatIsDrawnAndAnEmptyOneSaysSo() {
        STORE.dataSets().delete(ID);
        STORE.dataSets().create(new DataSet(ID, "Regions", DataSet.Kind.REPLAY), PLAN);
        for (var version : PLAN.versions()) {
            List.of(Slice.ALL, Slice.ofSplit("north"), Slice.ofSplit("south"))
                    .forEach(slice -> store(version, slice, day("2021-01-05"), Stage.SEALED, 1, 40));
        }
        var empty = new SignalRow(
                new SeriesKey(ALL.id(), Slice.ofSplit("west")),
                day("2021-01-05"),
                1,
                Stage.SEALED,
                1,
                Tally.zero(),
                new Amount(0, 0, 0, 0));
        STORE.write(ID, new Batch(List.of(empty), List.of(), Map.of()));
        try (var browser = Browser.openOrSkip()) {
            browser.visit(SERVER.link(ID) + "&page=explore&unit=share&split=north&with=split%3Dsouth");
            browser.choose("Topic", HOSTILE_TOPIC);
            browser.sees(".legend", HOSTILE_TOPIC + " · north", HOSTILE_TOPIC + " · south");

            browser.visit(SERVER.link(ID) + "&page=explore&unit=share&split=west");
            browser.sees(".figure", "No posts for Post volume");
            browser.choose("Signal", "Emotion: fear");
            browser.sees(".figure", "No posts for Emotion: fear");
        }
    }

    @Test
    void aReplaysLanguageIsShownByDayAndNotWithinAGroup() throws Exception {
        STORE.dataSets().delete(ID);
        STORE.dataSets().create(new DataSet(ID, "Mixed", DataSet.Kind.REPLAY), PLAN);
        List.of(Slice.ALL, Slice.ofSplit("north"), Slice.ofLanguage("de"))
                .forEach(slice -> store(ALL, slice, day("2021-01-05"), Stage.SEALED, 1, 40));
        try (var browser = Browser.openOrSkip()) {
            browser.visit(SERVER.link(ID) + "&page=explore&grain=hour");
            browser.choose("Language", "German");
            browser.sees(".caption", "German", "per day");
            assertThat(browser.find("[value='hour']").isEnabled()).isFalse();

            browser.choose("Group", "north");
            browser.sees(".caption", "north", "per hour");
            assertThat(browser.find(".caption").getText()).doesNotContain("German");
        }
    }

    @Test
    void ratesAreCorrectedOnceThereAreLabelsAndOnlyForTheirVersion() throws Exception {
        goLive(LIVE);
        keepPosts(LIVE, 1000);
        List.of("2021-01-05", "2021-01-06").forEach(date -> storeDay(LIVE_ALL, date, 10_000));
        store(LIVE_ALL, Grain.HOUR, "2021-01-06", Stage.CLOSED, 1, 400);
        try (var browser = Browser.openOrSkip()) {
            browser.visit(SERVER.link(ID) + "&page=explore&signal=emotion.fear");
            browser.sees(".figure", "Uncorrected", "No sample of this series has been labelled");

            StoredSample sample = draw("'size':120");
            label(sample, "Ana", 120);
            finish(sample);
            browser.press("Overview");
            browser.sees("[data-signal='emotion.fear']", "corrected, ", "% to ");
            browser.back();
            browser.sees(".figure", "Corrected", "95% interval");
            browser.find(".plot").sendKeys(Keys.END);
            browser.sees(".tooltip", "Corrected rate", "95% interval: ", "The model counted 1,000 of 10,000");

            var upgraded = new Plan(LIVE.topics(), LIVE.zone(), "model-2", LIVE.sources(), LIVE.languages());
            STORE.dataSets().adopt(ID, upgraded);
            storeDay(upgraded.versions().get(0), "2021-01-07", 10_000);
            browser.sees(".key", "Model, query or sources changed");
            browser.find(".plot").sendKeys(Keys.END);
            browser.sees(".tooltip", "7 Jan 2021", "Do not compare", "no corrected rate");

            browser.press("Hour");
            browser.press("Authors");
            browser.sees(".caption", "Distinct authors per hour", "Uncorrected");
            browser.choose("Source", "x");
            browser.sees(".figure", "Nothing was collected in these dates");

            browser.visit(address("/?page=explore&dataset=demo&from=yesterday").toString());
            browser.sees("#notice", "'from' must be a date");
            browser.press("Start this page afresh");
            browser.sees(".caption", "Post volume");
            assertThat(browser.consoleProblems()).allMatch(problem -> problem.contains("400"));
        }
    }
}
