package org.tidewatch.web.validation;

import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.javalin.http.NotFoundResponse;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tidewatch.sink.evidence.Labels;
import org.tidewatch.sink.evidence.SamplePost;
import org.tidewatch.sink.evidence.StoredSample;
import org.tidewatch.sink.series.DataSets;
import org.tidewatch.web.http.JsonBody;
import org.tidewatch.web.http.Parameters;

/** Shows both coders' labels where they differ, though still not the model's, and takes the label they settle on. */
record DisputeEndpoints(DataSets dataSets, Labels labels, SampleEndpoints samples) {
    record Shown(
            int position,
            String text,
            Map<String, Set<String>> labels,
            @Nullable Set<String> signals) {}

    /** {@code previous} and {@code nextResolved} are positions to go back to. With no post, the latter is the first. */
    record Turn(
            @Nullable Shown post,
            @Nullable Integer previous,
            @Nullable Integer nextResolved,
            long resolved,
            long left) {}

    record Resolution(
            Integer position,
            List<String> signals,
            @Nullable JsonNode replaces) {}

    static boolean resolvable(SamplePost post) {
        return post.readable() && post.coded().disputed();
    }

    void show(Context context) {
        var parameters = new Parameters(context, "dataset", "position", "after");
        StoredSample sample = SampleEndpoints.closed(samples.find(context, parameters.dataSet(dataSets)));
        List<SamplePost> posts =
                disagreedOn(sample).stream().filter(SamplePost::readable).toList();
        Optional<Integer> asked = Answers.position(parameters, "position");
        int after = Answers.position(parameters, "after").orElse(0);
        Optional<Shown> shown = posts.stream()
                .filter(post -> asked.map(position -> position == post.position())
                        .orElse(post.position() > after && resolvable(post)))
                .findFirst()
                .flatMap(post -> labels.textOf(sample, post.position())
                        .map(text -> new Shown(post.position(), text, post.labels(), post.resolved())));
        shown.ifPresent(post -> samples.log(context, "sample.view", sample, ", post " + post.position()));
        int at = shown.map(Shown::position).orElse(Integer.MAX_VALUE);
        long left = SampleSummary.count(posts, DisputeEndpoints::resolvable);
        context.json(new Turn(
                shown.orElse(null),
                posts.stream()
                        .map(SamplePost::position)
                        .filter(position -> position < at)
                        .max(Integer::compare)
                        .orElse(null),
                posts.stream()
                        .filter(post -> post.resolved() != null)
                        .map(SamplePost::position)
                        .filter(position -> shown.isEmpty() || position > at)
                        .findFirst()
                        .orElse(null),
                posts.size() - left,
                left));
    }

    void resolve(Context context) {
        StoredSample sample = SampleEndpoints.closed(samples.find(context));
        Resolution resolution = JsonBody.read(context, Resolution.class);
        if (disagreedOn(sample).stream().noneMatch(post -> post.position() == resolution.position())) {
            throw new NotFoundResponse("The coders did not disagree on a post " + resolution.position() + ".");
        }
        Set<String> signals = Answers.signals(sample.task(), resolution.signals());
        labels.resolve(
                sample,
                resolution.position(),
                signals,
                Answers.unchanged(resolution.replaces(), signals, "The resolution of this post"));
        samples.log(context, "sample.resolve", sample, ", post " + resolution.position());
        context.status(HttpStatus.NO_CONTENT);
    }

    private List<SamplePost> disagreedOn(StoredSample sample) {
        return labels.postsOf(sample).stream()
                .filter(post -> post.resolved() != null || post.coded().disputed())
                .toList();
    }
}
