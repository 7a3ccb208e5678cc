package org.tidewatch.ingest.push;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.settings.SourceSettings;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.connect.Harness;
import org.tidewatch.ingest.connect.Payloads;

class PushConnectorTest {
    private static final String POST = "{\"id\":\"1\",\"text\":\"hello\"}";

    private final Harness feed = new Harness();
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private SourceSettings.Push settings;

    @BeforeEach
    void start() throws IOException {
        try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            settings = new SourceSettings.Push(
                    "127.0.0.1", free.getLocalPort(), Harness.TOKEN, Reach.WHOLE, Duration.ofSeconds(60), null);
        }
        listen();
    }

    private void listen() {
        int pauses = feed.pauses.size();
        feed.start(settings);
        Harness.until(() -> feed.pauses.size() > pauses);
    }

    @AfterEach
    void stop() throws InterruptedException {
        feed.stop();
    }

    private HttpRequest.Builder request(String path, String token, byte[] body) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + settings.port() + path))
                .header("Authorization", "Bearer " + token)
                .POST(HttpRequest.BodyPublishers.ofByteArray(body));
    }

    private HttpResponse<String> send(HttpRequest.Builder request) throws IOException, InterruptedException {
        return client.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    private HttpResponse<String> push(String body) throws IOException, InterruptedException {
        return send(request("/posts", Harness.TOKEN.value(), body.getBytes(UTF_8)));
    }

    @Test
    void deliversEachLineAndNamesThoseThatItCannot() throws Exception {
        var reply = push("""
                {"id":1,"author":"ada","text":"high water","created_at":"2026-09-21T11:00:00+01:00","lang":"en","version":2}

                {"text":"secret words"}
                {"id":"1","deleted":true}
                {"author":"ada","deleted":true}
                {"id":null,"author":"ada","deleted":true}
                {"id":"2","text":"for friends","visibility":"private"}
                {"id":"3","text":secret}
                """);
        assertThat(feed.items)
                .containsExactly(
                        new Item.RawPost(
                                "feed:1",
                                "feed:1",
                                2,
                                "feed:ada",
                                Instant.parse("2026-09-21T10:00:00Z"),
                                "high water",
                                "en",
                                false),
                        new Item.RawDeletion("feed:1"),
                        new Item.RawOwnerDeletion("feed:ada"),
                        new Item.Filtered());
        JsonNode receipt = Payloads.parse(reply.body());
        assertThat(receipt.path("accepted").asInt()).isEqualTo(4);
        assertThat(receipt.findValuesAsText("line")).containsExactly("3", "6", "8");
        assertThat(reply.body()).contains("'id' is missing").doesNotContain("secret");
    }

    @Test
    void aClockInDoubtDatesNoPost() throws Exception {
        feed.knowsTime = false;
        String dated = "{\"id\":\"2\",\"text\":\"hello\",\"created_at\":1790000000}\n";

        assertThat(push(dated + POST).statusCode()).isEqualTo(503);
        assertThat(feed.items).isEmpty();
        assertThat(feed.neededTime).isTrue();
        assertThat(push(dated).statusCode()).isEqualTo(200);
        assertThat(feed.items).hasSize(1);
    }

    @Test
    void oneObjectMaySpanLinesAndNeedsNoTime() throws Exception {
        push("{\n  \"id\": \"1\",\n  \"text\": \"hello\"\n}\n");
        assertThat(feed.posts()).singleElement().extracting("time", "author").containsExactly(feed.now(), null);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"version\":1.5",
                "\"version\":-1",
                "\"created_at\":\"01/02/2026\"",
                "\"deleted\":\"yes\"",
                "\"author\":9.21447E+17"
            })
    void aDoubtfulValueIsRejectedRatherThanGuessed(String field) throws Exception {
        assertThat(push(POST.replace("}", "," + field + "}")).body()).contains("\"rejected\":1");
        assertThat(feed.items).isEmpty();
    }

    @Test
    void confirmsNothingThatKafkaDoesNotHold() throws Exception {
        push("");
        feed.pass(10);
        feed.onFlush = () -> {
            throw new TidewatchException("Kafka is down");
        };
        assertThat(push(POST).statusCode()).isEqualTo(503);
        assertThat(feed.coverage()).isEmpty();
    }

    @Test
    void refusesWhatItShould() throws Exception {
        byte[] post = POST.getBytes(UTF_8);
        String token = Harness.TOKEN.value();
        assertThat(send(request("/posts", token + "x", post)).statusCode()).isEqualTo(401);
        assertThat(send(request("/other", token, post)).statusCode()).isEqualTo(404);
        assertThat(send(request("/posts", token, post).GET()).statusCode()).isEqualTo(405);
        assertThat(send(request("/posts", token, new byte[] {0x1f, (byte) 0x8b}))
                        .statusCode())
                .isEqualTo(400);
        assertThat(send(request("/posts", token, new byte[PushEndpoint.MAX_BODY_BYTES + 1]))
                        .statusCode())
                .isEqualTo(413);
        assertThat(feed.items).isEmpty();
        feed.pass(61);
        feed.untilFailure("wrong token");
    }

    @Test
    void heartbeatsCoverTimeAndSilenceDoesNot() throws Exception {
        push("");
        // The source has started, though no time is covered yet.
        feed.untilCovered(() -> {});
        feed.pass(50);
        push("");
        feed.pass(100);
        feed.untilFailure("nothing was pushed for 60 s");
        push(POST);
        feed.pass(10);
        push("");
        assertThat(feed.coverage()).containsExactly(Harness.seconds(0, 50), Harness.seconds(150, 160));
        assertThat(feed.failing).isFalse();
    }

    @Test
    void aSlowFeedIsNoSilence() throws Exception {
        feed.onFlush = () -> feed.pass(300);
        push(POST);
        assertThat(feed.coverage()).containsExactly(Harness.seconds(0, 300));
        assertThat(feed.failures).isEmpty();
    }

    @Test
    void aQuickRestartLeavesNoGap() throws Exception {
        send(request("/posts", Harness.TOKEN.value(), new byte[0]));
        feed.stop();
        feed.pass(20);
        listen();
        HttpClient.newHttpClient()
                .send(
                        request("/posts", Harness.TOKEN.value(), new byte[0]).build(),
                        HttpResponse.BodyHandlers.discarding());
        assertThat(feed.coverage()).containsExactly(Harness.seconds(0, 20));
    }

    @Test
    void aPortInUseIsNamed() {
        assertThatThrownBy(feed.connectorOf(settings)::check)
                .hasMessageContaining("cannot listen on 127.0.0.1:" + settings.port());
    }

    @Test
    void stalledConnectionsWithNoTokenHoldUpNoPush() throws Exception {
        var stalled = new ArrayList<Socket>();
        try {
            for (int i = 0; i < 40; i++) {
                var socket = new Socket(InetAddress.getLoopbackAddress(), settings.port());
                stalled.add(socket);
                // Half stop within their headers, and half before their body.
                String start = "POST /posts HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n";
                socket.getOutputStream().write((i % 2 == 0 ? start : start + "\r\n").getBytes(UTF_8));
            }
            assertThat(push(POST).statusCode()).isEqualTo(200);

            // The first is still open, so the push did not wait for it to be dropped.
            stalled.get(0).getOutputStream().write("\r\n".getBytes(UTF_8));
            assertThat(new String(stalled.get(0).getInputStream().readNBytes(12), UTF_8))
                    .isEqualTo("HTTP/1.1 401");
        } finally {
            for (Socket socket : stalled) {
                socket.close();
            }
        }
    }
}
