package org.tidewatch.core.explain;

import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.coordination.CheckedPost;
import org.tidewatch.core.post.Link;

/**
 * A post from the evidence. It has no scores, so nothing that is made from it can rank by them.
 *
 * @param authorKey changes daily; null where no author is known or may be kept
 * @param weight how many posts it stands for: the inverse of its inclusion probability
 * @param concealed whether its text and links are left out
 * @param newAccount as in {@link CheckedPost}
 * @param embedding a byte for each number; null if there is none
 */
@SuppressWarnings("ArrayRecordComponent") // Posts are told apart by their ids.
public record SampledPost(
        String id,
        String source,
        @Nullable String authorKey,
        String text,
        List<Link> links,
        double weight,
        boolean concealed,
        long time,
        @Nullable Boolean newAccount,
        byte @Nullable [] embedding) {
    /** For uses that need no more than its text. */
    public SampledPost(
            String id, String source, @Nullable String authorKey, String text, List<Link> links, double weight) {
        this(id, source, authorKey, text, links, weight, false, 0, null, null);
    }

    CheckedPost checked() {
        return new CheckedPost(id, time, authorKey, newAccount, text, links, CheckedPost.numbersOf(embedding), weight);
    }

    static List<SampledPost> withText(List<SampledPost> posts) {
        return posts.stream().filter(post -> !post.concealed()).toList();
    }

    static double weightOf(Collection<SampledPost> posts) {
        return posts.stream().mapToDouble(SampledPost::weight).sum();
    }
}
