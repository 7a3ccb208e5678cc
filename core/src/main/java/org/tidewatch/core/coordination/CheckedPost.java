package org.tidewatch.core.coordination;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.post.Link;

/**
 * A post as the check for coordination reads it.
 *
 * @param authorKey changes daily; null where no author is known or may be kept
 * @param newAccount whether its author was not seen on the days before; null if that is not known
 * @param text masked; empty if it is concealed
 * @param embedding of any length and scale; null if the post was not scored
 * @param weight how many posts it stands for in a sample
 */
@SuppressWarnings("ArrayRecordComponent") // Posts are told apart by their ids.
public record CheckedPost(
        String id,
        long time,
        @Nullable String authorKey,
        @Nullable Boolean newAccount,
        String text,
        List<Link> links,
        float @Nullable [] embedding,
        double weight) {

    /** For an embedding that is kept as a byte for each number. Null if that is missing or empty. */
    public static float @Nullable [] numbersOf(byte @Nullable [] embedding) {
        if (embedding == null || embedding.length == 0) {
            return null;
        }
        var numbers = new float[embedding.length];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = embedding[i];
        }
        return numbers;
    }
}
