package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tidewatch.core.access.Role;

class AdminTest extends TeamFixture {
    @Test
    void anAdminMakesAndRevokesATokenInTheBrowser() throws Exception {
        try (var browser = Browser.openOrSkip()) {
            browser.visit(SERVER.link(ID));
            browser.press("Access");
            browser.press("New token");
            browser.type("Name", "grafana");
            browser.press("Make the token");
            browser.sees("dialog .secret", "tw_");
            String bearer = "Bearer " + browser.find("dialog .secret").getText();
            browser.press("Done");
            assertThat(call(TEAM, "GET", "/api/v1/me", "", "Authorization", bearer)
                            .body())
                    .contains("grafana (API token)", "viewer");
            browser.sees(".audit", "token.create", "grafana, as viewer for 90 days");
            browser.assertAccessibleEverywhere();
            browser.photograph("access");

            browser.click("[aria-label='Revoke grafana']");
            browser.press("Revoke it");
            browser.sees(".audit", "token.revoke");
            assertThat(call(TEAM, "GET", "/api/v1/me", "", "Authorization", bearer)
                            .statusCode())
                    .isEqualTo(401);
        }
    }

    @Test
    void aWallDisplayOpensByItsLinkOutlivesARestartAndIsLogged() throws Exception {
        try (var browser = Browser.openOrSkip()) {
            browser.visit(TEAM.link(ID) + "&page=access&token=" + apiToken(Role.ADMIN));
            browser.press("New token");
            browser.type("Name", "wall");
            browser.press("Make the token");
            browser.sees("dialog .link", "token=tw_");
            String link = browser.find("dialog .link").getText();
            browser.restart();
            browser.sees("#notice", "You are signed out");

            browser.visit(link);
            browser.sees("#user", "wall");
            browser.restart();

            browser.sees("#user", "wall");
            assertThat(json("audit?search=display.open").at("/entries/0/actor").asText())
                    .isEqualTo("wall (API token)");
            browser.press("Sign out");
            browser.sees("#notice", "You are signed out");
            browser.forgiveRefusals();
        }
    }

    @Test
    void aSecretIsShownOnceAndANameIsUsedOnce() throws Exception {
        String request = "{'name': 'once', 'role': 'analyst', 'days': 1}";
        String secret = JSON.readTree(send("POST", "/api/v1/tokens", request).body())
                .get("token")
                .asText();

        assertThat(json("tokens").toString() + json("audit")).contains("once").doesNotContain(secret);
        assertThat(send("POST", "/api/v1/tokens", request).statusCode()).isEqualTo(409);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'name': 'a', 'role': 'viewer'}                            | 'days' is required
            {'name': null, 'role': 'viewer', 'days': 1}                | 'name' is required
            {'name': 'a', 'role': 'boss', 'days': 1}                   | 'role' must be one of: viewer, analyst, admin
            {'name': 'a', 'role': 'viewer', 'days': 1.5}               | 'days' must be a whole number
            {'name': 'a', 'role': 'viewer', 'days': 99999999999}       | 'days' must be
            {'name': 7, 'role': 'viewer', 'days': 1}                   | 'name' must be text
            {'name': 'a', 'role': 'viewer', 'days': 0}                 | from 1 to 730 days
            {'name': 'a', 'role': 'viewer', 'days': 1, 'owner': 'b'}   | Unknown field 'owner'. Use: days, name, role
            {'name': 'a', 'name': 'b'}                                 | Duplicate field 'name'
            {'name': 'a'} {}                                           | not valid JSON
            {'name': '\\u0000', 'role': 'viewer', 'days': 1}           | U+0000
            """)
    void aBadRequestNamesItsFieldAndCause(String body, String cause) throws Exception {
        HttpResponse<String> response = send("POST", "/api/v1/tokens", body);

        assertThat(response.statusCode()).isEqualTo(400);
        assertThat(response.body()).contains(cause).doesNotContain("jackson", "Feature", "java.");
    }

    @Test
    void theAuditLogIsSearchedAndPaged() throws Exception {
        for (int i = 0; i <= 100; i++) {
            STORE.audit().add("reader", Role.ANALYST, "examples.view", "100% Paged " + i);
        }

        JsonNode first = json("audit?search=0%25+paged");
        JsonNode last = json("audit?search=0%25+paged&before=" + first.get("older"));

        assertThat(first.findValuesAsText("subject")).hasSize(100).startsWith("100% Paged 100");
        assertThat(last.findValuesAsText("subject")).containsExactly("100% Paged 0");
        assertThat(last.get("older").isNull()).isTrue();
    }
}
