package org.tidewatch.web;

import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.tidewatch.core.access.OidcSettings;
import org.tidewatch.core.access.Role;
import org.tidewatch.core.access.TokenRequest;
import org.tidewatch.core.access.WebSettings;
import org.tidewatch.core.settings.Secret;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.web.data.ReplayDefaults;

/** Adds a server that people sign in to. */
abstract class TeamFixture extends ServerFixture {
    static final MockProvider PROVIDER = new MockProvider();
    static final WebServer TEAM =
            teamServer(null, OidcSettings.usualRoleClaims(MockProvider.CLIENT).toArray(String[]::new));

    static WebServer teamServer(URI url, String... roleClaims) {
        var oidc = new OidcSettings(
                URI.create(PROVIDER.issuer()),
                MockProvider.CLIENT,
                new Secret(MockProvider.SECRET),
                List.of("email"),
                "preferred_username",
                List.of(roleClaims),
                Map.of(
                        Role.ADMIN, List.of("it", "chief@example.org"),
                        Role.ANALYST, List.of("epidemiology"),
                        Role.VIEWER, List.of("staff")),
                Duration.ofHours(1));
        return WebServer.start(
                STORE,
                QUEUE,
                ReplayDefaults.USUAL,
                new WebSettings("127.0.0.1", 0, url, null, oidc),
                TOKEN,
                () -> Scorer.OFF,
                null);
    }

    static String apiToken(Role role) {
        return STORE.apiTokens()
                .create(new TokenRequest(UUID.randomUUID().toString(), role, 1), "the test")
                .orElseThrow();
    }

    /** Headers come as names and values in turn. */
    static HttpResponse<String> call(WebServer server, String method, String path, String body, String... headers)
            throws Exception {
        var request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.port() + path))
                .method(method, BodyPublishers.ofString(body));
        return CLIENT.send((headers.length == 0 ? request : request.headers(headers)).build(), BodyHandlers.ofString());
    }
}
