package org.tidewatch.web.validation;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.sink.evidence.SamplePost;
import org.tidewatch.sink.evidence.StoredSample;
import org.tidewatch.sink.series.StoredDataSet;
import org.tidewatch.web.http.Times;

/**
 * What a sample was drawn from, and how far its labelling is.
 *
 * @param custom the task, if it is the user's own
 * @param current whether its version is the topic's newest, so that it corrects what is counted now
 * @param revision rises with every change to its labels
 * @param gone posts whose text is no longer held
 */
record SampleSummary(
        long id,
        String task,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Custom custom,
        String topic,
        @JsonUnwrapped Slice slice,
        String version,
        String model,
        boolean current,
        String from,
        String to,
        long seed,
        boolean closed,
        long revision,
        int size,
        long labelled,
        long disputed,
        long gone) {

    record Custom(String description, boolean exclusive, List<String> labels) {}

    static SampleSummary of(StoredSample sample, List<SamplePost> posts, StoredDataSet stored) {
        CustomTask custom = sample.task() instanceof CustomTask own ? own : null;
        SeriesVersion version = sample.version();
        List<SeriesVersion> versions = stored.versionsOf(version.topic());
        return new SampleSummary(
                sample.id(),
                sample.task().id(),
                custom == null ? null : new Custom(custom.description(), custom.exclusive(), custom.labels()),
                version.topic(),
                sample.slice(),
                version.id(),
                custom == null ? version.model() : custom.version(),
                versions.indexOf(version) == versions.size() - 1 && !sample.superseded(),
                Times.local(sample.span().from(), stored.calendar()),
                Times.local(sample.span().to() - 1, stored.calendar()),
                sample.seed(),
                sample.closed(),
                sample.revision(),
                posts.size(),
                count(posts, post -> !post.labels().isEmpty()),
                count(disclosed(sample, posts), post -> post.coded().disputed()),
                count(posts, post -> !post.readable()));
    }

    /** The posts that results may rest on. There are none while labelling goes on, because a figure that moved with each
     * answer would tell the coder what the model or the other coder had made of that post. */
    static List<SamplePost> disclosed(StoredSample sample, List<SamplePost> posts) {
        return sample.closed() ? posts : List.of();
    }

    static long count(List<SamplePost> posts, Predicate<SamplePost> condition) {
        return posts.stream().filter(condition).count();
    }
}
