package org.tidewatch.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.tidewatch.core.access.Role;
import org.tidewatch.core.access.WebSettings;
import org.tidewatch.core.settings.Secret;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.sink.Store;

@Timeout(120)
class OperationsTest extends TeamFixture {
    @Test
    void aServerThatLosesItsStoreIsAliveButNotReady() throws Exception {
        Store store = Store.join(DATABASE);
        try (var server = WebServer.start(store, 0, TOKEN)) {
            assertThat(call(server, "GET", "/readyz", "").statusCode()).isEqualTo(200);

            store.close();

            assertThat(call(server, "GET", "/readyz", "").statusCode()).isEqualTo(503);
            assertThat(call(server, "GET", "/healthz", "").statusCode()).isEqualTo(200);
        }
    }

    @Test
    void aStreamEndsWithItsTokenOrSession() throws Exception {
        String token = apiToken(Role.VIEWER);
        String session = STORE.sessions().start("leaver", Role.VIEWER, Duration.ofHours(1), null);
        try (Stream<String> byToken = events("Authorization", "Bearer " + token);
                Stream<String> bySession = events("Cookie", "tidewatch-" + TEAM.port() + "=" + session);
                Stream<String> staying = events("Authorization", "Bearer " + apiToken(Role.VIEWER))) {
            STORE.apiTokens().revoke(STORE.apiTokens().use(token).orElseThrow().name(), "the test");
            STORE.sessions().endAllOf("leaver");
            storeDay(ALL, "2021-01-06", 10);

            assertThat(Stream.concat(byToken, bySession).anyMatch("event: changed"::equals))
                    .isFalse();
            assertThat(staying.anyMatch("event: changed"::equals)).isTrue();
        }
    }

    @Test
    void stalledRequestsHoldUpNoOther() throws Exception {
        String post = "POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999\r\n\r\n-";
        List<String> starts = List.of(
                post.formatted("/batch"), post.formatted("/api/v1/score?token=" + TOKEN), "GET / HTTP/1.1\r\nHo");
        var senders = new ArrayList<Socket>();
        try {
            // Of each kind, more than the server has threads.
            for (int i = 0; i < 210 * starts.size(); i++) {
                senders.add(new Socket(InetAddress.getLoopbackAddress(), SERVER.port()));
                senders.get(i)
                        .getOutputStream()
                        .write(starts.get(i % starts.size()).getBytes(UTF_8));
            }

            assertThat(get("/api/v1/datasets").statusCode()).isEqualTo(200);
            assertThat(send("POST", "/batch", "").body()).contains("must be multipart");
            assertThat(senders.get(0).getInputStream().available())
                    .as("the first has not timed out yet")
                    .isZero();
        } finally {
            for (Socket sender : senders) {
                sender.close();
            }
        }
    }

    @Test
    void aBatchWithNoKeyIsRefusedBeforeItsEndHasCome() throws Exception {
        try (var sender = new Socket(InetAddress.getLoopbackAddress(), SERVER.port())) {
            String head = "POST /batch HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999\r\n\r\n";
            sender.getOutputStream().write((head + "-".repeat(WebServer.AWAITED_BYTES)).getBytes(UTF_8));

            assertThat(new String(sender.getInputStream().readNBytes(12), UTF_8))
                    .endsWith(" 401");
        }
    }

    @Test
    void metricsCountRequestsByRouteAndDescribeTheCollection() throws Exception {
        goLive(LIVE);
        get("/api/v1/signals?dataset=absent");

        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(get("/metrics").body())
                        .contains(
                                "tidewatch_http_request_seconds_count{route=\"GET /api/v1/signals\",status=\"404\"}",
                                "tidewatch_inputs_total{dataset=\"demo\",outcome=\"counted\"} 0",
                                "tidewatch_collection_alarms{dataset=\"demo\",kind=\"lag\"} 0",
                                "jvm_memory_used_bytes"));
    }

    @Test
    void fiftyViewersAllHearOfAChange() throws Exception {
        var streams = new ArrayList<Stream<String>>();
        try (var server = WebServer.start(STORE, 0, TOKEN)) {
            var request = HttpRequest.newBuilder(URI.create(server.origin() + "/api/v1/events?token=" + TOKEN))
                    .header("Accept", "text/event-stream")
                    .build();
            for (int i = 0; i < 50; i++) {
                streams.add(CLIENT.send(request, BodyHandlers.ofLines()).body());
            }
            await().atMost(Duration.ofSeconds(30))
                    .until(() -> call(server, "GET", "/metrics?token=" + TOKEN, "")
                            .body()
                            .contains("tidewatch_viewers 50"));

            storeDay(ALL, "2021-01-06", 10);

            assertThat(streams).allMatch(lines -> lines.anyMatch("event: changed"::equals));
        } finally {
            streams.forEach(Stream::close);
        }
    }

    @Test
    void aSharedServerAnswersToItsOwnNameAndToProgramsWithAToken() throws Exception {
        try (var server = teamServer(URI.create("https://tidewatch.example.org"), "groups")) {
            assertThat(statusLine(server, "/", "tidewatch.example.org")).contains(" 200 ");
            assertThat(statusLine(server, "/", "other.example.org")).contains(" 403 ");
            assertThat(statusLine(server, "/readyz", "pod-7:8480")).contains(" 200 ");
            assertThat(statusLine(server, "/metrics?token=" + apiToken(Role.VIEWER), "pod-7:8480"))
                    .contains(" 200 ");
            assertThat(statusLine(server, "/metrics?token=wrong", "pod-7:8480")).contains(" 401 ");
        }
    }

    @Test
    void aTokenInTheSettingsReplacesTheGeneratedOneAndFixesThePort() throws Exception {
        var settings = new WebSettings("127.0.0.1", 0, null, new Secret("chosen"), null);
        try (var server = WebServer.start(STORE, settings, TOKEN, () -> Scorer.OFF)) {
            assertThat(server.link(ID)).doesNotContain("token");
            assertThat(statusLine(server, "/api/v1/datasets?token=chosen", "localhost"))
                    .contains(" 200 ");
            assertThat(statusLine(server, "/api/v1/datasets?token=" + TOKEN, "localhost"))
                    .contains(" 401 ");
            assertThat(statusLine(server, "/api/v1/datasets", "localhost")).contains(" 401 ");
            assertThatThrownBy(() -> WebServer.start(STORE, settings.withPort(server.port()), TOKEN, () -> Scorer.OFF))
                    .hasMessageContaining("is taken");
        }
    }

    private static Stream<String> events(String header, String credential) throws Exception {
        var request = HttpRequest.newBuilder(URI.create(TEAM.origin() + "/api/v1/events"))
                .headers("Accept", "text/event-stream", header, credential);
        var response = CLIENT.send(request.build(), BodyHandlers.ofLines());
        assertThat(response.statusCode()).isEqualTo(200);
        return response.body();
    }
}
