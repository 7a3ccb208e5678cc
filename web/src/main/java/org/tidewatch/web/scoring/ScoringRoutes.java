package org.tidewatch.web.scoring;

import io.javalin.http.BadRequestResponse;
import io.javalin.http.ContentTooLargeResponse;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.access.Role;
import org.tidewatch.core.language.LanguageTags;
import org.tidewatch.core.place.PlaceFinder;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.post.PlainText;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.sink.series.DataSets;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.JsonBody;
import org.tidewatch.web.http.Route;

/**
 * {@code POST /score}: what the command {@code score} prints, for texts in a request.
 *
 * @param places the server's own settings; null to find none
 */
public record ScoringRoutes(
        ScoringQueue queue, DataSets dataSets, @Nullable PlaceSettings places) implements Feature {
    static final int MOST_TEXTS = 1000;
    static final int MOST_BYTES = 1 << 20;

    record Request(List<String> texts, @Nullable String language) {}

    record Response(String model, List<Result> results) {}

    record Result(String language, List<String> places, Map<String, Float> scores, List<String> signals) {}

    @Override
    public List<Route> routes() {
        return List.of(Route.post("/api/v1/score", Role.VIEWER, this::score));
    }

    @Override
    public void close() {
        queue.close();
    }

    /** Those of the live run, if there is one. Null if places are turned off. */
    private @Nullable PlaceSettings placeSettings() {
        List<Plan> plans = dataSets.plansOf(DataSet.LIVE.id());
        return plans.isEmpty() ? places : plans.get(plans.size() - 1).placeSettings();
    }

    private void score(Context context) {
        Request request = JsonBody.bind(JsonBody.tree(context, MOST_BYTES), Request.class);
        if (request.texts().isEmpty()) {
            throw new BadRequestResponse("'texts' is empty.");
        }
        if (request.texts().size() > MOST_TEXTS) {
            throw new ContentTooLargeResponse("'texts' has %s texts, and the limit is %s."
                    .formatted(request.texts().size(), MOST_TEXTS));
        }
        List<Passage> passages = request.texts().stream()
                .map(text -> RequestLanguage.passageOf(text, request.language()))
                .toList();
        List<Scores> scores = queue.score(passages);
        PlaceSettings settings = placeSettings();
        PlaceFinder finder = settings == null ? null : new PlaceFinder(settings);
        List<Result> results = IntStream.range(0, passages.size())
                .mapToObj(i -> new Result(
                        LanguageTags.orUndetermined(passages.get(i).language()),
                        finder == null
                                ? List.of()
                                : finder.namedIn(
                                        PlainText.of(passages.get(i).text()),
                                        passages.get(i).language()),
                        scores.get(i).probabilities(),
                        scores.get(i).signals()))
                .toList();
        context.json(new Response(queue.fingerprint(), results));
    }
}
