package org.tidewatch.core.table;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.signal.Passage;

/** Posts for a service that answers them one by one, and needs neither their times nor their authors. */
public interface TextSource {
    /** One post. Finding its language takes time, so {@link #passage} may be left to another thread. */
    interface Text {
        String id();

        /** What a model reads of it: masked, and blank for a post that was removed. */
        Passage passage();

        default boolean repost() {
            return false;
        }

        /** Those of the input's own cells that were asked for, with null for an empty one. */
        default List<@Nullable String> cells() {
            return List.of();
        }
    }

    record Ready(String id, Passage passage) implements Text {}

    /**
     * Gives every post, in order.
     *
     * @param onPause runs when no post is ready, so that whoever is typing, or feeding a pipe, can be answered
     */
    void read(Consumer<Text> posts, Runnable onPause);

    /** Passages in memory, whose ids count from 1. */
    static TextSource of(List<Passage> passages) {
        return (posts, onPause) -> IntStream.range(0, passages.size())
                .forEach(i -> posts.accept(new Ready(String.valueOf(i + 1), passages.get(i))));
    }
}
