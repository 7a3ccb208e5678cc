package org.tidewatch.web.validation;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Category;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.LabelSet;
import org.tidewatch.core.validation.Purpose;
import org.tidewatch.sink.evidence.SamplePost;
import org.tidewatch.sink.evidence.StoredSample;
import org.tidewatch.sink.series.StoredDataSet;
import org.tidewatch.web.http.Times;

/**
 * What a sample was drawn from, and how far its labelling is.
 *
 * @param custom the task, if it is the user's own
 * @param purpose null unless it is for a category, whose signal it helps to make or test
 * @param current whether its version is the topic's newest, so that it corrects what is counted now
 * @param revision rises with every change to its labels
 * @param gone posts whose text is no longer held
 */
record SampleSummary(
        long id,
        String task,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Custom custom,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Purpose purpose,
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

    /** The guide and the meanings are empty unless the team has defined it as a category. */
    record Custom(String description, boolean exclusive, List<String> labels, String guide, List<String> meanings) {
        static @Nullable Custom of(StoredSample sample) {
            LabelSet task = sample.task();
            Category category = sample.category();
            if (category != null) {
                List<String> meanings =
                        task.labels().stream().map(category::meaningOf).toList();
                return new Custom(category.description(), task.exclusive(), task.labels(), category.guide(), meanings);
            }
            return task instanceof CustomTask custom
                    ? new Custom(custom.description(), custom.exclusive(), custom.labels(), "", List.of())
                    : null;
        }
    }

    static SampleSummary of(StoredSample sample, List<SamplePost> posts, StoredDataSet stored) {
        CustomTask custom = sample.task() instanceof CustomTask own ? own : null;
        SeriesVersion version = sample.version();
        List<SeriesVersion> versions = stored.versionsOf(version.topic());
        return new SampleSummary(
                sample.id(),
                sample.task().id(),
                Custom.of(sample),
                sample.purpose(),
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
