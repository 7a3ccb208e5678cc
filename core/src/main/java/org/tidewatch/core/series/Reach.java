package org.tidewatch.core.series;

/** How much of a platform a source sees, which decides whether its posts can be a denominator. */
public enum Reach {
    /** Every public post of a platform. */
    WHOLE,
    /** A Mastodon server's public timeline: every post but replies and boosts. */
    TIMELINE,
    /** Posts that someone chose upstream. */
    FILTERED,
    /** Only posts that X matched to our topics. Its terms also forbid keeping anything on a user's health. */
    TOPICS;

    /** Whether its posts are chosen whatever they say, so that a topic can be a share of them. */
    public boolean isPopulation() {
        return this == WHOLE || this == TIMELINE;
    }
}
