package org.tidewatch.web.scoring;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.ContentTooLargeResponse;
import io.javalin.http.Context;
import io.javalin.http.TooManyRequestsResponse;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.access.Role;
import org.tidewatch.research.lime.ExplainedText;
import org.tidewatch.research.lime.Lime;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.JsonBody;
import org.tidewatch.web.http.Route;

/**
 * {@code POST /explain}: the words behind a text's scores. One request stands for a thousand texts, so only one is
 * worked on at a time, turn by turn: a pipeline that shares the scorer never waits behind more than one turn of it.
 */
public final class ExplainRoutes implements Feature {
    static final int MOST_SAMPLES = 2000;
    static final int MOST_REQUESTS = 4;

    record Request(
            String text,
            @Nullable String language,
            @Nullable Integer samples,
            @Nullable Long seed) {}

    record Response(String model, @JsonUnwrapped ExplainedText explained) {}

    private final ScoringQueue queue;
    private final Semaphore places = new Semaphore(MOST_REQUESTS);
    private final Lock working = new ReentrantLock(true);

    public ExplainRoutes(ScoringQueue queue) {
        this.queue = queue;
    }

    @Override
    public List<Route> routes() {
        return List.of(Route.post("/api/v1/explain", Role.VIEWER, this::answer));
    }

    @Override
    public void close() {
        queue.close();
    }

    private void answer(Context context) {
        ExplainedText explained = explain(JsonBody.bind(JsonBody.tree(context, JsonBody.USUAL_LIMIT), Request.class));
        context.json(new Response(queue.fingerprint(), explained));
    }

    ExplainedText explain(Request request) {
        int samples = Objects.requireNonNullElse(request.samples(), Lime.USUAL_SAMPLES);
        if (samples < Lime.FEWEST_SAMPLES || samples > MOST_SAMPLES) {
            throw new BadRequestResponse(
                    "'samples' must be from %s to %s.".formatted(Lime.FEWEST_SAMPLES, MOST_SAMPLES));
        }
        if (request.text().isBlank()) {
            throw new BadRequestResponse("The text is empty.");
        }
        Lime.excessOf(request.text()).ifPresent(excess -> {
            throw new ContentTooLargeResponse("The text " + excess + ".");
        });
        if (!places.tryAcquire()) {
            throw new TooManyRequestsResponse(
                    MOST_REQUESTS + " texts are already waiting to be explained. Try again in a moment.");
        }
        working.lock();
        try {
            return new Lime(samples, Objects.requireNonNullElse(request.seed(), 1L))
                    .explain(
                            RequestLanguage.passageOf(request.text(), request.language()),
                            queue::score,
                            queue::inputOf);
        } finally {
            working.unlock();
            places.release();
        }
    }
}
