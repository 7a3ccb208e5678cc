package org.tidewatch.core.post;

/** Marks the posts of a drill by their ids, which last when an archive is converted or merged with another. */
public final class SyntheticPosts {
    public static final String ID_PREFIX = "tidewatch-synthetic-";

    private SyntheticPosts() {}

    public static boolean isId(String id) {
        return id.startsWith(ID_PREFIX);
    }
}
