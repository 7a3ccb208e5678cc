package org.tidewatch.ingest.push;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.security.MessageDigest;
import java.util.Map;
import org.tidewatch.core.Digests;
import org.tidewatch.core.Json;
import org.tidewatch.core.settings.Secret;

/** The HTTP side of pushing: who may send, how much, and what they are told. */
final class PushEndpoint implements HttpHandler {
    static final String PATH = "/posts";
    static final int MAX_BODY_BYTES = 4 << 20;

    private static final String SCHEME = "Bearer ";

    private final byte[] tokenDigest;
    private final Batches batches;
    private final RequestThreads threads;
    private final Runnable onWrongToken;

    PushEndpoint(Secret token, Batches batches, RequestThreads threads, Runnable onWrongToken) {
        this.tokenDigest = Digests.sha256(token.value());
        this.batches = batches;
        this.threads = threads;
        this.onWrongToken = onWrongToken;
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            if (!isAuthorised(exchange)) {
                onWrongToken.run();
                exchange.getResponseHeaders().set("WWW-Authenticate", "Bearer");
                refuse(exchange, 401, "send the source's token as 'Authorization: Bearer TOKEN'");
            } else if (!exchange.getRequestURI().getPath().equals(PATH)) {
                refuse(exchange, 404, "send posts to " + PATH);
            } else if (!exchange.getRequestMethod().equals("POST")) {
                exchange.getResponseHeaders().set("Allow", "POST");
                refuse(exchange, 405, "use POST");
            } else {
                receive(exchange);
            }
        }
    }

    private void receive(HttpExchange exchange) throws IOException {
        byte[] body = exchange.getRequestBody().readNBytes(MAX_BODY_BYTES + 1);
        if (body.length > MAX_BODY_BYTES) {
            refuse(exchange, 413, "send at most " + MAX_BODY_BYTES + " bytes at once");
            return;
        }
        threads.received();
        try {
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(body)).toString();
            reply(exchange, 200, batches.deliver(text.startsWith("\uFEFF") ? text.substring(1) : text));
        } catch (CharacterCodingException e) {
            refuse(exchange, 400, "send uncompressed UTF-8");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            exchange.getResponseHeaders().set("Retry-After", "5");
            refuse(exchange, 503, "the posts could not be stored; send them again");
        }
    }

    /** Compares digests, so that the time taken shows neither the token nor its length. */
    private boolean isAuthorised(HttpExchange exchange) {
        String header = exchange.getRequestHeaders().getFirst("Authorization");
        return header != null
                && header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
                && MessageDigest.isEqual(
                        tokenDigest,
                        Digests.sha256(header.substring(SCHEME.length()).strip()));
    }

    private static void refuse(HttpExchange exchange, int status, String error) throws IOException {
        exchange.getResponseHeaders().set("Connection", "close");
        reply(exchange, status, Map.of("error", error));
    }

    private static void reply(HttpExchange exchange, int status, Object json) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        if (exchange.getRequestMethod().equals("HEAD")) {
            exchange.sendResponseHeaders(status, -1);
            return;
        }
        byte[] body = Json.write(json);
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
    }
}
