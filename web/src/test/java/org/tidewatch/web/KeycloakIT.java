package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;
import org.tidewatch.core.settings.SettingsFile;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.sink.database.Transaction;

/** Signs in through the real Keycloak, with the manual's settings. Both it and Tidewatch are behind a TLS proxy. */
class KeycloakIT extends LabellingFixture {
    private static String dashboard;
    private static Program proxy;
    private static Program keycloak;
    private static WebServer server;

    private Browser browser;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        int providerFront = Program.freePort();
        int providerPort = Program.freePort();
        int front = Program.freePort();
        int port = Program.freePort();
        // By two names, so that the browser takes them for two sites.
        String provider = "https://localhost:" + providerFront;
        dashboard = "https://127.0.0.1:" + front;
        proxy = TlsProxy.start(
                folder, LoopbackCertificate.trustedIn(folder), Map.of(providerFront, providerPort, front, port));
        keycloak = Keycloak.start(providerPort, provider, dashboard);
        Path settings = Files.writeString(
                folder.resolve("tidewatch.yaml"),
                Manual.yamlWith("oidc:")
                        .replace("https://login.example.org", provider)
                        .replace("https://tidewatch.example.org", dashboard));
        var web = SettingsFile.loadWeb(settings, Map.of("OIDC_CLIENT_SECRET", "the-clients-secret"));
        server = WebServer.start(STORE, web.withPort(port), TOKEN, () -> Scorer.OFF);
    }

    @AfterAll
    static void stop() throws Exception {
        for (AutoCloseable part : new AutoCloseable[] {server, keycloak, proxy}) {
            if (part != null) {
                part.close();
            }
        }
    }

    @BeforeEach
    void openTheBrowser() {
        browser = assertDoesNotThrow(Browser::openOrSkip);
        browser.acceptAnyCertificate();
    }

    /** The console is not judged, because it also has what Keycloak's pages logged. */
    @AfterEach
    void closeTheBrowser() {
        browser.visit("about:blank");
        browser.consoleProblems();
        browser.close();
    }

    @ParameterizedTest
    @CsvSource({
        "operator, admin, 200, 200",
        "coder-in-group, analyst, 200, 403",
        "coder-with-role, analyst, 200, 403",
        "reader, viewer, 403, 403"
    })
    void aGroupOrARoleGivesItsRightsAndNoMore(String user, String role, long posts, long audit) {
        signIn(user, "");

        browser.sees("#user", user);
        assertThat(browser.find("#user span").getDomAttribute("title")).isEqualTo("Role: " + role);
        assertThat(status("datasets", null)).isEqualTo(200);
        assertThat(status("topics/examples" + QUERY, "{\"query\": \"flood\"}")).isEqualTo(posts);
        assertThat(status("audit", null)).isEqualTo(audit);
    }

    @Test
    void aRefusalShowsWhatKeycloakSent() {
        signIn("visitor", "");

        Browser.eventually(() ->
                assertThat(browser.find("main").getText()).contains("visitor has no role", "groups: “/guests/it”"));
    }

    @Test
    void afterSignOutNeitherBackNorTheLogoNorKeycloakLetsThePersonIn() {
        signIn("operator", "");
        browser.press("Access");
        browser.sees("#page", "Audit log");

        signOut();
        browser.back();
        browser.sees("#notice", "You are signed out");
        browser.press("Tidewatch");
        browser.sees("#notice", "You are signed out");
        assertThat(status("audit", null)).isEqualTo(401);

        // Without Tidewatch's cookies nothing tells Keycloak to ask again, so only an ended session makes it ask.
        browser.deleteCookies();
        browser.press("Sign in");
        Browser.eventually(
                () -> assertThat(browser.find("#username").isDisplayed()).isTrue());
        assertThat(browser.address()).doesNotContain("prompt");
    }

    @Test
    void aSessionThatExpiresLosesItsScreenUntilSomeoneClicks() throws Exception {
        signIn("reader", "&page=topics");
        browser.sees("#page", HOSTILE_TOPIC);
        assertThat(STORE.sessions().list())
                .filteredOn(session -> session.name().equals("reader"))
                .singleElement()
                .satisfies(session -> assertThat(session.expires())
                        .isCloseTo(Instant.now().plus(Duration.ofHours(12)), within(1, ChronoUnit.HOURS)));

        try (var connection = DATABASE.connect()) {
            new Transaction(connection).update("update session set expires = expires - interval '12 hours'");
        }

        browser.sees("#notice", "You are signed out");
        assertThat(browser.find("#page").getText()).isEmpty();
        browser.visit(browser.address());
        browser.sees("#notice", "You are signed out");
        browser.press("Sign in");
        browser.sees("#page", HOSTILE_TOPIC);
    }

    @Test
    void twoCodersWhoSignInAtOneBrowserLabelUnderTheirOwnNames() throws Exception {
        keepPosts(PLAN, 100);
        var sample = draw("'size':10");
        List<String> coders = List.of("coder-in-group", "coder-with-role");

        for (String coder : coders) {
            signIn(coder, "&page=validate&sample=" + sample.id());
            browser.press("Label posts");
            browser.sees(".entrance", "Content warning");
            browser.press("Show posts");
            browser.sees("blockquote", STORE.labels().textOf(sample, 1).orElseThrow());
            browser.keys("3", Keys.ENTER);
            browser.sees("blockquote", STORE.labels().textOf(sample, 2).orElseThrow());
            signOut();
        }

        assertThat(STORE.labels().postsOf(sample).get(0).labels()).containsOnlyKeys(coders);
        finish(sample);
        assertThat(json("samples/" + sample.id() + QUERY).get("agreement").toString())
                .contains("\"posts\":1,\"agreed\":1");
    }

    private void signIn(String user, String view) {
        browser.visit(dashboard + "/" + QUERY + view);
        browser.press("Sign in");
        Browser.eventually(
                () -> assertThat(browser.run("return document.readyState + !!document.querySelector('#username')"))
                        .isEqualTo("completetrue"));
        browser.find("#username").sendKeys(user);
        browser.find("#password").sendKeys("a-password", Keys.ENTER);
        Browser.eventually(() -> assertThat(browser.address()).startsWith(dashboard));
    }

    /** Returns when the browser is back from Keycloak. */
    private void signOut() {
        browser.press("Sign out");
        Browser.eventually(() -> assertThat(browser.address()).isEqualTo(dashboard + "/"));
        browser.sees("#notice", "You are signed out");
    }

    /** Of a request from the page, which is a POST if it has a body. */
    private long status(String path, String body) {
        return (Long) browser.run(
                "return (await fetch(arguments[0], {method: arguments[1] ? 'POST' : 'GET', body: arguments[1]})).status",
                "/api/v1/" + path,
                body);
    }
}
