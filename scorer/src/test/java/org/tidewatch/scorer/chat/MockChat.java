package org.tidewatch.scorer.chat;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.tidewatch.core.Json;

/** A chat server on loopback, which answers each post as it is told to. */
final class MockChat implements AutoCloseable {
    /** With the status 0 it begins a reply and never ends it. */
    record Reply(int status, String body) {
        static Reply saying(String content) {
            var completion = Map.of("choices", List.of(Map.of("message", Map.of("content", content))));
            return new Reply(200, new String(Json.write(completion), UTF_8));
        }
    }

    record Request(String path, String authorization, JsonNode body, String post) {}

    final List<Request> requests = new CopyOnWriteArrayList<>();
    private final HttpServer server;
    private final Function<String, Reply> script;

    MockChat(Function<String, Reply> script) throws IOException {
        this.script = script;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::handle);
        server.start();
    }

    String address() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1/";
    }

    private void handle(HttpExchange exchange) throws IOException {
        JsonNode body = Json.read(exchange.getRequestBody().readAllBytes(), JsonNode.class);
        String post = Json.read(body.at("/messages/1/content").asText().getBytes(UTF_8), JsonNode.class)
                .get("post")
                .asText();
        String authorization = exchange.getRequestHeaders().getFirst("Authorization");
        requests.add(new Request(exchange.getRequestURI().getPath(), authorization, body, post));
        Reply reply = script.apply(post);
        exchange.getResponseHeaders().add("Location", address() + "elsewhere");
        exchange.sendResponseHeaders(reply.status() == 0 ? 200 : reply.status(), 0);
        if (reply.status() > 0) {
            exchange.getResponseBody().write(reply.body().getBytes(UTF_8));
            exchange.close();
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
