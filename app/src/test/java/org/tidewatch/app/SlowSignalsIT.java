package org.tidewatch.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.core.Json;

/** A live run with two chat signals, one of whose models gives no answer for a while. */
@EnabledIfSystemProperty(named = "tidewatch.long", matches = "true", disabledReason = "Runs with -Plong")
class SlowSignalsIT {
    private final CompletableFuture<Void> recovery = new CompletableFuture<>();

    @TempDir
    Path folder;

    @Test
    void aStalledSignalHoldsUpNothingAndCatchesUpAfterACrash() throws Exception {
        var chat = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        var threads = Executors.newCachedThreadPool();
        chat.setExecutor(threads);
        chat.createContext("/", this::answer);
        chat.start();
        var environment = Map.of(
                "TIDEWATCH_CHAT_URL",
                "http://127.0.0.1:" + chat.getAddress().getPort(),
                "TIDEWATCH_CACHE",
                folder.resolve("cache").toString());
        try (var jetstream = new LocalJetstream(300)) {
            writeSignal("prompt");
            writeSignal("stalled");
            Files.writeString(folder.resolve("t.yaml"), """
                    sources:
                      bluesky: %s
                    signals: [prompt.json, stalled.json]
                    """.formatted(jetstream.settings()));
            String[] command = {"run", "--config", "t.yaml", "--port", "0"};

            try (var run = new Launched(folder, environment, command)) {
                awaitCount(run, "prompt.yes", jetstream.livingPosts());
                assertThat(countOf(run, "stalled.yes")).isZero();
                run.kill();
            }
            recovery.complete(null);
            try (var run = new Launched(folder, environment, command)) {
                awaitCount(run, "stalled.yes", jetstream.livingPosts());
                awaitCount(run, "prompt.yes", jetstream.livingPosts());
            }
        } finally {
            recovery.complete(null);
            chat.stop(0);
            threads.shutdown();
        }
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            if (new String(exchange.getRequestBody().readAllBytes(), UTF_8).contains("\"model\":\"stalled\"")) {
                recovery.join();
            }
            String message = Json.text(Map.of("content", "{\"labels\":[\"yes\"]}"));
            byte[] reply = ("{\"choices\":[{\"message\":" + message + "}]}").getBytes(UTF_8);
            exchange.sendResponseHeaders(200, reply.length);
            exchange.getResponseBody().write(reply);
        }
    }

    private void writeSignal(String name) throws IOException {
        String saved = Files.readString(Path.of("src/test/resources/org/tidewatch/app/saved-signals/0.1.0/chat.json"));
        Files.writeString(
                folder.resolve(name + ".json"),
                saved.replace("weather", name)
                        .replace("some-model", name)
                        .replace("\"rain\"", "\"yes\"")
                        .replace("\"rain OR regen\"", "null")
                        .replace("[ \"en\", \"nl\" ]", "[\"*\"]")
                        .replace("\"0.05\"", "\"1\""));
    }

    private static void awaitCount(Launched run, String signal, int posts) {
        await().atMost(Launched.PATIENCE).pollInterval(Duration.ofSeconds(1)).untilAsserted(() -> {
            assertThat(countOf(run, "posts")).isEqualTo(posts);
            assertThat(countOf(run, signal)).isEqualTo(posts);
        });
    }

    private static int countOf(Launched run, String signal) throws IOException {
        return run.api("signals", "&signal=" + signal)
                .get("points")
                .valueStream()
                .mapToInt(day -> day.at("/signals/" + signal + "/count").asInt())
                .sum();
    }
}
