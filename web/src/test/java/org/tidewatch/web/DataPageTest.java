package org.tidewatch.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.tidewatch.web.Browser.eventually;

import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.core.work.Work;

/** With the real queue, Kafka, Flink and model. */
@Tag("slow")
class DataPageTest extends ServerFixture {
    /** Its columns have no usual names, it is not UTF-8, and its dates do not show their order. */
    private static final String ARCHIVE = """
            who;when;words;region
            ada;01/03/2024 10:00;The storm tore the roof off our café;north
            bo;01/03/2024 23:30;Another storm is coming and I am scared;south
            cy;02/03/2024 11:00;What a lovely quiet morning this is;north
            di;never;This one has no time;south
            ed;04/03/2024 09:00;The storm has passed at last;south
            """;

    @TempDir
    Path folder;

    @Test
    void aNewcomerTakesAnArchiveFromUploadToChartAndThenLooksAfterIt() throws Exception {
        STORE.dataSets().delete(ID);
        Path file = Files.writeString(folder.resolve("posts.csv"), ARCHIVE, Charset.forName("windows-1252"));
        try (var browser = Browser.openOrSkip();
                var unused = WORK.startWorker()) {
            browser.visit(SERVER.link(""));
            browser.press("Add an archive");
            drop(browser, file);
            correctTheReading(browser);

            browser.type("Name", "Storms");
            browser.choose("Zone", "Europe/Vienna");
            browser.choose("Split by", "region");
            browser.press("Add a topic");
            browser.type("Topic", "Storm");
            browser.type("Query", "storm*");
            browser.sees(".findings[aria-busy=false]", "Europe/Vienna");
            browser.photograph("data-form");
            browser.assertAccessibleEverywhere();
            browser.press("Start counting");
            browser.sees(".work", "Replay Storms");
            awaitTheWork();

            browser.sees("main", "Posts in the counts: 4. Unreadable: 1.", "See the chart");
            eventually(() -> assertThat(WORK.inputFolders()).isEmpty());
            browser.photograph("data-done");
            browser.assertAccessibleEverywhere();
            browser.press("See the chart");
            browser.sees("main", "Storm");
            eventually(() -> assertThat(browser.pixels("posts")).isPositive());

            browser.press("Data");
            browser.press("Export");
            assertThat(Files.readString(browser.download("Download", folder.resolve("saved"), "csv")))
                    .contains("2024-03-01,Storm,posts,1,", "2024-03-02,Storm,posts,1,2,", ",south,");
            renameVerifyAndDelete(browser, file);
        }
    }

    @Test
    void aCancelledReplayCanBeChangedAndStartedAgainWithTheLiveTopics() throws Exception {
        goLive(LIVE);
        Path file = Files.writeString(folder.resolve("posts.csv"), "text,time\nrain,2024-03-01\n", UTF_8);
        try (var browser = Browser.openOrSkip()) {
            browser.visit(SERVER.link(ID) + "&page=data");
            drop(browser, file);
            browser.press("Take the live topics");
            assertThat(browser.field("Query").getDomProperty("value")).isEqualTo("flood");
            browser.press("Start counting");
            browser.sees(".work", "Replay posts.csv", "Waiting");
            browser.press("Cancel");
            browser.sees(".work", "Cancelled");
            eventually(() -> assertThat(WORK.inputFolders()).isEmpty());

            browser.press("Change and start again");
            browser.sees("main", "1 of 1 file sent");
            assertThat(browser.field("Topic").getDomProperty("value")).isEqualTo("Flood");
            browser.press("Overview");
            eventually(() -> assertThat(WORK.inputFolders()).isEmpty());
        }
    }

    private static void correctTheReading(Browser browser) {
        browser.sees("form [role=alert]", "“Encoding”");
        browser.type("Encoding", "windows-1252\t");
        browser.sees("form [role=alert]", "name them with “Text column” and “Time column”");
        browser.choose("Text column", "words");
        browser.choose("Time column", "when");
        browser.choose("Author column", "who");
        browser.sees("form [role=alert]", "“Order of dates”");
        browser.choose("Order of dates", "Day, month, year (dmy)");
        browser.choose("Zone of the times", "UTC");
        browser.sees(
                ".findings[aria-busy=false]", "posts.csv", "4 Mar 2024", "English 4", "of 5 inputs", "posts.csv:5");
    }

    private static void renameVerifyAndDelete(Browser browser, Path file) {
        browser.press("Rename");
        browser.type("Name", "March storms");
        browser.press("Rename it");
        browser.sees(".data-sets", "March storms");

        browser.press("Verify");
        browser.sees("dialog", "posts.csv");
        drop(browser, file);
        browser.assertAccessibleEverywhere();
        browser.press("Verify it");
        browser.sees(".work", "Verify March storms");
        awaitTheWork();
        browser.sees("main", "The same inputs, model, settings, counts and alerts");

        // Verifying counts into a data set of its own, which the list may show for a moment longer.
        eventually(() -> assertThat(browser.findAll(".data-sets li")).hasSize(1));
        browser.press("Delete");
        browser.press("Delete it");
        browser.sees(".data-sets", "There is none yet");
        assertThat(WORK.inputFolders()).isEmpty();
    }

    /** Into the last zone on the page, which is a dialog's if one is open. */
    private static void drop(Browser browser, Path file) {
        browser.sees("main", "Up to 4 GB each");
        var zones = browser.findAll(".drop input");
        zones.get(zones.size() - 1).sendKeys(file.toString());
        browser.sees("body", "1 of 1 file sent");
    }

    private static void awaitTheWork() {
        await().atMost(Duration.ofMinutes(4))
                .until(() -> QUEUE.list().get(0).state().hasEnded());
        Work work = QUEUE.list().get(0);
        assertThat(work.state()).as("%s", work).isEqualTo(Work.State.DONE);
    }
}
