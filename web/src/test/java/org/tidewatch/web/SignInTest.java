package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.nimbusds.jwt.JWTParser;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.tidewatch.sink.access.AuditLog;

class SignInTest extends TeamFixture {
    private static final Map<String, Object> ANALYST =
            Map.of("email", "analyst@example.org", "groups", List.of("staff", "epidemiology", "choir"));

    private record Attempt(String cookie, String callback) {
        HttpResponse<String> finishAt(WebServer server) throws Exception {
            return call(server, "GET", callback, "", "Cookie", cookie);
        }
    }

    @BeforeEach
    void resetTheProvider() {
        PROVIDER.claims = ANALYST;
        PROVIDER.userInfo = Map.of("sub", "subject-1");
        PROVIDER.signer = MockProvider.KEY;
        PROVIDER.accessClaims = Map.of();
    }

    @Test
    void twoServersBehindATlsProxyShareSignInAndSignOut() throws Exception {
        var url = URI.create("https://tidewatch.example.org");
        try (var one = teamServer(url, "groups");
                var other = teamServer(url, "groups")) {
            HttpResponse<String> done = begin(one, "?view=%3Fpage%3Dalerts").finishAt(other);

            assertThat(done.headers().allValues("Location")).containsExactly("/?page=alerts");
            assertThat(done.headers().allValues("Set-Cookie"))
                    .anySatisfy(cookie -> assertThat(cookie)
                            .startsWith("__Host-tidewatch=")
                            .contains("HttpOnly", "Secure", "SameSite=Strict"));
            String session = sessionOf(done).orElseThrow();
            assertThat(me(one, session).toString()).contains("analyst@example.org", "\"analyst\"", "sign_in");
            assertThat(one.link(ID)).isEqualTo(url + "/?dataset=demo");

            HttpResponse<String> out =
                    call(one, "POST", "/auth/sign-out", "", "Cookie", session, "Origin", url.toString());
            var asked = URLUtils.parseParameters(
                    URI.create(JSON.readTree(out.body()).get("next").asText()).getRawQuery());
            assertThat(asked.get("post_logout_redirect_uri")).containsExactly(url + "/auth/callback");
            assertThat(JWTParser.parse(asked.get("id_token_hint").get(0))
                            .getJWTClaimsSet()
                            .getSubject())
                    .isEqualTo("subject-1");
            assertThat(me(other, session).get("role").isNull()).isTrue();
            assertThat(STORE.audit().before(Long.MAX_VALUE, "analyst@", 2))
                    .extracting(AuditLog.Entry::action)
                    .containsExactly("session.end", "session.start");
        }
    }

    @Test
    void anIdTokenThatIsNotForThisSignInIsRefused() throws Exception {
        for (var flaw : Map.<String, Object>of("aud", "other", "iss", "http://localhost", "nonce", "old", "exp", 1000)
                .entrySet()) {
            var flawed = new HashMap<>(ANALYST);
            flawed.put(flaw.getKey(), flaw.getValue());
            PROVIDER.claims = flawed;
            assertRefused(begin(TEAM, "").finishAt(TEAM), "ID token is not valid");
        }
        PROVIDER.claims = ANALYST;
        PROVIDER.signer = MockProvider.newKey();
        assertRefused(begin(TEAM, "").finishAt(TEAM), "ID token is not valid");
        PROVIDER.signer = null;
        assertRefused(begin(TEAM, "").finishAt(TEAM), "ID token is not valid");
    }

    @Test
    void aSignInEndsOnlyOnceAndInTheBrowserThatBeganIt() throws Exception {
        Attempt attempt = begin(TEAM, "?view=//example.org");

        assertRefused(new Attempt(begin(TEAM, "").cookie(), attempt.callback()).finishAt(TEAM), "not begun");
        assertThat(attempt.finishAt(TEAM).headers().allValues("Location")).containsExactly("/");
        assertRefused(attempt.finishAt(TEAM), "invalid_grant");
        assertRefused(
                new Attempt(attempt.cookie(), attempt.callback().replace("code=", "error=%3Cb%3E")).finishAt(TEAM),
                "did not sign you in: &lt;b&gt;");
    }

    @Test
    void someoneWithNoRoleIsRefusedAndLogged() throws Exception {
        PROVIDER.claims = Map.of("email", "singer@example.org", "groups", List.of("choir"));

        assertRefused(begin(TEAM, "").finishAt(TEAM), "singer@example.org has no role");
        AuditLog.Entry logged =
                STORE.audit().before(Long.MAX_VALUE, "singer", 1).get(0);
        assertThat(logged.action()).isEqualTo("session.refuse");
        assertThat(logged.subject()).contains("groups: “choir”");
    }

    @Test
    void aGroupsPathGrantsItsRoleButASubgroupOfTheSameNameDoesNot() throws Exception {
        PROVIDER.claims = Map.of("preferred_username", "ops", "email", "ops@example.org", "groups", List.of("/it"));
        assertThat(signedIn().toString()).contains("\"ops\"", "admin");

        PROVIDER.claims = Map.of("groups", List.of("/guests/it", "<b>"));
        assertRefused(begin(TEAM, "").finishAt(TEAM), "groups: “/guests/it”, “&lt;b&gt;”");
    }

    @Test
    void rolesInTheAccessTokenCountOnlyForThatPersonAndThisClient() throws Exception {
        PROVIDER.claims = Map.of();
        Map<String, Object> clients =
                Map.of("other", Map.of("roles", List.of("it")), MockProvider.CLIENT, Map.of("roles", List.of("staff")));
        PROVIDER.accessClaims = Map.of("iss", PROVIDER.issuer(), "sub", "subject-1", "resource_access", clients);
        assertThat(signedIn().get("role").asText()).isEqualTo("viewer");

        PROVIDER.accessClaims = Map.of("iss", PROVIDER.issuer(), "sub", "subject-2", "resource_access", clients);
        assertRefused(begin(TEAM, "").finishAt(TEAM), "sent no claim groups or roles");
    }

    @Test
    void entrasAppRolesGrantARoleAndItsOmittedGroupsAreExplained() throws Exception {
        Map<String, String> omitted = Map.of("groups", "src1");
        PROVIDER.claims = Map.of("_claim_names", omitted, "roles", List.of("epidemiology"));
        assertThat(signedIn().get("role").asText()).isEqualTo("analyst");

        PROVIDER.claims = Map.of("_claim_names", omitted);
        assertRefused(begin(TEAM, "").finishAt(TEAM), "too many. In Entra ID, assign app roles");
    }

    @Test
    void aLinkOnAnotherSiteBeginsNoSignIn() throws Exception {
        assertThat(call(TEAM, "GET", "/auth/sign-in", "", "Sec-Fetch-Site", "cross-site")
                        .headers()
                        .allValues("Location"))
                .containsExactly("/");
    }

    @Test
    void rolesMayBeNestedOrOnlyInTheSamePersonsUserInfo() throws Exception {
        try (var server = teamServer(null, "realm_access.roles")) {
            PROVIDER.claims = Map.of();
            Map<String, Object> roles = Map.of("roles", List.of("it"));
            PROVIDER.userInfo = Map.of("sub", "subject-1", "realm_access", roles);
            String session = sessionOf(begin(server, "").finishAt(server)).orElseThrow();
            assertThat(me(server, session).toString()).contains("subject-1", "admin");

            PROVIDER.userInfo = Map.of("sub", "subject-2", "realm_access", roles);
            assertRefused(begin(server, "").finishAt(server), "another person");
        }
    }

    @Test
    void anAddressGrantsARoleOnlyIfItIsVerified() throws Exception {
        try (var server = teamServer(null, "email")) {
            PROVIDER.claims = Map.of("email", "chief@example.org");
            assertRefused(begin(server, "").finishAt(server), "has no role");

            PROVIDER.claims = Map.of("email", "chief@example.org", "email_verified", true);
            assertThat(sessionOf(begin(server, "").finishAt(server))).isPresent();
        }
    }

    @Test
    void anAdminEndsSomeonesSessions() throws Exception {
        String session = sessionOf(begin(TEAM, "").finishAt(TEAM)).orElseThrow();
        assertThat(json("sessions").findValuesAsText("name")).contains("analyst@example.org");

        assertThat(send("DELETE", "/api/v1/sessions?name=analyst@example.org", "")
                        .statusCode())
                .isEqualTo(204);

        assertThat(me(TEAM, session).get("role").isNull()).isTrue();
    }

    @Test
    void aBrowserSignsInReturnsToItsViewAndSignsOut() {
        try (var browser = Browser.openOrSkip()) {
            browser.visit(TEAM.link(ID) + "&page=access");
            browser.press("Sign in");
            browser.sees("h1", "Provider");
            assertThat(browser.address()).doesNotContain("prompt");
            browser.find("a").click();
            browser.sees("#page", "This page is for admins");
            browser.sees("#user", "analyst@example.org");

            browser.press("Sign out");
            Browser.eventually(() -> assertThat(browser.address()).isEqualTo(TEAM.origin() + "/"));
            browser.press("Tidewatch");
            browser.press("Sign in");
            browser.sees("h1", "Provider");
            assertThat(browser.address()).contains("prompt=login");
            browser.forgiveRefusals();
        }
    }

    private static JsonNode signedIn() throws Exception {
        return me(TEAM, sessionOf(begin(TEAM, "").finishAt(TEAM)).orElseThrow());
    }

    private static Attempt begin(WebServer server, String query) throws Exception {
        HttpResponse<String> begun = call(server, "GET", "/auth/sign-in" + query, "");
        assertThat(begun.statusCode()).as(begun.body()).isEqualTo(303);
        var provider = URI.create(begun.headers().firstValue("Location").orElseThrow());
        String page = CLIENT.send(HttpRequest.newBuilder(provider).build(), BodyHandlers.ofString())
                .body();
        String back = page.replaceFirst(".*<a href='(.*)'.*", "$1");
        assertThat(back).startsWith(server.origin() + "/auth/callback?");
        return new Attempt(
                begun.headers().firstValue("Set-Cookie").orElseThrow().split(";")[0],
                back.substring(server.origin().length()));
    }

    private static Optional<String> sessionOf(HttpResponse<String> response) {
        return response.headers().allValues("Set-Cookie").stream()
                .filter(cookie -> cookie.contains("=tws_"))
                .map(cookie -> cookie.split(";")[0])
                .findFirst();
    }

    private static JsonNode me(WebServer server, String session) throws Exception {
        return JSON.readTree(
                call(server, "GET", "/api/v1/me", "", "Cookie", session).body());
    }

    private static void assertRefused(HttpResponse<String> response, String cause) {
        assertThat(response.body()).contains(cause);
        assertThat(response.statusCode()).isIn(400, 403);
        assertThat(sessionOf(response)).isEmpty();
    }
}
