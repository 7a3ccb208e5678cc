package org.tidewatch.core.theme;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.SplittableRandom;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.coordination.CheckedPost;
import org.tidewatch.core.post.Link;

/**
 * A post on its way to where themes are found. It is personal data, like the evidence. A repost or a concealed post is never one.
 *
 * @param authorKey changes daily; null where no author is known or may be kept
 * @param measures as {@link org.tidewatch.core.signal.Scores#measures}
 * @param places the codes of those that it names
 * @param embedding from {@link #quantize}; empty if no encoder read the post
 */
@SuppressWarnings("ArrayRecordComponent") // Posts are told apart by their ids.
public record EmbeddedPost(
        String id,
        long time,
        @Nullable String language,
        @Nullable String authorKey,
        String text,
        List<Link> links,
        long measures,
        List<String> places,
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

    /** As {@link ThemePost#quantize}, for a post that may have no embedding. */
    public static byte[] quantize(float @Nullable [] embedding) {
        return embedding == null ? NO_EMBEDDING : ThemePost.quantize(embedding);
    }

    /** As one that stands for so many posts in a sample. */
    public CheckedPost forCheck(double weight) {
        return new CheckedPost(id, time, authorKey, null, text, links, CheckedPost.numbersOf(embedding), weight);
    }

    ThemePost forThemes(String name, @Nullable String author) {
        return new ThemePost(
                name,
                author,
                time,
                embedding.length == 0 ? null : embedding,
                text,
                measures,
                language,
                places,
                List.of(),
                links);
    }
}
