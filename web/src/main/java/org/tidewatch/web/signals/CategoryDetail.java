package org.tidewatch.web.signals;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.validation.Purpose;
import org.tidewatch.core.validation.SignalReport;
import org.tidewatch.research.categories.CategoryTraining;
import org.tidewatch.sink.CategoryStore;
import org.tidewatch.sink.evidence.SamplePost;
import org.tidewatch.sink.evidence.StoredSample;
import org.tidewatch.sink.series.DataSets;
import org.tidewatch.sink.series.StoredDataSet;

/**
 * A category with its samples in every data set.
 *
 * @param revision the sum of the samples' revisions
 * @param labelsChanged whether they have changed since the signal was trained
 * @param least how many posts must have a label, and how many lack it, to train on it and to measure it
 */
record CategoryDetail(
        @JsonUnwrapped CategoryView category, List<Sample> samples, long revision, boolean labelsChanged, int least) {
    /** @param lost labelled posts whose text is no longer held */
    record Sample(
            long id,
            String dataset,
            String datasetName,
            Purpose purpose,
            int size,
            long labelled,
            long lost,
            boolean closed) {}

    static CategoryDetail of(CategoryView category, CategoryStore store, DataSets dataSets) {
        List<StoredSample> samples = store.categorySamples().of(category.name());
        SignalReport.Quality quality =
                category.report() == null ? null : category.report().quality();
        Map<String, String> names = dataSets.list().stream()
                .map(StoredDataSet::dataSet)
                .collect(Collectors.toMap(DataSet::id, DataSet::name));
        return new CategoryDetail(
                category,
                samples.stream()
                        .map(sample -> summaryOf(sample, store.labels().postsOf(sample), names))
                        .toList(),
                samples.stream().mapToLong(StoredSample::revision).sum(),
                quality != null && !quality.labelling().equals(StoredSample.labellingOf(samples)),
                CategoryTraining.LEAST);
    }

    private static Sample summaryOf(StoredSample sample, List<SamplePost> posts, Map<String, String> dataSetNames) {
        List<SamplePost> labelled =
                posts.stream().filter(post -> !post.labels().isEmpty()).toList();
        return new Sample(
                sample.id(),
                sample.dataSetId(),
                dataSetNames.getOrDefault(sample.dataSetId(), ""),
                requireNonNull(sample.purpose()),
                posts.size(),
                labelled.size(),
                labelled.stream().filter(post -> !post.readable()).count(),
                sample.closed());
    }
}
