package org.tidewatch.research.users.settings;

import java.util.Locale;

/** One way of turning a user into a vector. */
public enum View {
    MEAN,
    LSA,
    /** A user's posts are one document. */
    LDA,
    /** Each post is a document, and a user has the mean of theirs. */
    LDA_POSTS,
    DEEPWALK,
    NODE2VEC;

    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public boolean isOfNetwork() {
        return this == DEEPWALK || this == NODE2VEC;
    }

    public boolean isOfTopics() {
        return this == LDA || this == LDA_POSTS;
    }
}
