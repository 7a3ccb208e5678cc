package org.tidewatch.core.theme;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A theme while it is put together: its features, and the posts that it has taken. */
final class Story {
    /** The strongest comes first. */
    final List<Feature> features = new ArrayList<>();

    final boolean rising;
    Embeddings.@Nullable Direction direction;

    private Ints posts = new Ints();

    Story(Feature lead, boolean rising) {
        features.add(lead);
        this.rising = rising;
    }

    Feature lead() {
        return features.get(0);
    }

    void add(int post) {
        posts.add(post);
    }

    /** Leaves the other one with no posts. */
    void absorb(Story other) {
        Arrays.stream(other.members()).forEach(this::add);
        other.posts = new Ints();
        features.addAll(other.features);
        features.sort(Comparator.comparingDouble(Feature::strength).reversed());
    }

    boolean hasNewTermIn(int post) {
        return features.stream()
                .anyMatch(feature ->
                        feature.isTerm() && feature.isMostlyNew() && Arrays.binarySearch(feature.posts(), post) >= 0);
    }

    int size() {
        return posts.size();
    }

    int[] members() {
        return posts.sortedDistinct();
    }
}
