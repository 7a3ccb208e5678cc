package org.tidewatch.core.theme;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A theme while it is put together: its features, and the posts that it has taken. */
final class Story {
    /** The strongest comes first. */
    final List<Feature> features = new ArrayList<>();

    final boolean rising;
    Embeddings.@Nullable Direction direction;

    private final Ints posts = new Ints();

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

    int size() {
        return posts.size();
    }

    int[] members() {
        return posts.sortedDistinct();
    }
}
