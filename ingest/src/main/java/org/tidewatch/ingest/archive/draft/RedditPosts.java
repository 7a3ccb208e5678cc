package org.tidewatch.ingest.archive.draft;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Set;
import org.tidewatch.ingest.Texts;

/** What the comments and submissions of Reddit's dumps need beyond the usual names. */
public final class RedditPosts {
    public static final Set<String> KEYS =
            Set.of("subreddit", "subreddit_id", "created_utc", "id", "body", "title", "edited", "author");

    private RedditPosts() {}

    public static boolean recognises(JsonNode post) {
        return post.has("created_utc")
                && (post.has("subreddit") || post.has("subreddit_id"))
                && post.path("id").isTextual()
                && !post.path("id").asText().isBlank();
    }

    public static boolean isComment(JsonNode post) {
        return !post.hasNonNull("title");
    }

    /** Whether what a column called "name" holds is the post's, as in t1_gi9abcd, and so no author. */
    public static boolean isPostName(String name) {
        return name.startsWith("t1_") || name.startsWith("t3_");
    }

    /** Comments and submissions are numbered apart, so that one id can name one of each. */
    public static String identity(JsonNode post) {
        return (isComment(post) ? "t1_" : "t3_") + post.path("id").asText();
    }

    /** The time of the last edit. A removed text is no version of the post. */
    public static long version(JsonNode post, String text) {
        JsonNode edited = post.path("edited");
        return edited.canConvertToLong() && !Texts.isPlaceholder(text) ? Math.max(0, edited.asLong()) : 0;
    }

    /** A submission keeps its title when its body is removed. */
    static String joined(String title, String body) {
        return Drafts.filled(body) == null || Texts.isPlaceholder(body) ? title : title + "\n" + body;
    }
}
