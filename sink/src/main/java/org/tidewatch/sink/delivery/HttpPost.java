package org.tidewatch.sink.delivery;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.Set;
import org.tidewatch.core.http.NetworkErrors;
import org.tidewatch.core.http.Requests;
import org.tidewatch.core.http.RetryAfter;
import org.tidewatch.core.settings.Secret;
import org.tidewatch.sink.delivery.Attempt.Result;

/** Posts JSON to a secret URL. It follows no redirect, and reads nothing of a reply that could echo a secret. */
final class HttpPost {
    private static final Set<Integer> ABOUT_THE_MESSAGE = Set.of(400, 413, 415, 422);

    private final URI url;
    private final Requests requests = new Requests();

    HttpPost(Secret url) {
        this.url = URI.create(url.value());
    }

    Attempt send(String json, Map<String, String> headers) throws InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(url)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(json));
        headers.forEach(request::header);
        try {
            return outcomeOf(requests.send(request, HttpResponse.BodyHandlers.discarding(), Channel.TIMEOUT));
        } catch (IOException e) {
            return new Attempt(Result.UNAVAILABLE, url.getHost() + ": " + NetworkErrors.ofHttp(e));
        }
    }

    private Attempt outcomeOf(HttpResponse<Void> response) {
        int status = response.statusCode();
        if (status / 100 == 2) {
            return Attempt.DELIVERED;
        }
        Result result = ABOUT_THE_MESSAGE.contains(status) ? Result.REFUSED : Result.UNAVAILABLE;
        return new Attempt(
                status == 410 ? Result.GONE : result,
                url.getHost() + " answered with " + NetworkErrors.ofStatus(status),
                RetryAfter.in(response.headers()));
    }
}
