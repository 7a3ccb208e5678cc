package org.tidewatch.core.post;

import java.util.List;

/**
 * A post as the study of users sees it: with no name, no attribute and no score.
 *
 * @param account a digest of its author, the same in every installation, which is never written anywhere
 * @param text masked; empty for a repost, whose words are another's
 * @param contacts the digests of the other accounts that it mentions, answers or reposts, each once
 */
public record AuthoredPost(long account, long time, String text, List<Long> contacts) {}
