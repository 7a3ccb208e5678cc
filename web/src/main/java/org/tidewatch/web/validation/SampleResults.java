package org.tidewatch.web.validation;

import static org.tidewatch.web.validation.SampleSummary.count;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.validation.Agreement;
import org.tidewatch.core.validation.Coded;
import org.tidewatch.core.validation.Correction;
import org.tidewatch.core.validation.Interval;
import org.tidewatch.sink.evidence.SamplePost;
import org.tidewatch.sink.evidence.StoredSample;
import org.tidewatch.sink.series.StoredDataSet;

/**
 * What a sample's labels show. It says nothing of any one post.
 *
 * @param population how many posts the sample stands for
 * @param resolvable disagreements whose text is still held
 */
record SampleResults(
        SampleSummary sample,
        long population,
        long resolvable,
        List<CoderProgress> coders,
        Agreement agreement,
        List<Signal> signals) {

    /**
     * {@code flagged} counts the whole sample, labelled or not, and so reveals nothing as labelling goes on.
     * {@code flaggedLabelled} would tell a coder what the model made of the last post, so it is null until that ends.
     */
    record Signal(
            String signal,
            long flagged,
            @Nullable Long flaggedLabelled,
            Correction.Status status,
            String reason,
            @Nullable Interval precision,
            @Nullable Interval recall,
            Agreement agreement) {}

    static SampleResults of(StoredSample sample, List<SamplePost> posts, StoredDataSet stored) {
        List<Coded> coded = SamplePost.coded(posts);
        List<SamplePost> compared = SampleSummary.comparable(sample, posts);
        List<Coded> pairs = SamplePost.coded(compared);
        return new SampleResults(
                SampleSummary.of(sample, posts, stored),
                Math.round(sample.frame().posts()),
                count(compared, DisputeEndpoints::resolvable),
                LabelEndpoints.codersOf(posts).stream()
                        .map(coder -> CoderProgress.of(coder, posts))
                        .toList(),
                Agreement.of(pairs),
                Correction.ofEach(sample.task(), sample.frame(), coded).entrySet().stream()
                        .map(each -> new Signal(
                                each.getKey(),
                                count(posts, post -> post.signals().contains(each.getKey())),
                                sample.closed() ? flaggedAmong(coded, each.getKey()) : null,
                                each.getValue().status(),
                                each.getValue().reason(),
                                each.getValue().precision(),
                                each.getValue().recall(),
                                Agreement.on(each.getKey(), pairs)))
                        .toList());
    }

    private static Long flaggedAmong(List<Coded> coded, String signal) {
        return coded.stream()
                .filter(post -> !post.skipped() && post.signals().contains(signal))
                .count();
    }
}
