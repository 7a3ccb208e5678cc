package org.tidewatch.core.post;

/** Marks the posts of a drill by their ids, which last when an archive is converted or merged with another. */
public final class SyntheticPosts {
    public static final String ID_PREFIX = "tidewatch-synthetic-";

    public static final String NOTICE =
            "Synthetic data: these figures include generated posts, and describe no real events.";

    private SyntheticPosts() {}

    public static boolean isId(String id) {
        return id.startsWith(ID_PREFIX);
    }
}
