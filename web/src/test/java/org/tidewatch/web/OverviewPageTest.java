package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.collect.CollectionAlarm;
import org.tidewatch.core.collect.CollectionAlarm.Kind;
import org.tidewatch.core.collect.CollectionReport;
import org.tidewatch.core.series.Outcome;
import org.tidewatch.core.series.Progress;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Grain;
import org.tidewatch.sink.intake.Batch;

class OverviewPageTest extends ServerFixture {
    private static final String FEAR = "[data-signal='emotion.fear']";

    @Test
    void fillsInByItselfAndAnswersTheThreeQuestions() throws IOException {
        try (var browser = Browser.openOrSkip()) {
            browser.visit(address("/?dataset=demo").toString());
            browser.sees("#page", "Waiting for the first posts");

            Season.store(PLAN);
            browser.sees(
                    ".answers", "fully collected", "2 alerts to review", "1 signal moved", "Higher: Emotion: fear");
            browser.sees(FEAR, "Alert", "uncorrected", "Higher", "Usually", "Today so far");
            browser.sees(".figures", "11 Jan 2021, the last seven finished days");
            assertThat(browser.find("[data-signal='emotion.anger']").getText()).doesNotContain("Alert", "Higher");
            browser.assertAccessibleEverywhere();
            browser.photograph("overview");

            browser.choose("Topic", HOSTILE_TOPIC);
            browser.sees(".answers", "Nothing stands out");
            browser.click(FEAR);
            browser.sees(".caption", "Emotion: fear", HOSTILE_TOPIC);
            assertThat(browser.find("#page").getText()).as("for a guest").doesNotContain("Add a note");
        }
    }

    @Test
    void namesTheDaysThatAReplayLacksAndAGroupWithNoPosts() throws Exception {
        STORE.dataSets().delete(ID);
        STORE.dataSets().create(new DataSet(ID, "An archive", DataSet.Kind.REPLAY), PLAN);
        LocalDate.parse("2020-11-01")
                .datesUntil(LocalDate.parse("2020-12-27"))
                .filter(date -> date.getMonthValue() == 12 || date.getDayOfMonth() < 3 || date.getDayOfMonth() > 11)
                .map(date -> day(date.toString()))
                .forEach(day -> {
                    store(ALL, Slice.ALL, day, Stage.SEALED, 1, 100);
                    store(ALL, Slice.ofSplit("west"), day, Stage.SEALED, 1, 0);
                });
        STORE.dataSets().finish(ID, "{}");

        assertThat(json("overview?dataset=demo").get("gaps"))
                .hasToString("[{\"from\":\"2020-11-03\",\"to\":\"2020-11-11\",\"status\":\"missing\"}]");
        try (var browser = Browser.openOrSkip()) {
            browser.visit(SERVER.link(ID));
            browser.sees(".answers", "There are gaps", "9 days are missing: 3", "11 Nov 2020", "Nothing stands out");

            browser.press("Choose tasks…");
            browser.press("Emotion");
            browser.press("Save");
            browser.sees(".figures", "Not shown: Emotion");
            assertThat(browser.findAll(FEAR)).isEmpty();
            assertThat(json("overview/tasks?dataset=demo").get("hidden")).hasToString("[\"emotion\"]");

            browser.choose("Group", "west");
            browser.sees(".answers", "No posts", "None was counted here");
            assertThat(browser.find("#page").getText()).doesNotContain("Nothing stands out", "scored none");
        }
        assertThat(send("POST", "/api/v1/overview/tasks?dataset=demo", "{'hide':['mood'],'show':[]}")
                        .body())
                .contains("may name these tasks: emotion");
    }

    @Test
    void aRemovedTopicIsNotWarmingUpAndHasNoShareOfPostsThatItMissed() throws Exception {
        goLive(LIVE);
        Tally tally = Tally.zero();
        tally.counts()[Measures.indexOf(Measures.POSTS)] = 56;
        var day = CALENDAR.bucketOf(Grain.DAY, startOf("2021-01-10"));
        var partlyCounted = new SignalRow(new SeriesKey(FLOOD.id(), Slice.ALL), day, 1, Stage.CLOSED, 1, tally, null);
        STORE.write(ID, new Batch(List.of(partlyCounted), List.of(), Map.of()));
        assertThat(json("overview?dataset=demo").get("warming_up").has("Flood")).isTrue();

        STORE.dataSets().adopt(ID, planOf(Map.of(), LIVE.sources()));

        assertThat(json("overview?dataset=demo").get("warming_up").fieldNames())
                .toIterable()
                .containsExactly("all");
        try (var browser = Browser.openOrSkip()) {
            browser.visit(SERVER.link(ID) + "&page=alerts");
            browser.sees("#page .notice", "All posts");
            assertThat(browser.find("#page .notice").getText()).doesNotContain("Flood");

            browser.visit(SERVER.link(ID) + "&page=explore&topic=Flood&unit=share&from=2021-01-10&to=2021-01-10");
            browser.sees(".figure", "The topic was counted for only part of this time");
        }
    }

    @Test
    void showsHowFarAReplayHasCome() {
        STORE.dataSets().create(new DataSet("real", "An archive", DataSet.Kind.REPLAY), PLAN);
        STORE.dataSets().expect("real", 2000, Map.of(Outcome.REJECTED, 10L));
        STORE.write("real", new Batch(List.of(new Progress(0, Map.of(Outcome.COUNTED, 490L))), List.of(), Map.of()));
        try (var browser = Browser.openOrSkip()) {
            browser.visit(SERVER.link("real"));
            browser.sees("#page", "500 of 2,000 inputs");
            browser.press("Explore");
            browser.sees("#page", "Nothing is counted yet");
            browser.press("Alerts");
            browser.sees("#page", "No alerts", "Still learning what is usual");
            browser.press("Bulletin");
            browser.sees("#page", "No week is over yet");
        }
    }

    @Test
    void saysWhatIsWrongWithALiveRunsCollection() {
        goLive(LIVE);
        storeDay(LIVE_ALL, "2021-01-10", 1000);
        store(LIVE_ALL, slice("mastodon", "*"), day("2021-01-10"), Stage.CLOSED, 0.6, 300);
        try (var browser = Browser.openOrSkip()) {
            browser.visit(SERVER.link(ID));
            browser.sees("#problems", "Collection is not running");
            browser.sees("#status", "Not collecting");
            browser.sees(".answers", "Collection has stopped", "Too early to say", "Nothing to compare yet");

            report(new CollectionAlarm(Kind.LAG, "", "The model is slow."));
            report(new CollectionAlarm(Kind.SOURCE, "mastodon", "The server refused: <b>401</b>"));
            browser.sees("#problems", "mastodon: not collecting", "<b>401</b>");
            browser.sees(".answers", "mastodon is failing");
            browser.sees(".sources", "Collecting", "Failing", "Filtered upstream", "min behind", "60% collected");
            browser.press("Past collection alarms");
            browser.press("Latest unreadable inputs");
            browser.sees("aside", "The model is slow.", "It has no id.", "{key: string}");
            browser.assertAccessible();

            browser.run("getSelection().selectAllChildren(document.querySelector('.log code'))");
            report(new CollectionAlarm(Kind.SOURCE, "x", "The key has expired."));
            browser.sees(".answers", "x is failing");
            assertThat(browser.focused().getText()).isEqualTo("Latest unreadable inputs");
            assertThat(browser.findAll("details[open]")).hasSize(2);
            assertThat(browser.run("return getSelection().toString()")).isEqualTo("{key: string}");

            browser.choose("Source", "x");
            Browser.eventually(
                    () -> assertThat(browser.field("Topic").getText()).isEqualTo("Flood"));
        }
    }

    private static void report(CollectionAlarm... open) {
        long now = System.currentTimeMillis();
        var reject = new CollectionReport.KeptReject("pushed", now, "It has no id.", "{key: string}");
        Map<String, Long> covered = Map.of("bluesky", now, "mastodon", now - 600_000, "x", now - 15_000);
        STORE.collection()
                .save(ID, new CollectionReport(now, Map.of(), covered, Map.of(), List.of(reject), List.of(open)));
    }
}
