package org.tidewatch.sink.evidence;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.validation.Coded;

/**
 * A post of a sample, with all that is known of it but its text. A coder must be shown none of this.
 *
 * @param position its place in the order of labelling, from 1
 * @param readable whether its text is still held, and unedited
 * @param signals the model's decision
 * @param labels by coder, in the order of their names
 * @param skippers the coders who passed over it
 */
public record SamplePost(
        int position,
        boolean readable,
        String stratum,
        double inclusion,
        List<String> signals,
        Map<String, Set<String>> labels,
        Set<String> skippers,
        @Nullable Set<String> resolved) {

    public boolean seenBy(String coder) {
        return labels.containsKey(coder) || skippers.contains(coder);
    }

    public Coded coded() {
        return new Coded(stratum, inclusion, signals, List.copyOf(labels.values()), resolved);
    }

    /** Those that any coder has seen. */
    public static List<Coded> coded(List<SamplePost> posts) {
        return posts.stream()
                .filter(post -> !post.labels.isEmpty() || !post.skippers.isEmpty())
                .map(SamplePost::coded)
                .toList();
    }
}
