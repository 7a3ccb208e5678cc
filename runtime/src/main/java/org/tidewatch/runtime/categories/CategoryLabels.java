package org.tidewatch.runtime.categories;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.tidewatch.core.validation.Purpose;
import org.tidewatch.research.categories.LabelledPost;
import org.tidewatch.sink.CategoryStore;
import org.tidewatch.sink.evidence.Labels;
import org.tidewatch.sink.evidence.SamplePost;
import org.tidewatch.sink.evidence.StoredSample;

/**
 * The labelled posts of all of a category's samples, as far as their text is still held.
 *
 * @param labelling as {@link StoredSample#labellingOf} gives it
 * @param skipped the test posts that every coder passed over
 * @param lost the labelled posts whose text is gone
 */
record CategoryLabels(List<LabelledPost> posts, Set<String> dataSetIds, String labelling, int skipped, int lost) {
    static CategoryLabels of(CategoryStore store, String category) {
        List<StoredSample> samples = store.categorySamples().of(category);
        var posts = new ArrayList<LabelledPost>();
        var dataSetIds = new TreeSet<String>();
        int skipped = 0;
        int lost = 0;
        for (StoredSample sample : samples) {
            Purpose purpose = requireNonNull(sample.purpose());
            List<SamplePost> drawn = store.labels().postsOf(sample);
            Map<Integer, Labels.Content> contents = store.labels().contentsOf(sample);
            double usual = drawn.stream()
                    .mapToDouble(post -> 1 / post.inclusion())
                    .average()
                    .orElse(1);
            for (SamplePost post : drawn) {
                Labels.Content content = contents.get(post.position());
                String text = content == null ? null : content.text();
                if (post.labels().isEmpty()) {
                    skipped += purpose == Purpose.TEST && !post.skippers().isEmpty() ? 1 : 0;
                } else if (text == null) {
                    lost++;
                } else {
                    dataSetIds.add(sample.dataSetId());
                    posts.add(new LabelledPost(text, codingsOf(post), 1 / post.inclusion() / usual, purpose));
                }
            }
        }
        return new CategoryLabels(posts, dataSetIds, StoredSample.labellingOf(samples), skipped, lost);
    }

    int count(Purpose purpose) {
        return (int) posts.stream().filter(post -> post.purpose() == purpose).count();
    }

    private static List<Set<String>> codingsOf(SamplePost post) {
        Set<String> resolved = post.resolved();
        return resolved != null
                ? List.of(resolved)
                : post.labels().values().stream().distinct().toList();
    }
}
