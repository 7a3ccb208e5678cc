package org.tidewatch.core.count;

import org.jspecify.annotations.Nullable;

/**
 * Adds a contribution or retracts it.
 *
 * @param weight 1 or -1; reposts of one post may be added or retracted several at a time
 * @param arrival that of the post, edit or deletion that caused it
 */
public record Change(String post, Contribution contribution, int weight, long arrival) {
    Change of(Contribution other) {
        return new Change(post, other, weight, arrival);
    }

    /** Whose window this belongs in. Null for a repost, and for a post with no known author. */
    public @Nullable String windowAuthor() {
        return contribution.repost() ? null : contribution.author();
    }
}
