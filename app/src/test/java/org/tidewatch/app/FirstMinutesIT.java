package org.tidewatch.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Follows docs/start.md: from an empty folder to a monitor with packs, history and a delivered test message. */
@EnabledIfSystemProperty(named = "tidewatch.long", matches = "true", disabledReason = "Runs with -Plong")
class FirstMinutesIT {
    private static final int DAYS = 21;

    @TempDir
    Path folder;

    @Test
    void answeringTheQuestionsGivesASeededMonitor() throws Exception {
        writeArchive();
        int port = freePort();
        try (var inbox = new WebhookInbox()) {
            try (var init = new Launched(folder, "init")) {
                String answers = String.join(
                        "\n",
                        "Austria",
                        "UTC",
                        "",
                        "",
                        "push",
                        "" + port,
                        "past.csv",
                        "webhook",
                        "",
                        inbox.url(),
                        "",
                        "");
                init.process.getOutputStream().write(answers.getBytes(UTF_8));
                assertThat(init.exits(0).out()).contains("accepted a test message", "run --config tidewatch.yaml");
            }
            assertThat(inbox.messages)
                    .singleElement()
                    .matches(message -> message.type().contains("test"));

            try (var run = new Launched(folder, "run", "--config", "tidewatch.yaml", "--port", "0")) {
                run.link();
                await().atMost(Launched.PATIENCE)
                        .ignoreExceptions()
                        .until(() -> push(port, postOf(1, "Der Film Suicide Squad hilft nicht gegen Suizidgedanken"))
                                == 200);
                await().atMost(Launched.PATIENCE).ignoreExceptions().untilAsserted(() -> {
                    assertThat(dailyCounts(run, "heat"))
                            .filteredOn(count -> count == 6)
                            .hasSizeGreaterThan(DAYS - 4);
                    assertThat(dailyCounts(run, "suicide"))
                            .filteredOn(count -> count > 0)
                            .containsExactly(1);
                });

                String event = IntStream.range(2, 72)
                        .mapToObj(id -> postOf(id, "Diese Hitze macht mich fertig"))
                        .collect(Collectors.joining("\n"));
                assertThat(push(port, event)).isEqualTo(200);
                await().atMost(Launched.PATIENCE)
                        .untilAsserted(() -> assertThat(run.api("episodes", "").findValuesAsText("provisional"))
                                .contains("true"));
            }
        }
    }

    private static List<Integer> dailyCounts(Launched run, String topic) throws IOException {
        var counts = new ArrayList<Integer>();
        run.api("signals", "&signal=posts&topic=" + topic)
                .get("points")
                .forEach(point -> counts.add(point.at("/signals/posts/count").asInt()));
        return counts;
    }

    private static String postOf(int id, String text) {
        return "{\"id\":\"%1$s\",\"author\":\"a%1$s\",\"text\":\"%2$s\"}".formatted(id, text);
    }

    private int push(int port, String body) throws IOException, InterruptedException {
        String token =
                Files.readString(folder.resolve("tidewatch.secrets/push-token")).strip();
        var request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/posts"))
                .header("Authorization", "Bearer " + token)
                .POST(HttpRequest.BodyPublishers.ofString(body));
        return HttpClient.newHttpClient()
                .send(request.build(), HttpResponse.BodyHandlers.discarding())
                .statusCode();
    }

    /** A post an hour. Every fourth is about the heat, and the others hold a false friend. */
    private void writeArchive() throws IOException {
        var lines = new ArrayList<>(List.of("id,author,created_at,text"));
        Instant now = Instant.now();
        for (int hour = 1; hour <= DAYS * 24; hour++) {
            String text = hour % 4 == 0 ? "Diese Hitze ist kaum auszuhalten" : "Das war politischer Selbstmord";
            lines.add("p%s,a%s,%s,%s".formatted(hour, hour, now.minus(Duration.ofHours(hour)), text));
        }
        Files.write(folder.resolve("past.csv"), lines);
    }

    private static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
