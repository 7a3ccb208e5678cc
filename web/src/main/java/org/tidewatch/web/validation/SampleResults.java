package org.tidewatch.web.validation;

import static org.tidewatch.web.validation.SampleSummary.count;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.validation.Agreement;
import org.tidewatch.core.validation.Coded;
import org.tidewatch.core.validation.Correction;
import org.tidewatch.core.validation.Interval;
import org.tidewatch.core.validation.LabelCounts;
import org.tidewatch.sink.evidence.SamplePost;
import org.tidewatch.sink.evidence.StoredSample;
import org.tidewatch.sink.series.StoredDataSet;

/**
 * What a sample's labels show. It says nothing of any one post, and nothing of the model's errors until labelling is finished.
 *
 * @param population how many posts the sample stands for
 * @param concealed how many more it could not be drawn from
 * @param resolvable disagreements whose text is still held
 * @param resolved resolutions whose text is still held, so that they can be corrected
 * @param skippedTooOften whether skips keep some signal from being corrected. Coders need this before they finish. It
 *     names no signal, which would tell them what the model made of a skipped post
 */
record SampleResults(
        SampleSummary sample,
        long population,
        long concealed,
        long resolvable,
        long resolved,
        boolean skippedTooOften,
        List<CoderProgress> coders,
        Agreement agreement,
        List<Signal> signals) {

    /**
     * {@code flagged} counts the whole sample, labelled or not. All counts are null until labelling is finished.
     *
     * @param found the posts to which coders gave the signal
     * @param missed those of them that the model did not flag
     */
    record Signal(
            String signal,
            @Nullable Long flagged,
            @Nullable Long flaggedLabelled,
            @Nullable Long found,
            @Nullable Long missed,
            Correction.Status status,
            String reason,
            @Nullable Interval precision,
            @Nullable Interval recall,
            Agreement agreement) {}

    /** Unless they are {@code named}, the coders are only numbered. */
    static SampleResults of(StoredSample sample, List<SamplePost> posts, StoredDataSet stored, boolean named) {
        List<String> coders = Coders.of(posts);
        List<SamplePost> disclosed = SampleSummary.disclosed(sample, posts);
        Map<String, Correction> corrections = Correction.ofEach(sample.task(), sample.frame(), SamplePost.coded(posts));
        List<Coded> coded = SamplePost.coded(disclosed);
        return new SampleResults(
                SampleSummary.of(sample, posts, stored),
                Math.round(sample.frame().posts()),
                Math.round(sample.frame().concealed()),
                count(disclosed, DisputeEndpoints::resolvable),
                count(disclosed, post -> post.readable() && post.resolved() != null),
                sample.purpose() == null && corrections.values().stream().anyMatch(Correction::skippedTooOften),
                coders.stream()
                        .map(coder -> CoderProgress.of(coder, posts)
                                .as(named ? coder : "Coder " + (coders.indexOf(coder) + 1)))
                        .toList(),
                Agreement.of(coded),
                corrections.entrySet().stream()
                        .map(each -> signal(sample, each.getKey(), each.getValue(), posts, coded))
                        .toList());
    }

    private static Signal signal(
            StoredSample sample, String signal, Correction correction, List<SamplePost> posts, List<Coded> coded) {
        Agreement agreement = Agreement.on(signal, coded);
        if (!sample.closed()) {
            return new Signal(
                    signal,
                    null,
                    null,
                    null,
                    null,
                    Correction.Status.UNCORRECTED,
                    "Results are shown once the labelling is finished.",
                    null,
                    null,
                    agreement);
        }
        LabelCounts counts = LabelCounts.of(coded, signal);
        return new Signal(
                signal,
                count(posts, post -> post.signals().contains(signal)),
                counts.flagged(),
                counts.found(),
                counts.missed(),
                correction.status(),
                correction.reason(),
                correction.precision(),
                correction.recall(),
                agreement);
    }
}
