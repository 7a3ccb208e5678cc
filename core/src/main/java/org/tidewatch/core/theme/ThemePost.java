package org.tidewatch.core.theme;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.post.Link;

/**
 * A post as themes read it. Make it once and use it in every scope, since making it splits its text.
 *
 * @param authorKey changes daily; null where no author is known or may be kept
 * @param embedding in any scale, as {@link #quantize} gives it; null if the post was not scored
 * @param text masked; empty if it is concealed, and then the post counts only toward the period's volume
 * @param measures as {@code Scores.measures} gives them
 * @param places the codes of those that it names
 * @param topics only carried along for the caller, as the links are
 * @param terms the sorted keys of its words; the shorter constructor works them out
 */
@SuppressWarnings("ArrayRecordComponent") // Posts are told apart by their ids.
public record ThemePost(
        String id,
        @Nullable String authorKey,
        long time,
        byte @Nullable [] embedding,
        String text,
        long measures,
        @Nullable String language,
        List<String> places,
        List<String> topics,
        List<Link> links,
        int[] terms) {
    public ThemePost(
            String id,
            @Nullable String authorKey,
            long time,
            byte @Nullable [] embedding,
            String text,
            long measures,
            @Nullable String language,
            List<String> places,
            List<String> topics,
            List<Link> links) {
        this(
                id,
                authorKey,
                time,
                embedding,
                text,
                measures,
                language,
                places,
                topics,
                links,
                Terms.keysOf(text, language));
    }

    /** Keeps a vector's direction, in a byte for each dimension. */
    public static byte[] quantize(float[] vector) {
        float largest = 0;
        for (float value : vector) {
            largest = Math.abs(value) > largest ? Math.abs(value) : largest;
        }
        float scale = largest == 0 ? 0 : Byte.MAX_VALUE / largest;
        var bytes = new byte[vector.length];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) Math.rint(vector[i] * scale);
        }
        return bytes;
    }
}
