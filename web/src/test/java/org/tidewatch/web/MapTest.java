package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.alert.AlertUpdate;
import org.tidewatch.core.alert.Where;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.place.Located;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.series.BucketCoverage;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesSet;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.SignalUpdate;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Period;
import org.tidewatch.sink.BacktestComparison;
import org.tidewatch.sink.intake.Batch;

/** The map, and where an alert was, on five weeks of posts from three regions of Austria and from Fiji. */
class MapTest extends ServerFixture {
    private static final PlaceSettings PLACES = new PlaceSettings(
            "AT",
            Map.of(),
            Map.of("AT-WEST", new PlaceSettings.OwnRegion("<b>West</b>", List.of("AT-7", "AT-8"), null, List.of())));
    private static final Plan PLACED =
            new Plan(Map.of(), PLAN.zone(), PLAN.model()).findingPlaces(PLACES).dividingByPlaces();
    private static final SeriesVersion VERSION = PLACED.versions().get(0);
    private static final LocalDate FIRST = LocalDate.parse("2021-01-04");
    private static final String LOST = "2021-01-12";
    private static final String EVENT = "2021-02-07";

    @BeforeEach
    void storeFiveWeeks() {
        STORE.dataSets().delete(ID);
        STORE.dataSets().create(new DataSet(ID, "A stream", DataSet.Kind.DEMO), PLACED);
        var set = SeriesSet.of(
                List.of(VERSION.id()),
                List.of(Slice.ALL, from(Slice.EACH), Slice.ALL.with(Dimension.PLACE, Slice.EACH)),
                VERSION.id());
        var updates = new ArrayList<SignalUpdate>(List.of(set));
        for (Grain grain : List.of(Grain.DAY, Grain.WEEK)) {
            int days = grain == Grain.DAY ? 1 : 7;
            for (LocalDate date = FIRST; date.isBefore(FIRST.plusWeeks(5)); date = date.plusDays(days)) {
                Bucket bucket = CALENDAR.bucketOf(grain, CALENDAR.startOf(date));
                if (!date.toString().equals(LOST)) {
                    updates.addAll(
                            rowsOf(bucket, days, bucket.end() == day(EVENT).end() ? 60 : 0));
                    updates.add(new BucketCoverage(
                            bucket,
                            1,
                            Stage.SEALED,
                            List.of(new BucketCoverage.Part(set.id(), 1, Map.of())),
                            List.of()));
                }
            }
        }
        STORE.write(ID, new Batch(updates, List.of(), Map.of()));
    }

    @Test
    void theApiTellsZeroFromWithheldAndMissingAndForecastsEachPlace() throws Exception {
        JsonNode map = json("map?dataset=demo&signal=emotion.fear");
        JsonNode frame = map.at("/frames/0");
        assertThat(List.of(map.at("/area/code").asText(), map.get("kind").asText()))
                .containsExactly("AT", "origin");
        assertThat(List.of(frame.get("placed").asInt(), frame.get("posts").asInt()))
                .containsExactly(300, 1000);
        assertThat(frame.get("figures").fieldNames())
                .toIterable()
                .containsExactlyInAnyOrder("AT-6", "AT-7", "AT-9", "AT-WEST");
        assertThat(frame.at("/figures/AT-6/share").asDouble(-1)).isZero();
        assertThat(frame.at("/figures/AT-7/smoothed_share").asDouble())
                .isStrictlyBetween(frame.at("/around/share").asDouble(), 0.2);
        assertThat(frame.at("/figures/AT-7/expected").isNull())
                .as("in the warm-up")
                .isTrue();
        assertThat(map.at("/frames/8/start").asText()).isEqualTo(LOST);
        assertThat(map.at("/frames/8/coverage").asDouble(-1)).isZero();

        JsonNode day = json("map?dataset=demo").at("/frames/34/figures/AT-7");
        assertThat(day.get("expected").asDouble()).isCloseTo(32, within(1.0));
        assertThat(day.get("share").asDouble()).isEqualTo(90 / 1060.0);
        assertThat(json("map?dataset=demo&grain=week")
                        .at("/frames/4/figures/AT-7/expected")
                        .asDouble())
                .isCloseTo(212, within(3.0));
        assertThat(json("map?dataset=demo&kind=place&to=2021-01-05").findValuesAsText("placed"))
                .containsExactly("0", "0");
        for (String wrong : List.of("area=AT-7", "kind=split", "grain=hour", "origin=AT", "to=soon")) {
            assertThat(get("/api/v1/map?dataset=demo&" + wrong).statusCode())
                    .as(wrong)
                    .isEqualTo(400);
        }
        assertThat(get("/api/v1/map/outlines?area=../places").statusCode()).isEqualTo(400);
    }

    @Test
    void aBacktestFindsTheRegionalDayAndDoesNotTakeItForAnEpisodeElsewhere() {
        storeFearAlert(VERSION, from("FJ"), EVENT, 30);
        var comparison = BacktestComparison.run(
                new BacktestComparison.Request(null, List.of(), List.of(), List.of(), Period.ALWAYS),
                STORE,
                STORE.dataSets().find(ID).orElseThrow());

        assertThat(comparison.outcomes().get(0).episodes()).singleElement().satisfies(row -> {
            assertThat(row.episode().where()).extracting(Where::code).containsExactly("AT-7");
            assertThat(row.stored()).isNull();
        });
    }

    @Test
    void placesAreListedApartAndTheBulletinNamesThemUnlessASignalIsAboutSuicide() throws Exception {
        storeFearAlert(VERSION, from("AT-7"), EVENT, 66);
        assertThat(json("bulletin?dataset=demo")
                        .at("/issue/episodes/0/where/0/name")
                        .asText())
                .isEqualTo("Tyrol (Austria)");

        assertThat(json("alerts?dataset=demo").get("alerts")).isEmpty();
        assertThat(json("alerts?dataset=demo&kind=place").get("alerts")).isEmpty();
        assertThat(json("alerts?dataset=demo&kind=origin").get("alerts")).hasSize(1);
        assertThat(STORE.alerts().countInPlaces(ID)).isOne();

        var alert = new Alert("suicide.case", day("2021-02-06"), Alert.Unit.AUTHORS, 20, 1, 0, 3, 9, 6);
        var verdict = new AlertUpdate.Verdict(
                0, new SeriesKey(VERSION.id(), from("AT-WEST")), Grain.DAY, 0, List.of(alert), List.of());
        STORE.write(ID, new Batch(List.of(), List.of(verdict, new AlertUpdate.Mark(0, 0, Method.ADAPTIVE)), Map.of()));

        JsonNode periods = json("bulletin?dataset=demo").at("/issue/episodes");
        assertThat(periods.at("/0/local").asBoolean()).isTrue();
        assertThat(periods.toString()).doesNotContain("AT-");
    }

    @Test
    void aReaderGoesFromAnAlertToItsRegionBackInTimeAndAcrossTheDateLine() throws Exception {
        storeFearAlert(VERSION, from("AT-7"), EVENT, 66);
        try (var browser = Browser.openOrSkip()) {
            browser.visit(SERVER.link(ID) + "&page=alerts");
            browser.sees(".detail", "Posts from Tyrol (Austria)", "In posts from Tyrol (Austria)");
            browser.click(".detail a[href*='page=map']");
            browser.sees(".map", "by region of Austria", "7 Feb 2021", "360 of 1,060 posts", "Colours are smoothed");
            browser.sees(".map tbody", "66 of 90 scored posts", "<b>West</b>", "Your own region");
            assertThat(lookOf(browser, "AT-7")).isEqualTo("ratio-5");
            browser.assertAccessibleEverywhere();

            browser.click("[name=measure][value=share]");
            Browser.eventually(() -> assertThat(List.of(lookOf(browser, "AT-6"), lookOf(browser, "AT-8")))
                    .containsExactly("zero", "withheld"));
            browser.find(".slider input")
                    .sendKeys(Keys.HOME + Keys.ARROW_RIGHT.toString().repeat(8));
            browser.sees(".when", "12 Jan 2021", "Not collected");
            assertThat(lookOf(browser, "AT-7")).isEqualTo("missing");
            browser.keys(Keys.ARROW_RIGHT);
            browser.sees(".map tbody", "6 of 30 scored posts");

            browser.choose("Area", "World");
            browser.sees(".map", "by country", "13 Jan 2021", "Every other country is withheld");
            browser.click(".map tbody a[href*='area=FJ']");
            browser.sees(".map", "by region of Fiji");
            assertThat((Long) browser.run(
                            "return Math.round(document.querySelector('[data-code=FJ-N]').getBBox().width)"))
                    .as("the width of a region that the date line cuts")
                    .isBetween(50L, 500L);
            assertThat((Long) browser.run("return document.querySelector('.picture svg').viewBox.baseVal.height"))
                    .isGreaterThan(300);
        }
    }

    private static String lookOf(Browser browser, String code) {
        return browser.find("path[data-code=" + code + "]").getDomAttribute("class");
    }

    private static Slice from(String code) {
        return Slice.ALL.with(Dimension.ORIGIN, code);
    }

    /** The extra posts are Tyrol's, and all show fear. */
    private static List<SignalRow> rowsOf(Bucket bucket, int days, int extra) {
        record Usual(Slice slice, int posts, int fearful, boolean hasTyrol) {}
        return Stream.of(
                        new Usual(Slice.ALL, 1000, 100, true),
                        new Usual(from(Located.ANYWHERE), 300, 28, true),
                        new Usual(from("AT"), 280, 26, true),
                        new Usual(from("AT-9"), 200, 20, false),
                        new Usual(from("AT-6"), 49, 0, false),
                        new Usual(from("AT-7"), 30, 6, true),
                        new Usual(from("AT-8"), 1, 0, false),
                        new Usual(from("AT-WEST"), 31, 6, true),
                        new Usual(from("FJ"), 20, 2, false))
                .map(usual -> {
                    long more = usual.hasTyrol() ? extra : 0;
                    Tally tally = Tally.zero();
                    Map.of("posts", usual.posts(), "emotion", usual.posts(), "emotion.fear", usual.fearful())
                            .forEach((measure, daily) -> {
                                tally.counts()[Measures.indexOf(measure)] = (long) days * daily + more;
                                tally.authors()[Measures.indexOf(measure)] = (long) days * daily + more;
                            });
                    return new SignalRow(
                            new SeriesKey(VERSION.id(), usual.slice()), bucket, 1, Stage.SEALED, 1, tally, tally.at(0));
                })
                .toList();
    }
}
