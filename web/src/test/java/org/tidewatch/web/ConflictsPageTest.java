package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A colleague, played by the API, changes what an analyst is editing. Nothing that either typed is lost unseen. */
@Tag("slow")
class ConflictsPageTest extends LabellingFixture {
    @Test
    void aSecondVerdictIsAskedAboutAndARetryAddsItsNoteOnce() throws Exception {
        storeDay(TOPIC, "2021-01-06", 400);
        storeFearAlert(TOPIC, "2021-01-06", 40);
        String episode =
                "episodes/" + json("episodes" + QUERY).at("/episodes/0/id").asText();
        try (var browser = Browser.openOrSkip()) {
            browser.visit(SERVER.link(ID) + "&page=alerts");
            browser.press("Close…");
            browser.click("dialog [value='false']");
            browser.type("Why (optional)", "It was spam");
            send("POST", "/api/v1/" + episode + "/close" + QUERY, "{'verdict':'real'}");
            browser.press("Close the alert");
            seesConflict(browser, "already closed as real");
            browser.photograph("conflict-verdict");
            browser.assertAccessible();

            browser.loseNextAnswer();
            browser.press("Close the alert anyway");
            browser.sees("dialog", "not answering");
            browser.press("Close the alert");
            browser.sees("#toasts", "Closed as false");
            assertThat(json(episode + QUERY).get("history").findValuesAsText("detail"))
                    .containsExactly("real", "It was spam", "false");
        }
    }

    @Test
    void aChartNoteAndAHelplineSurviveAColleaguesChange() throws Exception {
        storeDay(ALL, "2021-01-06", 400);
        send("POST", "/api/v1/notes" + QUERY, "{'date':'2021-01-06','text':'First'}");
        String note = "/api/v1/notes/" + json("notes" + QUERY).at("/notes/0/id") + QUERY;
        try (var browser = Browser.openOrSkip()) {
            browser.visit(SERVER.link(ID) + "&page=explore");
            browser.click("[aria-label='Edit note 1']");
            browser.type("Note", "Mine");
            send("PUT", note, "{'date':'2021-01-06','text':'<b>Theirs</b>'}");
            browser.press("Save");
            seesConflict(browser, "<b>Theirs</b>");
            send("DELETE", note, "");
            browser.press("Save anyway");
            seesConflict(browser, "has been deleted");
            browser.press("Save anyway");
            browser.sees(".notes", "Mine");

            browser.press("Bulletin");
            browser.sees("h1", "Bulletin");
            browser.press("Publisher and help line…");
            browser.type("Local help", "Call 142");
            send("PUT", "/api/v1/bulletin/text" + QUERY, "{'publisher':'','help':'Call 147'}");
            browser.press("Save");
            seesConflict(browser, "Call 147");
            browser.press("Save anyway");
            Browser.eventually(
                    () -> assertThat(STORE.bulletinTexts().of(ID).help()).isEqualTo("Call 142"));
        }
    }

    @Test
    void aTopicsDraftSurvivesARemovalAnotherEditorAndAConflict() throws Exception {
        STORE.topics().edit(ID, topics -> topics.putAll(Map.of("rain", "rain", "snow", "snow")));
        try (var browser = Browser.openOrSkip()) {
            browser.visit(SERVER.link(ID) + "&page=topics&edit=rain");
            browser.type("Query", "drizzle");
            browser.click("[aria-label='Edit snow']");
            browser.sees(".editor", "Edit “snow”");
            browser.press("Alerts");
            browser.sees("#page", "No alerts");
            browser.press("Topics");
            browser.click("[aria-label='Edit rain']");
            browser.sees(".editor", "Edit “rain”");
            browser.click("[aria-label='Remove snow']");
            browser.press("Remove");
            browser.sees("#toasts", "is removed");

            STORE.topics().edit(ID, topics -> topics.put("rain", "rain*"));
            browser.press("Save");
            seesConflict(browser, "It is now: rain*");
            browser.photograph("conflict-topic");
            STORE.topics().edit(ID, topics -> topics.remove("rain"));
            browser.press("Save anyway");
            seesConflict(browser, "has been removed");
            browser.press("Save anyway");
            browser.sees("tbody", "drizzle");
        }
    }

    private static void seesConflict(Browser browser, String theirs) {
        browser.sees("form [role='alert']", "someone changed this meanwhile", theirs);
        assertThat(browser.consoleProblems()).singleElement().asString().contains("409");
    }
}
