package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.sql.DriverManager;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.alert.AlertUpdate;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.SignalUpdate;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.series.UnscoredPosts;
import org.tidewatch.core.signal.Fingerprints;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Task;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.intake.Batch;

/** Each page says what its shares are of, and how many posts went unscored. */
@Tag("slow")
class BasesPageTest extends ServerFixture {
    private static final Plan WITH_REPORTING = new Plan(Map.of(), PLAN.zone(), Fingerprints.of("model", List.of()));
    private static final String LAST_DAY = "2021-01-10";

    private SeriesKey series;

    @BeforeEach
    void startAReplay() {
        start(DataSet.Kind.REPLAY, WITH_REPORTING);
    }

    @Test
    void oneScoredPostAmongSeventyOneIsNoFinding() throws Exception {
        storeDays("2020-12-28", LAST_DAY, 20, 20);
        storeRow(day(LAST_DAY), Stage.SEALED, 71, 1, Map.of("suicide.awareness", 1L, "suicide.related", 1L));
        raise("posts", 71);
        try (var browser = Browser.openOrSkip()) {
            visit(browser, "alerts");
            browser.sees(".episodes", "71 posts against", "1 of 71 scored");
            browser.sees(".parts", "Too few to tell: 1 of 71 scored");
            assertThat(browser.find(".detail").getText()).doesNotContain("100%");
            browser.photograph("bases-alert");

            visit(browser, "explore&signal=suicide.awareness");
            browser.sees(
                    ".caption", "Each share on the chart is of 20 scored posts. This leaves out 70 unscored posts.");
            browser.sees(".key", "Too few posts for a share");
            browser.find(".plot").sendKeys(Keys.END);
            browser.sees(".tooltip", "1 of 1 scored post", "70 posts unscored", "A share needs at least 10 posts");
            browser.press("The values as a table");
            browser.sees(".values", "1 of 1 scored post; 70 posts unscored", "0 of 20 scored posts");
            assertThat(browser.find("#page").getText()).doesNotContain("100.0%");
            browser.photograph("bases-explore");
            browser.assertAccessible();

            visit(browser, "explore&signal=suicide.awareness&from=" + LAST_DAY);
            browser.sees(".figure", "Nothing to draw", "no day here has so many");
        }
    }

    @Test
    void anArchiveThatIsMostlyUnscoredIsNotSoundThoughItsLastWeekIs() throws Exception {
        storeDays("2021-01-01", "2021-01-04", 1100, 60);
        storeDays("2021-01-04", "2021-01-11", 250, 250);
        storeUnscored("2021-01-01", Map.of("tr", 1000L, "ko", 40L));
        storeUnscored("2021-01-02", Map.of("tr", 900L, "und", 130L, "fi", 10L));
        STORE.dataSets().finish(ID, "{}");
        try (var browser = Browser.openOrSkip()) {
            visit(browser, "overview");
            browser.sees(".answer.caution", "62% of posts unscored", "1,930 of 5,050 scored");
            browser.sees(".answer.caution", "1,900 in Turkish, 130 with no text or language, 40 in Korean, 1,050 more");
            browser.sees("[data-signal='emotion.fear']", "10.0%", "175 of 1,750 scored");
            browser.sees("[data-signal='reporting.help']", "20.0%", "7 of 35 suicide-related", "a day for a line");
            browser.photograph("bases-overview");
            browser.assertAccessibleEverywhere();

            visit(browser, "explore&signal=reporting.help&grain=day");
            browser.sees(".caption", "Suicide reporting: says where", "Share of suicide-related posts per day");
        }
    }

    @Test
    void aTileOfAHandfulOfPostsHasNoShareAndIsNotCompared() {
        storeDays("2020-11-02", "2021-01-04", 100, 100);
        storeDays("2021-01-04", "2021-01-11", 100, 1);
        STORE.dataSets().finish(ID, "{}");
        try (var browser = Browser.openOrSkip()) {
            visit(browser, "overview");
            browser.sees("[data-signal='emotion.fear']", "too few", "0 of 7 scored; 693 posts unscored");
            assertThat(browser.find("[data-signal='emotion.fear']").getText()).doesNotContain("%", "Lower");
            browser.sees("[data-signal='posts']", "7 of 700 scored");
            browser.sees(".answers", "99% of posts unscored", "Too few posts to compare");
        }
    }

    @Test
    void aLiveRunIsJudgedByItsLastSevenDaysAndByEachOfThem() throws Exception {
        start(DataSet.Kind.LIVE, WITH_REPORTING);
        storeDays("2021-01-01", "2021-01-04", 1000, 0);
        storeDays("2021-01-04", LAST_DAY, 1000, 950);
        storeRow(day(LAST_DAY), Stage.OPEN, 9, 1, Map.of());
        assertThat(scoring().toString()).contains("\"posts\":6009,\"unscored\":308", "\"sound\":true");

        storeRow(day(LAST_DAY), Stage.OPEN, 71, 1, Map.of());
        storeUnscored("2021-01-09", Map.of("ko", 50L));
        storeUnscored(LAST_DAY, Map.of("tr", 70L));
        assertThat(scoring().path("languages").toString()).isEqualTo("{\"tr\":70}");
        assertThat(scoring().toString())
                .contains("\"from\":\"2021-01-10\"", "\"posts\":71,\"unscored\":70", "\"sound\":false");
    }

    @Test
    void aRunThatOnlyCountsHasNoUnscoredPostsToWarnOf() throws Exception {
        start(DataSet.Kind.REPLAY, new Plan(Map.of(), PLAN.zone(), Scorer.OFF.fingerprint()));
        storeDays("2021-01-04", "2021-01-11", 100, 0);

        assertThat(scoring().isNull()).isTrue();
    }

    @Test
    void aBulletinGivesItsBaseAndNoSmallOne() throws Exception {
        storeDays("2020-12-28", "2021-01-11", 10, 10);
        storeRow(CALENDAR.bucketOf(Grain.WEEK, startOf("2020-12-28")), Stage.SEALED, 71, 1, Map.of());
        storeRow(
                CALENDAR.bucketOf(Grain.WEEK, startOf(LAST_DAY)),
                Stage.SEALED,
                1003,
                381,
                Map.of("suicide.case", 38L, "suicide.related", 38L));
        try (var browser = Browser.openOrSkip()) {
            visit(browser, "bulletin");
            browser.sees(".sheet", "About 380 of them were scored", "10.0% of about 380 scored posts");
            browser.sees(".sheet", "Of about 380 scored posts, among about 1,005 in all");
            browser.photograph("bases-bulletin");

            browser.click("[name='week'] [value='2020-12-28']");
            browser.sees(".sheet", "About 70 posts were counted", "Too few of them were scored to give any share");
            assertThat(browser.find(".sheet").getText()).doesNotContain("1 of", "71", "unscored");
        }
    }

    @Test
    void aShareInASampleNamesItAndItsIntervalAndIsSound() throws Exception {
        Map<String, Long> counts = Map.of(Measures.LEFT_OUT, 29_700L, "emotion.fear", 45L);
        LocalDate.parse("2021-01-04")
                .datesUntil(LocalDate.parse("2021-01-11"))
                .forEach(date -> storeRow(day(date.toString()), Stage.SEALED, 30_000, 300, counts));
        storeRow(CALENDAR.bucketOf(Grain.WEEK, startOf(LAST_DAY)), Stage.SEALED, 30_000, 300, counts);
        STORE.dataSets().finish(ID, "{}");
        try (var browser = Browser.openOrSkip()) {
            visit(browser, "overview");
            browser.sees(".answer.good", "Signals rest on a sample of 2,100 in 210,000 posts");
            browser.sees(
                    "[data-signal='emotion.fear']",
                    "315 of 2,100 scored; a sample of 2,100 in 210,000 posts, 95% interval 13.5%");
            assertThat(browser.find("#page").getText()).doesNotContain("unscored");

            visit(browser, "explore&signal=emotion.fear&grain=day");
            browser.sees(".caption", "counted in a sample of 2,100 in 210,000 posts");
            browser.find(".plot").sendKeys(Keys.END);
            browser.sees(
                    ".tooltip",
                    "45 of 300 scored posts",
                    "a sample of 300 in 30,000 posts, 95% interval 11.3% to 19.4%");

            visit(browser, "bulletin");
            browser.sees(".sheet", "A random sample of them was scored, about 300", "11.3% to 19.4%");
        }
    }

    @Test
    void anExplanationOfTheFirstReleaseOpensAndGainsItsBases() throws Exception {
        storeDays("2021-01-04", LAST_DAY, 100, 100);
        storeRow(day(LAST_DAY), Stage.SEALED, 370, 300, Map.of("emotion.fear", 90L));
        raise("emotion.fear", 90);
        String episode = json("episodes?dataset=demo").at("/episodes/0/id").asText();
        json("episodes/" + episode + "?dataset=demo");
        try (var connection = DriverManager.getConnection(DATABASE.url(), DATABASE.user(), DATABASE.password())) {
            var transaction = new Transaction(connection);
            var stored = (ObjectNode) JSON.readTree(transaction
                    .list("select json from explanation", row -> row.getString(1))
                    .get(0));
            stored.set("mix", JSON.readTree("[{\"signal\":\"emotion.fear\",\"posts\":90,\"share\":0.3}]"));
            stored.set("words", JSON.readTree("[{\"term\":\"dam\",\"authors\":45,\"share\":0.5,\"usualShare\":0.1}]"));
            stored.withObject("/evidence")
                    .put("state", "COMPLETE")
                    .put("baselineRead", 60)
                    .put("authorsKnown", true);
            transaction.update("update explanation set json = ?", stored.toString());
        }
        try (var browser = Browser.openOrSkip()) {
            visit(browser, "alerts");
            browser.sees(".parts", "90 of 300 scored posts; 70 posts unscored", "30%", "of 600");
            browser.sees(".parts", "45 of 90 authors", "the authors of 60 earlier posts");
            browser.run("document.querySelector('.parts').scrollIntoView({block: 'center'})");
            browser.photograph("bases-mix");
            browser.assertAccessibleEverywhere();
        }
    }

    private void start(DataSet.Kind kind, Plan plan) {
        STORE.dataSets().delete(ID);
        STORE.dataSets().create(new DataSet(ID, "Posts", kind), plan);
        series = new SeriesKey(plan.versions().get(0).id(), Slice.ALL);
    }

    private static JsonNode scoring() throws Exception {
        return json("overview?dataset=demo").path("scoring");
    }

    private static void visit(Browser browser, String view) {
        browser.visit(SERVER.link(ID) + "&page=" + view);
    }

    /** Of the scored posts, one in ten shows fear, one in fifty is about suicide, and a fifth of those name help. */
    private void storeDays(String first, String end, long posts, long scored) {
        long related = scored / 50;
        Map<String, Long> signals = Map.of(
                "emotion.fear", scored / 10,
                "suicide.case", related,
                "suicide.related", related,
                "reporting", related,
                "reporting.help", related / 5);
        LocalDate.parse(first)
                .datesUntil(LocalDate.parse(end))
                .forEach(date -> storeRow(day(date.toString()), Stage.SEALED, posts, scored, signals));
    }

    private void storeRow(Bucket bucket, Stage stage, long posts, long scored, Map<String, Long> signals) {
        var counts = new HashMap<>(signals);
        counts.put(Measures.POSTS, posts);
        Task.PRIMARY.forEach(task -> counts.put(task.id(), scored));
        Tally tally = Tally.zero();
        counts.forEach((measure, count) -> {
            tally.counts()[Measures.indexOf(measure)] = count;
            tally.authors()[Measures.indexOf(measure)] = count;
        });
        List<SignalUpdate> updates =
                List.of(new SignalRow(series, bucket, 1, stage, 1, tally, tally.amountOf(Measures.POSTS)));
        STORE.write(ID, new Batch(updates, List.of(), Map.of()));
    }

    private void storeUnscored(String date, Map<String, Long> byLanguage) {
        STORE.write(ID, new Batch(List.of(new UnscoredPosts(series, day(date), 1, byLanguage)), List.of(), Map.of()));
    }

    private void raise(String signal, long observed) {
        Bucket day = day(LAST_DAY);
        var alert = new Alert(signal, day, Alert.Unit.POSTS, observed, 20, 12, 29, 35, 9);
        var verdict = new AlertUpdate.Verdict(0, series, Grain.DAY, day.start(), List.of(alert), List.of());
        STORE.write(
                ID,
                new Batch(List.of(), List.of(verdict, new AlertUpdate.Mark(0, day.end(), Method.ADAPTIVE)), Map.of()));
    }
}
