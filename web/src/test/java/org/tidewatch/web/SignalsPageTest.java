package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.tidewatch.sink.evidence.StoredSample;

/** With the real queue, model, Kafka and Flink. */
@Tag("slow")
class SignalsPageTest extends LabellingFixture {
    private static final String PAGE = "/?page=signals&dataset=" + ID + "&token=" + TOKEN;

    @TempDir
    Path folder;

    @BeforeEach
    void holdPosts() {
        keepPosts(PLAN, 400);
    }

    @Test
    void labelsBecomeASignalThatAReplayCounts() throws Exception {
        try (var browser = Browser.openOrSkip();
                var unused = WORK.startWorker()) {
            browser.visit(address(PAGE).toString());
            browser.press("Label posts");
            browser.type("Name", "Flood worry");
            browser.type("Labels", "Worried: <b>Fears</b> the water");
            browser.type("Guide", "Jokes do not count.");
            browser.photograph("signals-new");
            browser.assertAccessible();
            browser.press("Save");
            draw(browser, "Draw training posts");
            labelOneAtTheDesk(browser);
            browser.press("Train");
            awaitTheWork(browser, "Too few labels to train");

            labelTheRest();
            browser.press("Train");
            awaitTheWork(browser, "No test post had a label", "Too few labels to measure");
            draw(browser, "Draw test posts");
            labelTheRest();
            browser.press("Results");
            browser.sees("#page", "The labels have changed since");
            browser.press("Train again");
            awaitTheWork(browser, "Tested on 150 random posts", "of 150 test posts", "Baseline", "100%");
            browser.press("Pick the most informative posts");
            awaitTheWork(browser, "Picked training posts");

            assertThat(browser.download("Download signal file", folder.resolve("saved"), "json"))
                    .content()
                    .contains("\"name\" : \"flood_worry\"", "weights");
            browser.press("Add to A stream");
            browser.press("Count it");
            browser.sees("#page", "Waiting for the run");
            browser.assertAccessibleEverywhere();
            browser.photograph("signals-trained");
            countInAReplay(browser);
        }
    }

    @Test
    void wordsAndDescriptionsShowTheirSharesAndExamplesFirst() throws Exception {
        try (var browser = Browser.openOrSkip();
                var unused = WORK.startWorker()) {
            browser.visit(address(PAGE).toString());
            browser.press("List words");
            browser.type("Name", "fright");
            browser.type("Words", "scared, terrified");
            browser.press("Save and try");
            awaitTheWork(browser, "80 of 400", "20.0%", "Content warning");
            assertThat(browser.find("main").getText()).doesNotContain(FRIGHTENED);
            browser.press("Show examples");
            browser.sees("#page", FRIGHTENED);
            browser.assertAccessibleEverywhere();
            browser.photograph("signals-dictionary");

            browser.press("← All signals");
            browser.press("Describe labels");
            browser.type("Name", "subject");
            browser.type("Labels", "travel: The bus leaves soon\nweather: A flood is coming");
            browser.choose("Each post gets", "Exactly one of these labels");
            browser.press("Save and try");
            awaitTheWork(browser, "320 of 400", "80 of 400");
            browser.press("← All signals");
            browser.sees("tbody", "Fright", "Subject", "Ready");
            browser.assertAccessibleEverywhere();
            browser.photograph("signals-list");
        }
    }

    private static void draw(Browser browser, String button) {
        browser.press(button);
        browser.type("Posts", "150");
        browser.press("Draw");
        browser.sees(".entrance", "Content warning");
    }

    private static void labelOneAtTheDesk(Browser browser) {
        browser.type("Your name", "Ana" + Keys.ENTER);
        browser.sees(".desk", "<b>Fears</b> the water", "Jokes do not count.");
        browser.keys("0");
        browser.sees(".desk", "Ana: 1 labelled");
        browser.press("Results");
        browser.sees("tbody", "1 of 150");
    }

    private static void labelTheRest() {
        StoredSample sample = STORE.categorySamples().of("flood_worry").get(0);
        STORE.labels()
                .contentsOf(sample)
                .forEach((position, content) -> STORE.labels()
                        .give(
                                sample,
                                position,
                                "Ana",
                                content.text().startsWith(FRIGHTENED) ? Set.of("flood_worry.worried") : Set.of()));
    }

    private void countInAReplay(Browser browser) throws Exception {
        Path file = Files.writeString(folder.resolve("posts.csv"), """
                time,text
                2024-03-01,I am scared that the flood will reach our house tonight
                2024-03-01,The bus to the station leaves at ten
                2024-03-01,The train to the market leaves at eight
                """);
        browser.press("Data");
        browser.sees("main", "Up to 4 GB each");
        browser.find(".drop input").sendKeys(file.toString());
        browser.type("Name", "March");
        browser.press("Flood worry");
        browser.sees(".findings[aria-busy=false]", "posts.csv");
        browser.press("Start counting");
        browser.sees(".work", "Replay March");
        awaitTheWork(browser, "See the chart");
        browser.press("See the chart");
        browser.choose("Signal", "Flood worry: worried");
        browser.sees(".caption", "Flood worry: worried");

        JsonNode day =
                json("signals?dataset=March&signal=flood_worry.worried").at("/points/0/signals/flood_worry.worried");
        assertThat(List.of(day.get("count").asInt(), day.get("total").asInt())).containsExactly(1, 3);
    }

    /** Work may take longer than the browser's own patience. */
    private static void awaitTheWork(Browser browser, String... texts) {
        await().atMost(Duration.ofMinutes(2))
                .pollInSameThread()
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(browser.find("main").getText()).contains(texts));
    }
}
