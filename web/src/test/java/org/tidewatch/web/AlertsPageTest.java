package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.tidewatch.core.Json;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.core.report.PlainNames;
import org.tidewatch.core.signal.Measures;

class AlertsPageTest extends LabellingFixture {
    @Test
    void anAnalystReadsWhyLooksAtPostsOnRequestAndClosesIt() throws Exception {
        Season.store(PLAN);
        keepTheFlood();
        STORE.audit().add("test", null, "test.start", "");
        try (var browser = Browser.openOrSkip()) {
            browser.visit(SERVER.link(ID) + "&page=topics");
            browser.sees("#page", "A topic is a named query");
            browser.run("""
                    const fetch = window.fetch;
                    const held = new Promise((resolve) => (window.release = resolve));
                    window.fetch = (address, request) =>
                      String(address).includes("episodes/") ? held.then(() => fetch(address, request)) : fetch(address, request);
                    """);
            browser.press("Alerts");
            Browser.eventually(() -> assertThat(browser.findAll(".detail button"))
                    .filteredOn(button -> button.getDomProperty("textContent").startsWith("See example"))
                    .singleElement()
                    .matches(button -> button.getDomAttribute("hidden") != null, "is hidden until the alert is there"));
            browser.run("window.release()");
            browser.sees(".episodes", "Emotion: fear", "7 Jan 2021", "reports of a death");
            browser.sees(".assessment", "Coverage of a death.", "reported a death by suicide", "High severity.");
            browser.click(".episodes li:last-child a");
            browser.sees(".detail", "Authors at the peak", "Words that rose", "dam", "Stands", "Nobody has acted");
            assertThat(browser.run("return import('/js/words/catalog.js').then(({signalName}) => %s.map(signalName))"
                            .formatted(Json.text(Measures.SIGNALS))))
                    .as("the dashboard's names are those of messages")
                    .isEqualTo(
                            Measures.SIGNALS.stream().map(PlainNames::ofSignal).toList());
            browser.sees(".parts", "100 of 100 authors", "30 of 100 authors", "30%", " scored posts");
            Browser.eventually(() -> assertThat(browser.pixels("alert")).isPositive());
            Browser.eventually(() -> assertThat(browser.focused().getText())
                    .isEqualTo(browser.find(".episodes li:last-child strong").getText()));
            browser.assertAccessibleEverywhere();
            browser.photograph("alerts");

            browser.press("See example posts…");
            browser.sees("dialog", "Content warning");
            assertThat(lastLogged().action()).isEqualTo("test.start");
            assertThat(browser.run("return document.body.textContent"))
                    .asString()
                    .doesNotContain("<i>");
            browser.press("Show the posts");
            browser.sees("dialog", "<i>dam", "whatever their scores");
            assertThat(lastLogged().action()).isEqualTo("examples.view");
            browser.keys(Keys.ESCAPE);
            Browser.eventually(() -> assertThat(browser.findAll("blockquote")).isEmpty());

            browser.find(".detail .primary").sendKeys(Keys.ENTER);
            browser.sees(".history", "Acknowledged");
            assertThat(browser.focused().getText()).isEqualTo("Close…");
            browser.press("Assign…");
            browser.type("Person or team", "Duty desk");
            browser.press("Assign");
            browser.sees(".episodes", "Duty desk");
            browser.press("Add a note…");
            browser.type("Note", " ");
            browser.press("Save");
            browser.sees("dialog", "A note needs from 1 to");
            assertThat(browser.consoleProblems()).hasSize(1);
            browser.type("Note", "Asked the river authority");
            browser.press("Save");
            browser.press("Close…");
            browser.click("dialog [value='real']");
            browser.press("Close the alert");
            browser.sees(".history", "Assigned to Duty desk", "Asked the river authority", "Closed as real");
            assertThat(browser.find(".episodes").getText()).doesNotContain("fear");

            browser.click(".episodes a");
            browser.sees(".detail", "reports of a death", "Also: All suicide-related", "None of the posts is held");
            browser.press("Close…");
            browser.click("dialog [value='false']");
            browser.press("Close the alert");
            browser.sees(".desk", "Nothing to review", "Closed as false");
            assertThat(json("episodes?dataset=demo&order=latest").findValuesAsText("verdict"))
                    .isEqualTo(List.of("real", "false"));

            browser.press("Verdicts");
            browser.sees("#page", "1 of 2 (50%)", "Coverage of a death, high");
            browser.assertAccessible();
            browser.photograph("verdicts");
            browser.press("Checklists");
            browser.click("[aria-label='Edit the checklist for Coverage of a death']");
            browser.type("Steps", "Call the <b>press</b> office\n\nSend the guidelines");
            browser.press("Save");
            browser.sees("#page", "Call the <b>press</b> office");
            browser.assertAccessible();
            browser.visit(SERVER.link(ID) + "&page=alerts&show=all&kind=death");
            browser.click(".checklist input");
            browser.sees(".history", "Done: Call the <b>press</b> office");
            assertThat(browser.findAll(".checklist input:checked")).hasSize(1);
            browser.assertAccessible();
            browser.photograph("checklist");
        } finally {
            send("PUT", "/api/v1/checklists/death", "{'steps': []}");
        }
    }

    /** Posts of the day before the event and of its peak, when they speak of a dam. Most of those are copies. */
    static void keepTheFlood() {
        var posts = new ArrayList<Evidence>();
        for (int i = 0; i < 200; i++) {
            boolean peak = i >= 100;
            String own = "" + (char) ('a' + i % 26) + (char) ('a' + i / 26);
            long time = startOf(peak ? "2021-01-06" : "2021-01-05") + i;
            String text = i >= 140 ? "<i>dam will break tonight so tell everyone" : own + (peak ? " <i>dam" : " bus");
            posts.add(post(PLAN, "post-" + i, time, peak && i < 130 ? text + " police" : text, true));
        }
        posts.add(new Evidence.Mark(startOf("2021-01-12")));
        keep(posts);
    }
}
