package org.tidewatch.web.scoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.javalin.http.ContentTooLargeResponse;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.tidewatch.core.access.Role;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.web.access.Access;
import org.tidewatch.web.http.ApiJson;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.GoogleError;
import org.tidewatch.web.http.JsonBody;
import org.tidewatch.web.http.Route;

/** Answers the clients of Google's Perspective API, from our own model. */
public record PerspectiveRoutes(ScoringQueue queue, Access access) implements Feature {
    /** Sentences and languages count too. */
    private static final int MOST_PASSAGES = 5000;

    /** A batch must show a key within these, which the server has received before it calls a handler. */
    private static final int UNCHECKED_BYTES = 3 * 1024;

    private record Accepted(BatchParts.Call call, Analysis analysis, int from, int to) {}

    @Override
    public List<Route> routes() {
        return List.of(
                Route.openToAnyone("/$discovery/rest", this::describe),
                Route.post("/v1alpha1/comments:analyze", Role.VIEWER, this::analyze),
                // Google's clients put the key in each part, so the handler asks for it.
                new Route(HandlerType.POST, "/batch", null, Route.Guests.NOTHING, this::analyzeBatch));
    }

    private void describe(Context context) throws IOException {
        try (InputStream file = PerspectiveRoutes.class.getResourceAsStream("discovery.json")) {
            String root = access.site().origin(context) + "/";
            context.json(((ObjectNode) ApiJson.MAPPER.readTree(file))
                    .put("rootUrl", root)
                    .put("baseUrl", root));
        }
    }

    private void analyze(Context context) {
        var analysis = new Analysis(AnalyzeRequest.of(JsonBody.tree(context, ScoringRoutes.MOST_BYTES)));
        context.json(analysis.answer(score(analysis.passages())));
    }

    /** A call that is refused leaves the others alone. Answers are matched to calls by id, not by order. */
    private void analyzeBatch(Context context) throws IOException {
        var answers = new BatchParts();
        var accepted = new ArrayList<Accepted>();
        var passages = new ArrayList<Passage>();
        for (BatchParts.Call call : admittedCalls(context)) {
            try {
                var analysis = new Analysis(
                        AnalyzeRequest.of(JsonBody.parse(call.body().getBytes(UTF_8))));
                int from = passages.size();
                passages.addAll(analysis.passages());
                accepted.add(new Accepted(call, analysis, from, passages.size()));
            } catch (HttpResponseException e) {
                refuse(answers, call, e);
            }
        }
        List<Scores> scores = score(passages);
        for (Accepted one : accepted) {
            try {
                ObjectNode answer = one.analysis().answer(scores.subList(one.from(), one.to()));
                answers.answer(one.call(), 200, ApiJson.MAPPER.writeValueAsString(answer));
            } catch (HttpResponseException e) {
                refuse(answers, one.call(), e);
            }
        }
        context.contentType(answers.contentType()).result(answers.body());
    }

    private List<Scores> score(List<Passage> passages) {
        if (passages.size() > MOST_PASSAGES) {
            throw new ContentTooLargeResponse("The request has %s comments and sentences, and the limit is %s."
                    .formatted(passages.size(), MOST_PASSAGES));
        }
        return queue.score(passages);
    }

    /** Only a caller with a key is waited for, or may fill the heap with megabytes. */
    private List<BatchParts.Call> admittedCalls(Context context) {
        String forAll = Objects.requireNonNullElse(Access.sentToken(context), "");
        byte[] start = JsonBody.next(context, UNCHECKED_BYTES);
        access.require(Objects.requireNonNullElse(BatchParts.firstKeyIn(start), forAll))
                .attachTo(context);
        List<BatchParts.Call> calls =
                BatchParts.read(context.contentType(), JsonBody.bytes(context, start, 4 * ScoringRoutes.MOST_BYTES));
        calls.stream()
                .map(call -> Objects.requireNonNullElse(call.key(), forAll))
                .distinct()
                .forEach(access::require);
        if (calls.size() > ScoringRoutes.MOST_TEXTS) {
            throw new ContentTooLargeResponse(
                    "The batch has %s calls, and the limit is %s.".formatted(calls.size(), ScoringRoutes.MOST_TEXTS));
        }
        return calls;
    }

    private static void refuse(BatchParts answers, BatchParts.Call call, HttpResponseException cause)
            throws IOException {
        answers.answer(call, cause.getStatus(), ApiJson.MAPPER.writeValueAsString(GoogleError.bodyOf(cause)));
    }
}
