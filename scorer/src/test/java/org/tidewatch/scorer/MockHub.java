package org.tidewatch.scorer;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.ArrayUtils;

/** The Hub's protocol on loopback. Weights are served from a second port, as the Hub serves them from other hosts. */
final class MockHub implements AutoCloseable {
    record Request(String method, String path, boolean toStorage, String authorization, String range) {}

    final Map<String, Path> models = new ConcurrentHashMap<>();
    final List<Request> requests = new CopyOnWriteArrayList<>();

    /** Statuses with which to answer the next requests. */
    final Queue<Integer> refusals = new ConcurrentLinkedQueue<>();

    volatile String main = "a".repeat(40);
    volatile String errorCode = "";
    volatile int storageBudget = Integer.MAX_VALUE;
    volatile int bytesPerConnection = Integer.MAX_VALUE;
    volatile boolean ignoresRanges;
    volatile boolean damages;

    /** As a mirror does. */
    volatile boolean givesBareNotFound;

    private final HttpServer hub = start();
    private final HttpServer storage = start();

    MockHub() throws IOException {}

    String address() {
        return addressOf(hub);
    }

    private static String addressOf(HttpServer server) {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private HttpServer start() throws IOException {
        HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                answer(exchange, server == storage);
            }
        });
        server.start();
        return server;
    }

    private void answer(HttpExchange exchange, boolean toStorage) throws IOException {
        String path = exchange.getRequestURI().getRawPath();
        var asked = exchange.getRequestHeaders();
        var request = new Request(
                exchange.getRequestMethod(), path, toStorage, asked.getFirst("Authorization"), asked.getFirst("Range"));
        requests.add(request);
        String[] parts = path.replace("/moved/", "/").split("/", 6);
        Path folder = models.get(parts[1] + "/" + parts[2]);
        var headers = exchange.getResponseHeaders();
        // Otherwise each small answer waits for a delayed acknowledgement.
        headers.set("Connection", "close");
        if (!refusals.isEmpty()) {
            headers.set("RateLimit", "\"api\";r=0;t=1");
            headers.set("X-Error-Code", errorCode);
            exchange.sendResponseHeaders(refusals.remove(), -1);
        } else if (folder == null || !Files.exists(folder.resolve(parts[5]))) {
            if (!givesBareNotFound) {
                headers.set("X-Error-Code", folder == null ? "RepoNotFound" : "EntryNotFound");
            }
            exchange.sendResponseHeaders(folder == null ? 401 : 404, -1);
        } else {
            headers.set("X-Repo-Commit", parts[4].length() == 40 ? parts[4] : main);
            serve(exchange, request, Files.readAllBytes(folder.resolve(parts[5])));
        }
    }

    private void serve(HttpExchange exchange, Request request, byte[] file) throws IOException {
        var headers = exchange.getResponseHeaders();
        if (request.toStorage()) {
            sendWeights(exchange, request, file);
        } else if (request.path().matches(".*\\.(safetensors|bin|h5)")) {
            headers.set("X-Linked-Etag", '"' + DigestUtils.sha256Hex(file) + '"');
            headers.set("X-Linked-Size", String.valueOf(file.length));
            headers.set("Location", addressOf(storage) + request.path());
            exchange.sendResponseHeaders(302, -1);
        } else if (!request.path().startsWith("/moved/")) {
            headers.set("Location", "/moved" + request.path());
            exchange.sendResponseHeaders(307, -1);
        } else {
            byte[] blob = ArrayUtils.addAll(("blob " + file.length + "\0").getBytes(US_ASCII), file);
            headers.set("ETag", "W/\"" + DigestUtils.sha1Hex(blob) + '"');
            headers.set("Content-Length", String.valueOf(file.length));
            boolean head = request.method().equals("HEAD");
            exchange.sendResponseHeaders(200, head ? -1 : file.length);
            if (!head) {
                exchange.getResponseBody().write(file);
            }
        }
    }

    private synchronized void sendWeights(HttpExchange exchange, Request request, byte[] file) throws IOException {
        int from = request.range() == null || ignoresRanges
                ? 0
                : Integer.parseInt(request.range().replaceAll("\\D", ""));
        int length = Math.min(file.length - from, Math.min(bytesPerConnection, storageBudget));
        storageBudget = storageBudget - length;
        if (damages) {
            file[file.length - 1] ^= 1;
        }
        exchange.sendResponseHeaders(from == 0 ? 200 : 206, file.length - from);
        exchange.getResponseBody().write(file, from, length);
        exchange.getResponseBody().flush();
    }

    @Override
    public void close() {
        hub.stop(0);
        storage.stop(0);
    }
}
