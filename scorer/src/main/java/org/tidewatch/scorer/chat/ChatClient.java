package org.tidewatch.scorer.chat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.UncheckedIOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.tidewatch.core.Json;
import org.tidewatch.core.NetworkErrors;
import org.tidewatch.core.RetryAfter;
import org.tidewatch.core.TidewatchException;

/** Sends requests, and tries again while the server is busy or away. It follows no redirect and quotes no reply. */
final class ChatClient {
    private static final int ATTEMPTS = 6;
    private static final long LONGEST_WAIT_SECONDS = 60;
    private static final Set<Integer> ABOUT_THE_REQUEST = Set.of(400, 413, 422);
    private static final Set<Integer> PASSING = Set.of(408, 409, 429);
    private static final Set<String> CUT_OFF = Set.of("length", "content_filter");

    private final Endpoint endpoint;
    private final Duration firstWait;
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    ChatClient(Endpoint endpoint, Duration firstWait) {
        this.endpoint = endpoint;
        this.firstWait = firstWait;
    }

    /** What the model said, or nothing if the server refused this request, as a content filter does. */
    Optional<String> reply(String body) throws InterruptedException {
        for (int attempt = 1; ; attempt++) {
            long wait = firstWait.toMillis() << (attempt - 1);
            String cause;
            try {
                HttpResponse<byte[]> response = send(body);
                int status = response.statusCode();
                if (status / 100 == 2) {
                    return Optional.of(contentOf(response.body()));
                } else if (ABOUT_THE_REQUEST.contains(status)) {
                    return Optional.empty();
                }
                cause = "answered with " + NetworkErrors.ofStatus(status);
                if (status < 500 && !PASSING.contains(status)) {
                    throw failure(cause + ". Check " + Endpoint.URL + ", " + Endpoint.KEY + " and the model's name");
                }
                long asked = RetryAfter.in(response.headers()).toSeconds();
                wait = Math.max(wait, TimeUnit.SECONDS.toMillis(Math.min(asked, LONGEST_WAIT_SECONDS)));
            } catch (ExecutionException e) {
                cause = "could not be reached: " + NetworkErrors.ofHttp(e);
            } catch (TimeoutException e) {
                cause = "gave no answer within " + endpoint.timeout().toSeconds() + " s (" + Endpoint.TIMEOUT + ")";
            }
            if (attempt == ATTEMPTS) {
                throw failure(cause + ", at the last of " + ATTEMPTS + " attempts");
            }
            Thread.sleep(wait);
        }
    }

    TidewatchException failure(String what) {
        return new TidewatchException("The chat server at " + endpoint.url().getHost() + " " + what + ".");
    }

    private HttpResponse<byte[]> send(String body) throws InterruptedException, ExecutionException, TimeoutException {
        HttpRequest.Builder request = HttpRequest.newBuilder(endpoint.url())
                .header("Content-Type", "application/json")
                .header("User-Agent", "Tidewatch")
                .POST(HttpRequest.BodyPublishers.ofByteArray(body.getBytes(StandardCharsets.UTF_8)));
        if (endpoint.key() != null) {
            request.header("Authorization", "Bearer " + endpoint.key().value());
        }
        // A request's own timeout would not cover a body that stalls.
        var pending = client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray());
        try {
            return pending.get(endpoint.timeout().toMillis(), TimeUnit.MILLISECONDS);
        } finally {
            pending.cancel(true);
        }
    }

    private String contentOf(byte[] body) {
        String fault = "answered with something other than a chat completion. Check " + Endpoint.URL;
        JsonNode choice;
        try {
            JsonNode completion = Json.read(body, JsonNode.class);
            choice = completion.at("/choices/0");
        } catch (UncheckedIOException e) {
            throw failure(fault);
        }
        if (!choice.isObject()) {
            throw failure(fault);
        }
        // What the server cut off may hold a draft of the answer.
        boolean cutOff = CUT_OFF.contains(choice.path("finish_reason").asText(""));
        return cutOff ? "" : choice.at("/message/content").asText("");
    }
}
