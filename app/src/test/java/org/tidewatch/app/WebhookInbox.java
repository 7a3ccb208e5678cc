package org.tidewatch.app;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Takes webhooks on loopback, and keeps each. */
final class WebhookInbox implements AutoCloseable {
    record Message(String id, String type, JsonNode data) {}

    final List<Message> messages = new CopyOnWriteArrayList<>();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    WebhookInbox() throws IOException {
        server.createContext("/", exchange -> {
            JsonNode body = new ObjectMapper().readTree(exchange.getRequestBody());
            messages.add(new Message(
                    exchange.getRequestHeaders().getFirst("webhook-id"),
                    body.get("type").asText(),
                    body.get("data")));
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        server.start();
    }

    /** The settings that send it every episode. Their secret goes into the folder. */
    String settings(Path folder) throws IOException {
        Files.writeString(folder.resolve("signing"), "whsec_" + "abcd".repeat(11));
        return "delivery: {recipients: {webhook: {url: '%s', secret: {file: signing}, kinds: episodes}}}"
                .formatted(url());
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/";
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
