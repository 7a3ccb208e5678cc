package org.tidewatch.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.access.Role;
import org.tidewatch.web.http.Route;

/** Walks the route table, so that a new route is held to the same rules without a test of its own. */
@Timeout(120)
class RouteTableTest extends TeamFixture {
    private static final String AUTHORIZATION = "Authorization";

    @Test
    void onlyTheseRoutesHaveNoLeastRole() {
        assertThat(TEAM.routes().stream().filter(route -> route.role() == null).map(Route::toString))
                .containsExactlyInAnyOrder(
                        "GET /api/v1/me",
                        "GET /api/v1/openapi.json",
                        "GET /healthz",
                        "GET /readyz",
                        "GET /auth/sign-in",
                        "GET /auth/callback",
                        "GET /$discovery/rest",
                        "POST /batch");
    }

    @Test
    void withSignInEveryOtherRouteRefusesAMissingOrWrongCredentialEvenForTheDemo() throws Exception {
        String revoked = apiToken(Role.ADMIN);
        STORE.apiTokens().revoke(STORE.apiTokens().use(revoked).orElseThrow().name(), "the test");
        String expired = STORE.sessions().start("gone", Role.ADMIN, Duration.ofSeconds(-1), null);
        for (Route route : guarded(TEAM)) {
            assertThat(status(TEAM, route, ID)).as("%s", route).isEqualTo(401);
            for (String wrong : List.of(TOKEN, revoked, expired, "tw_", "")) {
                assertThat(List.of(
                                status(TEAM, route, ID, AUTHORIZATION, "Bearer " + wrong),
                                status(TEAM, route, ID, "Cookie", cookie(wrong), "Sec-Fetch-Site", "same-origin")))
                        .as("%s with %s", route, wrong)
                        .containsOnly(401);
            }
        }
    }

    @Test
    void withoutTheLinkOnlyReadsOfTheDemoPass() throws Exception {
        STORE.dataSets().create(new DataSet("real", "Real posts", DataSet.Kind.LIVE), PLAN);
        for (Route route : guarded(SERVER)) {
            if (route.guests() != Route.Guests.DEMO_IN_LISTING) {
                assertThat(status(SERVER, route, "real")).as("%s", route).isEqualTo(401);
            }
            assertThat(status(SERVER, route, ID) == 401)
                    .as("%s", route)
                    .isEqualTo(route.guests() == Route.Guests.NOTHING);
        }
    }

    @Test
    void everyRouteAdmitsItsRoleAndRefusesALesserOne() throws Exception {
        for (Role role : Role.values()) {
            String bearer = "Bearer " + apiToken(role);
            for (Route route : guarded(TEAM)) {
                int status = status(TEAM, route, ID, AUTHORIZATION, bearer);
                assertThat(status).as("%s as %s", route, role).isNotEqualTo(401).isLessThan(500);
                assertThat(status == 403).as("%s as %s", route, role).isEqualTo(!role.includes(route.role()));
            }
        }
    }

    @Test
    void aBrowserWritesOnlyFromOurOwnPages() throws Exception {
        for (Route route : guarded(TEAM).stream().filter(Route::writes).toList()) {
            String cookie = cookie(STORE.sessions().start("admin", Role.ADMIN, Duration.ofHours(1), null));
            assertThat(List.of(
                            status(TEAM, route, ID, "Cookie", cookie),
                            status(TEAM, route, ID, "Cookie", cookie, "Sec-Fetch-Site", "same-site"),
                            status(TEAM, route, ID, "Cookie", cookie, "Origin", "http://127.0.0.1:1")))
                    .as("%s", route)
                    .containsOnly(403);
            assertThat(status(TEAM, route, ID, "Cookie", cookie, "Origin", TEAM.origin()))
                    .as("%s", route)
                    .isNotIn(401, 403);
        }
    }

    @Test
    void everyRouteThatTakesABodyRefusesABadOneWithTheCause() throws Exception {
        goLive(LIVE);
        JsonNode paths = json("openapi.json").get("paths");
        Map<String, String> causes = Map.of(
                "{\"a\": ",
                "not valid JSON at line 1",
                "[]",
                "must be a JSON object",
                "{\"zzz\": 1}",
                "'",
                " ".repeat((1 << 20) + 1),
                "larger than the limit");
        for (Route route : guarded(SERVER)) {
            JsonNode operation =
                    paths.path(route.path()).path(route.method().name().toLowerCase(Locale.ROOT));
            boolean takesJson = operation.has("requestBody")
                    && !operation.at("/requestBody/content").has("application/octet-stream");
            for (var cause : takesJson ? causes.entrySet() : List.<Map.Entry<String, String>>of()) {
                HttpResponse<String> response = call(
                        SERVER,
                        route.method().name(),
                        pathOf(route, parametersOf(route, paths).contains("dataset") ? ID : null),
                        cause.getKey(),
                        AUTHORIZATION,
                        "Bearer " + TOKEN);
                assertThat(response.statusCode()).as("%s", route).isBetween(400, 499);
                // A route may first find that the thing in its path does not exist.
                if (response.statusCode() != 404) {
                    assertThat(response.body()).as("%s", route).contains(cause.getValue());
                }
            }
        }
    }

    @Test
    void aClientThatSendsAllOfAHugeBodyBeforeItReadsIsStillToldWhy() throws Exception {
        byte[] body = new byte[24 << 20];
        for (var refusal :
                Map.of("/api/v1/score", " 413 ", "/api/v1/notes", " 400 ").entrySet()) {
            try (var socket = new Socket(InetAddress.getLoopbackAddress(), SERVER.port())) {
                String head = "POST %s?token=%s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %s\r\n\r\n"
                        .formatted(refusal.getKey(), TOKEN, body.length);
                socket.getOutputStream().write(head.getBytes(UTF_8));
                socket.getOutputStream().write(body);

                assertThat(new String(socket.getInputStream().readNBytes(13), UTF_8))
                        .endsWith(refusal.getValue());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"%00", "%FF", "-1", "99999999999999999999", "%27%22%3C"})
    void noStrangePathOrParameterIsAFault(String strange) throws Exception {
        JsonNode paths = json("openapi.json").get("paths");
        for (Route route : guarded(SERVER)) {
            String method = route.method().name();
            var addresses = new ArrayList<>(
                    List.of(route.path().replaceAll("\\{\\w+}", strange) + "?dataset=" + ID, pathOf(route, strange)));
            for (String name : parametersOf(route, paths)) {
                addresses.add(pathOf(route, ID) + "&" + name + "=" + strange);
                addresses.add(pathOf(route, null) + "?" + name + "=" + strange);
            }
            for (String address : addresses) {
                HttpResponse<String> response = call(SERVER, method, address, "", AUTHORIZATION, "Bearer " + TOKEN);
                assertThat(response.statusCode())
                        .as("%s %s: %s", method, address, response.body())
                        .isLessThan(500);
            }
        }
    }

    @Test
    void whatNeverReachesARouteIsRefusedInJsonToo() throws Exception {
        Map<Integer, HttpResponse<String>> refusals = Map.of(
                404, get("/api/v1/nothing"),
                405, send("DELETE", "/api/v1/signals", ""),
                414, get("/api/v1/signals?topic=" + "a".repeat(10_000)),
                431, call(SERVER, "GET", "/api/v1/me", "", "Cookie", "a".repeat(10_000)));
        for (var refusal : refusals.entrySet()) {
            assertThat(refusal.getValue().statusCode()).isEqualTo(refusal.getKey());
            assertThat(JSON.readTree(refusal.getValue().body()).path("error").asText())
                    .isNotBlank();
        }
    }

    private static List<String> parametersOf(Route route, JsonNode paths) {
        JsonNode path = paths.path(route.path());
        return Stream.of(path, path.path(route.method().name().toLowerCase(Locale.ROOT)))
                .flatMap(owner -> owner.path("parameters").valueStream())
                .map(parameter ->
                        parameter.path("name").asText(parameter.path("$ref").asText()))
                .map(name -> name.replaceFirst(".*/", ""))
                .toList();
    }

    private static List<Route> guarded(WebServer server) {
        return server.routes().stream().filter(route -> route.role() != null).toList();
    }

    private static int status(WebServer server, Route route, String dataSet, String... headers) throws Exception {
        return call(server, route.method().name(), pathOf(route, dataSet), "", headers)
                .statusCode();
    }

    private static String pathOf(Route route, String dataSet) {
        return route.path().replaceAll("\\{\\w+}", "1") + (dataSet == null ? "" : "?dataset=" + dataSet);
    }

    private static String cookie(String secret) {
        return "tidewatch-" + TEAM.port() + "=" + secret;
    }
}
