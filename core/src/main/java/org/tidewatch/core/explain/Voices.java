package org.tidewatch.core.explain;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Estimates distinct authors from a sample of posts. A post with no known author is a voice of its own. */
public final class Voices {
    /** Something that fewer authors used could point at one of them. */
    static final int LEAST_AUTHORS = 10;
    /** One person may have written several posts that have no author, so it takes more of those. */
    public static final int POSTS_FOR_AN_AUTHOR = 3;

    private final Map<String, Double> weights = new HashMap<>();
    private final double total;

    Voices(List<SampledPost> sample) {
        // An author who was drawn twice posts so much that a sample would hardly miss them, so stands for no other.
        sample.forEach(post -> weights.merge(voiceOf(post), post.weight(), (one, other) -> 1.0));
        total = weights.values().stream().mapToDouble(Double::doubleValue).sum();
    }

    /** How many were seen. */
    int seen() {
        return weights.size();
    }

    double total() {
        return total;
    }

    /** The estimated share of all voices that wrote some of the sample's posts. */
    double shareOf(Collection<SampledPost> posts) {
        return posts.stream()
                        .map(Voices::voiceOf)
                        .distinct()
                        .mapToDouble(voice -> Objects.requireNonNull(weights.get(voice)))
                        .sum()
                / total;
    }

    static Set<String> authorsOf(Collection<SampledPost> posts) {
        return posts.stream()
                .map(SampledPost::authorKey)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
    }

    /** Whether what these posts share may be named. It goes by authors who were seen, never by an estimate. */
    static boolean areMany(Collection<SampledPost> posts) {
        long unsigned = posts.stream()
                .filter(post -> post.authorKey() == null)
                .map(SampledPost::text)
                .distinct()
                .count();
        return areMany(authorsOf(posts).size(), unsigned);
    }

    /** The same, from the distinct authors and the distinct texts that have no author. */
    public static boolean areMany(long authors, long unsignedTexts) {
        return authors + unsignedTexts / POSTS_FOR_AN_AUTHOR >= LEAST_AUTHORS;
    }

    private static String voiceOf(SampledPost post) {
        return Objects.requireNonNullElse(post.authorKey(), post.id());
    }
}
