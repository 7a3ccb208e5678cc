package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.access.Role;

/** On a replay, where no new data ever makes the page ask again. */
class EndedAccessPageTest extends TeamFixture {
    private static final String NAME = "A private archive";

    @BeforeEach
    void storeAReplayWithPosts() {
        STORE.dataSets().delete(ID);
        STORE.dataSets().create(new DataSet(ID, NAME, DataSet.Kind.REPLAY), PLAN);
        storeDay(ALL, "2021-01-06", 400);
        storeFearAlert(ALL, "2021-01-06", 40);
        AlertsPageTest.keepTheFlood();
    }

    @Test
    void aRevokedTokenLosesItsScreenAndItsPosts() {
        String token = apiToken(Role.ANALYST);
        try (var browser = Browser.openOrSkip()) {
            browser.visit(TEAM.link(ID) + "&page=alerts&token=" + token);
            openPosts(browser);

            STORE.apiTokens().revoke(STORE.apiTokens().use(token).orElseThrow().name(), "the test");

            seesNothing(browser);
        }
    }

    @Test
    void anEndedSessionLosesItsScreenAndItsPosts() {
        try (var browser = Browser.openOrSkip()) {
            browser.visit(TEAM.link(ID));
            browser.sees("#notice", "You are signed out");
            browser.setCookie(
                    "tidewatch-" + TEAM.port(),
                    STORE.sessions().start("reader", Role.ANALYST, Duration.ofHours(1), null));
            browser.visit(TEAM.link(ID) + "&page=alerts");
            openPosts(browser);

            STORE.sessions().endAllOf("reader");

            seesNothing(browser);
        }
    }

    private static void openPosts(Browser browser) {
        browser.sees(".detail", "Authors at the peak", "Nobody has acted");
        browser.press("See example posts…");
        browser.press("Show the posts");
        browser.sees("dialog", "<i>dam");
    }

    private static void seesNothing(Browser browser) {
        browser.sees("#notice", "You are signed out");
        Browser.eventually(() -> assertThat(browser.run("return document.documentElement.textContent"))
                .asString()
                .doesNotContain("<i>dam", "fear", NAME, "Sign out"));
        browser.forgiveRefusals();
    }
}
