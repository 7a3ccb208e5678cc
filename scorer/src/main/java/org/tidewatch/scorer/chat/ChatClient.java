package org.tidewatch.scorer.chat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import org.tidewatch.core.Json;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.http.NetworkErrors;
import org.tidewatch.core.http.Requests;
import org.tidewatch.core.http.RetryPolicy;

/** Sends requests, and tries again while the server is busy or away. It follows no redirect and quotes no reply. */
final class ChatClient {
    private static final int ATTEMPTS = 6;
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);
    private static final Set<Integer> ABOUT_THE_REQUEST = Set.of(400, 413, 422);
    private static final Set<String> CUT_OFF = Set.of("length", "content_filter");

    private final Endpoint endpoint;
    private final RetryPolicy retries;
    private final Requests requests = new Requests();

    ChatClient(Endpoint endpoint, Duration firstWait) {
        this.endpoint = endpoint;
        this.retries = new RetryPolicy(firstWait, LONGEST_WAIT);
    }

    /** What the model said, or nothing if the server refused this request, as a content filter does. */
    Optional<String> reply(String body) throws InterruptedException {
        String last = ", at the last of " + ATTEMPTS + " attempts";
        HttpResponse<byte[]> response;
        try {
            response = retries.send(ATTEMPTS, true, () -> send(body), (status, pause) -> {});
        } catch (HttpTimeoutException e) {
            throw failure(
                    "gave no answer within " + endpoint.timeout().toSeconds() + " s (" + Endpoint.TIMEOUT + ")" + last);
        } catch (IOException e) {
            throw failure("could not be reached: " + NetworkErrors.ofHttp(e) + last);
        }
        int status = response.statusCode();
        if (status / 100 == 2) {
            return Optional.of(contentOf(response.body()));
        } else if (ABOUT_THE_REQUEST.contains(status)) {
            return Optional.empty();
        }
        String advice = ". Check " + Endpoint.URL + ", " + Endpoint.KEY + " and the model's name";
        throw failure(
                "answered with " + NetworkErrors.ofStatus(status) + (RetryPolicy.isTemporary(status) ? last : advice));
    }

    TidewatchException failure(String what) {
        return new TidewatchException("The chat server at " + endpoint.url().getHost() + " " + what + ".");
    }

    private HttpResponse<byte[]> send(String body) throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(endpoint.url())
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofByteArray(body.getBytes(StandardCharsets.UTF_8)));
        if (endpoint.key() != null) {
            request.header("Authorization", "Bearer " + endpoint.key().value());
        }
        return requests.send(request, endpoint.timeout());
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
