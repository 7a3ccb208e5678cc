package org.tidewatch.core.http;

import java.io.IOException;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apache.commons.lang3.ObjectUtils;

/**
 * When to try again: after a pause that doubles with each failure, or the one that the server asks for if that is longer.
 *
 * @param first the pause after the first failure
 * @param longest no pause is longer, whatever the server asks
 */
public record RetryPolicy(Duration first, Duration longest) {
    private static final Set<Integer> BUSY = Set.of(408, 409, 429);

    public interface Attempt<T> {
        HttpResponse<T> send() throws IOException, InterruptedException;
    }

    /** Whether the same request may succeed later. */
    public static boolean isTemporary(int status) {
        return status >= 500 || BUSY.contains(status);
    }

    /** The pause after a failure that follows {@code repeats} others. */
    public Duration pause(int repeats) {
        return ObjectUtils.min(first.multipliedBy(1L << Math.min(repeats, 20)), longest);
    }

    /**
     * Sends again while the answer is a temporary refusal, and gives the last answer.
     *
     * @param unanswered whether to try again too when no answer comes
     * @param onPause is told of each refusal's status, and of the pause that follows it
     */
    public <T> HttpResponse<T> send(
            int attempts, boolean unanswered, Attempt<T> request, BiConsumer<Integer, Duration> onPause)
            throws IOException, InterruptedException {
        for (int attempt = 1; ; attempt++) {
            Duration pause = pause(attempt - 1);
            try {
                HttpResponse<T> response = request.send();
                if (attempt == attempts || !isTemporary(response.statusCode())) {
                    return response;
                }
                pause = ObjectUtils.median(pause, RetryAfter.in(response.headers()), longest);
                onPause.accept(response.statusCode(), pause);
            } catch (IOException e) {
                if (attempt == attempts || !unanswered) {
                    throw e;
                }
            }
            Thread.sleep(pause.toMillis());
        }
    }
}
