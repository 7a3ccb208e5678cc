package org.tidewatch.core.http;

import java.io.IOException;
import java.net.ProxySelector;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpTimeoutException;
import java.net.http.WebSocket;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Sends HTTP requests and opens WebSockets. It follows no redirect, so a token reaches no host but the one named. Its
 * time limits cover the body too, which those of Java's own client do not. Thread-safe.
 */
public final class Requests {
    private static final String USER_AGENT = "Tidewatch";

    private final @Nullable ProxySelector proxies;
    private @Nullable HttpClient client;

    /** Uses Java's proxy settings. */
    public Requests() {
        this(null);
    }

    public Requests(@Nullable ProxySelector proxies) {
        this.proxies = proxies;
    }

    /** Fails on a reply that is too large to hold. */
    public HttpResponse<byte[]> send(HttpRequest.Builder request, Duration limit)
            throws IOException, InterruptedException {
        return send(request, info -> new LimitedBody(), limit);
    }

    public <T> HttpResponse<T> send(HttpRequest.Builder request, BodyHandler<T> body, Duration limit)
            throws IOException, InterruptedException {
        return send(request, body, limit, () -> 0);
    }

    /** Goes on for as long as {@code received} changes within each {@code limit}. */
    public <T> HttpResponse<T> send(
            HttpRequest.Builder request, BodyHandler<T> body, Duration limit, LongSupplier received)
            throws IOException, InterruptedException {
        return await(
                client().sendAsync(request.setHeader("User-Agent", USER_AGENT).build(), body), limit, received);
    }

    public WebSocket.Builder newSocket(Duration limit) {
        return client().newWebSocketBuilder().connectTimeout(limit).header("User-Agent", USER_AGENT);
    }

    /** Waits for a step of a WebSocket, and cancels it at the limit. */
    public static <T> T await(Future<T> pending, Duration limit) throws IOException, InterruptedException {
        return await(pending, limit, () -> 0);
    }

    private static <T> T await(Future<T> pending, Duration limit, LongSupplier received)
            throws IOException, InterruptedException {
        try {
            while (true) {
                long before = received.getAsLong();
                try {
                    return pending.get(limit.toMillis(), TimeUnit.MILLISECONDS);
                } catch (TimeoutException e) {
                    if (received.getAsLong() == before) {
                        throw new HttpTimeoutException("nothing came for " + limit.toSeconds() + " s");
                    }
                }
            }
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
        } finally {
            pending.cancel(true);
        }
    }

    /** Made at first use, since that loads the trust store and starts a thread. */
    private synchronized HttpClient client() {
        if (client == null) {
            // With HTTP/1.1, giving up on a dead stream also closes its connection.
            var builder = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1);
            client = (proxies == null ? builder : builder.proxy(proxies)).build();
        }
        return client;
    }
}
