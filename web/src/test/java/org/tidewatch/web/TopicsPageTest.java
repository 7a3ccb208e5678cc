package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.topic.TopicPack;

class TopicsPageTest extends LabellingFixture {
    private static final String PAGE = "/?page=topics&dataset=" + ID + "&token=" + TOKEN;

    @Test
    void anAnalystPreviewsAddsEditsAndRemovesATopic(@TempDir Path folder) throws Exception {
        keepPosts(PLAN, 600);
        try (var browser = Browser.openOrSkip()) {
            browser.visit(address(PAGE).toString());
            browser.sees("tbody", HOSTILE_TOPIC, "<b>storm</b>", "Counted");

            browser.press("Add a topic");
            browser.type("Name", "Floods");
            browser.type("Query", "flood* or deluge");
            browser.sees(".fault", "Write OR for the operator");
            assertThat(browser.find(".fault mark").getText()).isEqualTo("or");
            browser.photograph("topics-fault");

            browser.type("Query", "flood* OR deluge");
            browser.sees(
                    ".editor",
                    "120",
                    "20%",
                    "120 of 600 posts read",
                    "Shares of the 120 matching posts",
                    "scared",
                    "Content warning");
            assertThat(browser.find("main").getText()).doesNotContain(FRIGHTENED);
            browser.press("Show examples");
            browser.sees(".examples", FRIGHTENED);
            assertThat(lastLogged().subject()).isEqualTo("demo: matches of a query");
            browser.photograph("topics");
            browser.assertAccessibleEverywhere();

            browser.press("Save");
            browser.sees("tbody", "Floods", "Starting");
            STORE.dataSets().adopt(ID, new Plan(STORE.topics().of(ID), PLAN.zone(), PLAN.model()));
            browser.sees("tbody tr:last-child", "Floods", "Counted");

            browser.click("[aria-label='Edit Floods']");
            browser.type("Query", "flood*");
            browser.press("Save");
            browser.sees("tbody tr:last-child", "Starting");
            browser.click("tbody tr:first-child button");
            browser.press("Remove");
            browser.sees("tbody tr:first-child", "Stopping");
            assertThat(STORE.topics().of(ID)).isEqualTo(Map.of("Floods", "flood*"));

            turnsOnAndCopiesAPack(browser);
            importsASheet(browser, folder);
        }
    }

    private static void turnsOnAndCopiesAPack(Browser browser) {
        browser.sees("#page", "A language model wrote the packs");
        browser.click("[aria-label='Turn on suicide']");
        browser.sees("tbody", "pack:suicide@1", "Model-written pack");

        browser.click("#page details:has(.pack-languages) summary");
        browser.click(".pack-languages [value=de]");
        browser.click("[aria-label='Turn on heat']");
        browser.sees("tbody", "pack:heat@1:de");
        browser.click("[aria-label='Edit a copy of overdose']");
        browser.sees(".editor", "Add a topic");
        browser.press("Save");
        browser.sees("tbody", "overdose (edited)");
        assertThat(STORE.topics().of(ID))
                .containsEntry(
                        "overdose (edited)", TopicPack.named("overdose:de").text());
    }

    private static void importsASheet(Browser browser, Path folder) throws Exception {
        Path sheet = Files.writeString(
                folder.resolve("topics.csv"),
                "Topic,Query\nMeasles,measles/masern -vaccine\nfloods,deluge\nWho,from:who\n");
        try (var unused = WORK.startWorker()) {
            browser.press("Import a sheet");
            browser.find("[type=file]").sendKeys(sheet.toString());
            browser.sees("dialog", "1 of 1 file sent");
            browser.press("Read");
            browser.sees("body", "Row 4: 'from:who' is a search operator", "A topic has this name already");
            browser.photograph("topics-sheet");
            browser.assertAccessible();
            browser.click("dialog [type=submit]");
            browser.sees("tbody", "Measles");
            browser.photograph("topics-packs");
        }
        assertThat(STORE.topics().of(ID))
                .containsEntry("Measles", "(measles OR masern) NOT vaccine")
                .containsEntry("Floods", "flood*")
                .hasSize(5);
    }

    @Test
    void aReplaySaysThatItsTopicsCannotChange() {
        STORE.dataSets().delete(ID);
        STORE.dataSets().create(new DataSet(ID, "An archive", DataSet.Kind.REPLAY), PLAN);
        try (var browser = Browser.openOrSkip()) {
            browser.visit(address(PAGE).toString());
            browser.sees("#page", "These topics cannot change", "Replay the archive again");

            browser.press("Preview");
            browser.sees(".editor", "No posts are held");
            assertThat(browser.find("#page").getText()).doesNotContain("Save", "Remove");
        }
    }
}
