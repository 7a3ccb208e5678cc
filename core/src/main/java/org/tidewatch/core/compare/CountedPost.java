package org.tidewatch.core.compare;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.DimensionValue;

/**
 * A post of the evidence, as it was counted.
 *
 * @param authorKey changes daily; null where no author is kept
 * @param topics the ids of the series versions that counted it
 * @param dimensions its values in the open ones
 */
public record CountedPost(
        String id,
        long time,
        long arrival,
        String source,
        @Nullable String authorKey,
        String text,
        List<String> topics,
        Reading reading,
        List<DimensionValue> dimensions) {
    /** So many characters take about as much memory as the rest of a post. */
    private static final int USUAL_LENGTH = 400;

    /** How many short posts would take its room. */
    int size() {
        return 1 + text.length() / USUAL_LENGTH;
    }

    /** Its author on its day. A post with none stands for an author of its own. */
    String voice() {
        return Objects.requireNonNullElse(authorKey, id);
    }
}
