package org.tidewatch.ingest.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Json;
import org.tidewatch.core.http.Requests;
import org.tidewatch.core.settings.Addresses;
import org.tidewatch.core.settings.Secret;

/**
 * Requests and streams through Java's default proxy selector and trust store. A token travels only over TLS or to this
 * computer, and no redirect is followed, so it reaches no host but the one named.
 */
public final class Http {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private static final Pattern TOKEN = Pattern.compile("\\p{Graph}+");

    private final Requests requests = new Requests();

    interface Step<T> {
        T run() throws IOException, InterruptedException;
    }

    /** A successful reply. */
    public record Reply(HttpResponse<byte[]> response) {
        public JsonNode json() throws SourceFault {
            try {
                return Payloads.parse(new String(response.body(), UTF_8));
            } catch (Unreadable e) {
                throw new SourceFault(
                        SourceFault.Kind.REFUSED,
                        place(response.uri()) + " did not answer with JSON; check the address");
            }
        }
    }

    /** The address of a path below a base address, which may have a path of its own. */
    public static URI below(URI base, String pathAndQuery) {
        return URI.create(base.toString().replaceFirst("/+$", "") + pathAndQuery);
    }

    /** Host and port only, since the rest of an address may hold a credential. */
    public static String place(URI address) {
        return address.getHost() + (address.getPort() < 0 ? "" : ":" + address.getPort());
    }

    public static String encode(String value) {
        return URLEncoder.encode(value, UTF_8).replace("+", "%20");
    }

    public Reply get(URI address, @Nullable Secret token) throws SourceFault, InterruptedException {
        return send(address, request(address, token));
    }

    public Reply post(URI address, Secret token, Object json) throws SourceFault, InterruptedException {
        return send(
                address,
                request(address, token)
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofByteArray(Json.write(json))));
    }

    public Inbox openLines(URI address, Secret token) throws SourceFault, InterruptedException {
        HttpRequest.Builder request = request(address, token);
        var response = attempt(address, () -> requests.send(request, HttpResponse.BodyHandlers.ofPublisher(), TIMEOUT));
        var inbox = new LineInbox(address);
        response.body().subscribe(inbox);
        if (response.statusCode() != 200) {
            inbox.close();
            throw Faults.refusal(address, response);
        }
        return inbox;
    }

    public SocketInbox openSocket(URI address, @Nullable Secret token) throws SourceFault, InterruptedException {
        WebSocket.Builder builder = requests.newSocket(TIMEOUT);
        headers(address, token).forEach(builder::header);
        var inbox = new SocketInbox(address);
        try {
            inbox.opened(await(address, builder.buildAsync(address, inbox.listener())));
            return inbox;
        } catch (SourceFault | InterruptedException e) {
            inbox.close();
            throw e;
        }
    }

    static <T> T await(URI address, Future<T> pending) throws SourceFault, InterruptedException {
        return attempt(address, () -> Requests.await(pending, TIMEOUT));
    }

    private static <T> T attempt(URI address, Step<T> step) throws SourceFault, InterruptedException {
        try {
            return step.run();
        } catch (IOException e) {
            throw Faults.of(address, e);
        }
    }

    private Reply send(URI address, HttpRequest.Builder request) throws SourceFault, InterruptedException {
        HttpResponse<byte[]> response = attempt(address, () -> requests.send(request, TIMEOUT));
        if (response.statusCode() / 100 != 2) {
            throw Faults.refusal(address, response);
        }
        return new Reply(response);
    }

    private static HttpRequest.Builder request(URI address, @Nullable Secret token) throws SourceFault {
        HttpRequest.Builder builder = HttpRequest.newBuilder(address);
        headers(address, token).forEach(builder::header);
        return builder;
    }

    static Map<String, String> headers(URI address, @Nullable Secret token) throws SourceFault {
        if (token == null) {
            return Map.of();
        }
        boolean encrypted = Set.of("https", "wss").contains(address.getScheme());
        if (!encrypted && !Addresses.isLoopback(String.valueOf(address.getHost()))) {
            throw new SourceFault(
                    SourceFault.Kind.SETTINGS,
                    "the token is not sent to " + place(address) + " unencrypted; use an https address");
        }
        // Java's own complaint about a header would quote it.
        if (!TOKEN.matcher(token.value()).matches()) {
            throw new SourceFault(SourceFault.Kind.SETTINGS, "the token is empty, or holds a space or a line break");
        }
        return Map.of("Authorization", "Bearer " + token.value());
    }
}
