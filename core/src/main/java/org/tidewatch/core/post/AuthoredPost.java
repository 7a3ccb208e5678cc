package org.tidewatch.core.post;

import java.util.List;

/**
 * A post as the study of users sees it: with no name, no attribute and no score.
 *
 * @param account a digest of its author, the same in every installation, which is never written anywhere
 * @param text masked; empty for a repost, whose words are another's
 * @param contacts the digests of the other accounts that it mentions, answers or reposts, each once
 * @param reposted for a repost, the digests of its original and of the original's author, as far as they are known
 * @param concealed whether its author asks not to be shown; it then says only that the author exists
 */
public record AuthoredPost(
        long account, long time, String text, List<Long> contacts, List<Long> reposted, boolean concealed) {
    /** A post of the author's own. */
    public AuthoredPost(long account, long time, String text, List<Long> contacts) {
        this(account, time, text, contacts, List.of(), false);
    }

    public static AuthoredPost concealedBy(long account) {
        return new AuthoredPost(account, 0, "", List.of(), List.of(), true);
    }
}
