package org.tidewatch.core.post;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.SplittableRandom;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * A post that themes are found from. It is personal data, like the evidence. A repost or a concealed post is never one.
 *
 * @param authorKey changes daily; null where no author is known or may be kept
 * @param measures as {@link org.tidewatch.core.signal.Scores#measures}
 * @param customSignals those of its signals that are not built in
 * @param topics the ids of the series versions that it matches
 * @param divisions each of its values in an open dimension, as {@link org.tidewatch.core.series.Slice#division} writes it
 * @param embedding from {@link #quantize}; empty if no encoder read the post
 */
@SuppressWarnings("ArrayRecordComponent") // Posts are told apart by their ids.
public record EmbeddedPost(
        String id,
        long time,
        String source,
        @Nullable String language,
        @Nullable String authorKey,
        String text,
        List<Link> links,
        long measures,
        List<String> customSignals,
        List<String> topics,
        List<String> divisions,
        byte[] embedding) {

    public static final byte[] NO_EMBEDDING = {};

    /** Themes read about this many of a topic's posts on one day. Of more, they read a random part. */
    public static final int MOST_IN_A_DAY = 120_000;

    /** Themes read so many characters of a text. */
    public static final int LONGEST_TEXT = 2_000;

    /** The part of a topic's posts on one day that is read. */
    public static double shareRead(long posts) {
        return Math.min(1, (double) MOST_IN_A_DAY / Math.max(1, posts));
    }

    /**
     * A number from 0 to 1. A post of an archive is read if this is below {@link #shareRead}. It does not rest on the
     * pseudonym, which differs between installations, so that a replay gives the same themes everywhere.
     */
    public static double drawOf(long time, String text) {
        var checksum = new CRC32C();
        checksum.update(text.getBytes(UTF_8));
        return new SplittableRandom((checksum.getValue() << 32) ^ time).nextDouble();
    }

    /** Keeps an embedding's direction in a byte for each number. The largest becomes 127 or -127. */
    public static byte[] quantize(float @Nullable [] embedding) {
        if (embedding == null) {
            return NO_EMBEDDING;
        }
        float largest = Float.MIN_NORMAL;
        for (float value : embedding) {
            largest = Math.max(largest, Math.abs(value));
        }
        var bytes = new byte[embedding.length];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) Math.round(embedding[i] / largest * Byte.MAX_VALUE);
        }
        return bytes;
    }
}
