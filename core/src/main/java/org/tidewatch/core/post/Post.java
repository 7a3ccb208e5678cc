package org.tidewatch.core.post;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One version of a post. Its id, author, original and alias are pseudonyms.
 *
 * @param version higher for each edit
 * @param author null when the author is unknown
 * @param time chooses the post's buckets, in epoch milliseconds
 * @param text with mentions and links masked
 * @param language as the plan's identifier found it; null for {@code und}
 * @param plan the id of the plan to count it by
 * @param original for a repost with no text of its own, the post that it is credited to
 * @param alias an owner beside the author, by which the post may be deleted
 * @param split its value in the column that a replay is split by
 * @param links what is kept of those that were masked; null in an archive of which no evidence is to be kept
 */
public record Post(
        String id,
        long version,
        @Nullable String author,
        long time,
        long arrival,
        String text,
        @Nullable String language,
        boolean repost,
        String plan,
        String source,
        @Nullable String original,
        @Nullable String alias,
        @Nullable String split,
        @Nullable List<Link> links)
        implements PostEvent {}
