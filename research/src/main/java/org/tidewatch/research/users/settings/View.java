package org.tidewatch.research.users.settings;

import java.util.Locale;

/** One way of turning a user into a vector. */
public enum View {
    MEAN(Source.TEXT),
    LSA(Source.TEXT),
    /** A user's posts are one document. */
    LDA(Source.TEXT),
    /** Each post is a document, and a user has the mean of theirs. */
    LDA_POSTS(Source.TEXT),
    DEEPWALK(Source.NETWORK),
    NODE2VEC(Source.NETWORK),
    /** The mean of the vectors of a user's words. */
    WORD2VEC(Source.TEXT),
    DOC2VEC(Source.TEXT),
    DOC2VEC_POSTS(Source.TEXT),
    NMF(Source.NETWORK),
    REPOSTS(Source.REPOSTS),
    LIKES(Source.LIKES),
    PROFILE(Source.FIELDS),
    IMAGES(Source.IMAGES);

    /** What a view is made of. */
    public enum Source {
        TEXT("their posts have too few words in common"),
        NETWORK("no mention, reply or repost joins two of them"),
        REPOSTS("no two of them repost the same post or account"),
        LIKES("no two of them like the same thing, or the table names accounts in another way"),
        FIELDS("no five of them have a value or word in common, or the table names accounts in another way"),
        IMAGES("no image that can be read is named after the id or handle of one of them");

        private final String lack;

        Source(String lack) {
            this.lack = lack;
        }

        /** Why no user would have a vector. */
        public String lack() {
            return lack;
        }
    }

    private final Source source;

    View(Source source) {
        this.source = source;
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public Source source() {
        return source;
    }

    public boolean isOfTopics() {
        return this == LDA || this == LDA_POSTS;
    }

    /** Whether it learns from a sample of each user's posts, word by word. */
    boolean readsWordsOfPosts() {
        return source == Source.TEXT && this != MEAN && this != LSA;
    }
}
