package org.tidewatch.web.signals;

import io.javalin.http.ConflictResponse;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.signal.Category;
import org.tidewatch.core.validation.Purpose;
import org.tidewatch.research.categories.CategorySignals;
import org.tidewatch.sink.CategoryStore;
import org.tidewatch.sink.evidence.CategorySamples;
import org.tidewatch.sink.evidence.StoredSample;
import org.tidewatch.sink.series.DataSets;
import org.tidewatch.web.http.Audit;
import org.tidewatch.web.http.JsonBody;
import org.tidewatch.web.http.Parameters;
import org.tidewatch.web.http.RequestKey;

/** Draws a category's random samples, and shows the examples of its signal. */
record PostEndpoints(DataSets dataSets, CategoryStore store, CategoryEndpoints categories, Audit audit) {
    record DrawRequest(String purpose, Integer size) {
        DrawRequest {
            if (size < 10 || size > 5000) {
                throw new IllegalArgumentException("'size' must be from 10 to 5000.");
            }
        }
    }

    /** With no score, time or author. */
    record LabelExamples(String label, List<String> texts) {}

    void draw(Context context) {
        CategorySamples.Population population = populationOf(context);
        DrawRequest request = JsonBody.read(context, DrawRequest.class);
        boolean test = Parameters.oneOf("purpose", request.purpose(), List.of("training", "test"))
                .equals("test");
        long id = store.categorySamples()
                .draw(
                        population,
                        test ? Purpose.TEST : Purpose.TRAINING,
                        request.size(),
                        ThreadLocalRandom.current().nextInt(1_000_000_000),
                        RequestKey.of(context, request))
                .orElseThrow(() -> new ConflictResponse(
                        "This data set holds no more posts to draw for this. Wait for more, or choose another."));
        audit.record(
                context,
                "sample.draw",
                population.dataSetId() + ": sample " + id + " for "
                        + population.category().name());
        context.status(HttpStatus.CREATED).json(Map.of("id", id));
    }

    /** It is a POST, so that no link or prefetch can show them unasked. */
    void examples(Context context) {
        Category category = categories.find(context).category();
        audit.record(context, "examples.view", "posts that the signal " + category.name() + " counts");
        Optional<StoredSample> sample = store.categorySamples().examplesOf(category.name());
        context.json(Map.of(
                "examples",
                category.labels().stream()
                        .map(label -> new LabelExamples(
                                label,
                                sample.map(held -> textsOf(held, category.signal(label)))
                                        .orElse(List.of())))
                        .toList()));
    }

    /** The posts that can be labelled for the request's category in its data set. */
    CategorySamples.Population populationOf(Context context) {
        String dataSetId = categories.dataSet(context).dataSet().id();
        Category category = categories.find(context).category();
        if (category.kind() != Category.Kind.LABELS) {
            throw new ConflictResponse("This signal is not made from labels.");
        }
        List<Plan> plans = dataSets.plansOf(dataSetId);
        return CategorySamples.Population.of(
                        category, dataSetId, plans.get(plans.size() - 1), CategorySignals.languages())
                .orElseThrow(() -> new ConflictResponse("This signal is about the posts that match " + category.query()
                        + ", and this data set has no topic with that query. Add one, or choose another data set."));
    }

    private List<String> textsOf(StoredSample sample, String signal) {
        return store.labels().postsOf(sample).stream()
                .filter(post -> post.signals().contains(signal))
                .flatMap(post -> store.labels().textOf(sample, post.position()).stream())
                .toList();
    }
}
