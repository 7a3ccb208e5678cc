package org.tidewatch.web.validation;

import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.ConflictResponse;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.javalin.http.NotFoundResponse;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.sink.evidence.Labels;
import org.tidewatch.sink.evidence.SamplePost;
import org.tidewatch.sink.evidence.StoredSample;
import org.tidewatch.sink.series.DataSets;
import org.tidewatch.web.http.Caller;
import org.tidewatch.web.http.JsonBody;
import org.tidewatch.web.http.Parameters;

/** Gives a coder one post at a time, with its text and their own label and nothing else. */
record LabelEndpoints(DataSets dataSets, Labels labels, SampleEndpoints samples) {
    private static final int CODERS = 2;
    private static final String CLOSED = "The labelling of this sample is finished, so it takes no more labels.";

    record Shown(int position, String text, @Nullable Set<String> signals, boolean skipped) {}

    /** {@code previous} and {@code nextSkipped} are positions that the coder may go back to. */
    record Turn(
            @Nullable Shown post,
            @Nullable Integer previous,
            @Nullable Integer nextSkipped,
            CoderProgress progress) {}

    /** With no signals, the post is skipped. */
    record Label(
            @Nullable String coder,
            Integer position,
            @Nullable List<String> signals,
            @Nullable JsonNode replaces) {}

    record Merge(String coder, String into) {}

    static boolean awaits(SamplePost post, String coder) {
        return post.readable() && !post.seenBy(coder) && post.labels().size() < CODERS;
    }

    void show(Context context) {
        var parameters = new Parameters(context, "dataset", "coder", "position");
        StoredSample sample = samples.find(context, parameters.dataSet(dataSets));
        if (sample.closed()) {
            throw new ConflictResponse(CLOSED);
        }
        List<SamplePost> posts = labels.postsOf(sample);
        String coder =
                Coders.nameOf(Caller.of(context), parameters.single("coder").orElse(null), posts);
        List<SamplePost> seen = posts.stream()
                .filter(post -> post.readable() && post.seenBy(coder))
                .toList();
        Optional<Integer> asked = Answers.position(parameters, "position");
        Optional<Shown> shown = Stream.concat(
                        seen.stream().filter(post -> asked.equals(Optional.of(post.position()))),
                        posts.stream().filter(post -> awaits(post, coder)))
                .map(post -> shown(sample, post, coder))
                .filter(Optional::isPresent)
                .map(Optional::get)
                .findFirst();
        shown.ifPresent(post ->
                samples.log(context, "sample.view", sample, ", post " + post.position() + ", as coder " + coder));
        int at = shown.map(Shown::position).orElse(Integer.MAX_VALUE);
        context.json(new Turn(
                shown.orElse(null),
                seen.stream()
                        .map(SamplePost::position)
                        .filter(position -> position < at)
                        .max(Integer::compare)
                        .orElse(null),
                seen.stream()
                        .filter(post -> post.skippers().contains(coder))
                        .map(SamplePost::position)
                        .filter(position -> shown.isEmpty() || position > at)
                        .findFirst()
                        .orElse(null),
                CoderProgress.of(coder, posts)));
    }

    void label(Context context) {
        StoredSample sample = samples.find(context);
        Label label = JsonBody.read(context, Label.class);
        List<SamplePost> posts = labels.postsOf(sample);
        String coder = Coders.nameOf(Caller.of(context), label.coder(), posts);
        if (posts.stream().noneMatch(post -> post.position() == label.position())) {
            throw new NotFoundResponse("The sample has no post " + label.position() + ".");
        }
        Set<String> signals = label.signals() == null ? null : Answers.signals(sample.task(), label.signals());
        // A skip replaces nothing.
        JsonNode replaces = signals == null ? null : label.replaces();
        if (!labels.give(
                sample,
                label.position(),
                coder,
                signals,
                Answers.unchanged(replaces, signals, "Your label of this post"))) {
            throw new ConflictResponse(CLOSED);
        }
        context.status(HttpStatus.NO_CONTENT);
    }

    /** For a person who labelled under two names, and would otherwise count as two coders who agree. */
    void merge(Context context) {
        StoredSample sample = samples.find(context);
        Merge merge = JsonBody.read(context, Merge.class);
        Parameters.oneOf("coder", merge.into(), Coders.of(labels.postsOf(sample)));
        if (merge.coder().equals(merge.into())) {
            throw new BadRequestResponse("Choose two different names.");
        }
        labels.mergeCoder(sample, merge.coder(), merge.into());
        samples.log(context, "sample.merge", sample, ", coder " + merge.coder() + " into " + merge.into());
        context.status(HttpStatus.NO_CONTENT);
    }

    private Optional<Shown> shown(StoredSample sample, SamplePost post, String coder) {
        return labels.textOf(sample, post.position())
                .map(text -> new Shown(
                        post.position(),
                        text,
                        post.labels().get(coder),
                        post.skippers().contains(coder)));
    }
}
