package org.tidewatch.core.explain;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.explain.Explanation.Peak;
import org.tidewatch.core.theme.ThemeAlerts;
import org.tidewatch.core.theme.ThemePost;
import org.tidewatch.core.theme.ThemeSplit;

/**
 * What an alert's rise is made of: one story, or many separate posts. It holds no post, and its words have ten authors each.
 *
 * @param read how many of the peak's posts were read with their text
 * @param stories the largest first
 */
public record RiseThemes(ThemeSplit.Kind kind, int read, List<Story> stories) {
    private static final int MOST_STORIES = 10;

    /** Its posts and authors are among those that were read. */
    public record Story(List<String> words, int posts, int authors) {}

    /** Null if none of the posts is held, and for the alert of a theme, which is one story by definition. */
    public static @Nullable RiseThemes of(Peak peak, List<SampledPost> posts, List<SampledPost> baseline) {
        if (posts.isEmpty() || ThemeAlerts.themeIn(peak.signal()).isPresent()) {
            return null;
        }
        ThemeSplit split = ThemeSplit.of(
                forThemes(posts), forThemes(baseline), Math.min(1, peak.expected() / Math.max(1, peak.observed())));
        return new RiseThemes(
                split.kind(),
                split.posts(),
                split.stories().stream()
                        .limit(MOST_STORIES)
                        .map(theme -> new Story(theme.words(), theme.posts(), theme.authors()))
                        .toList());
    }

    private static byte @Nullable [] embeddingOf(SampledPost post) {
        return post.embedding() == null || post.embedding().length == 0 ? null : post.embedding();
    }

    private static List<ThemePost> forThemes(List<SampledPost> posts) {
        return SampledPost.withText(posts).stream()
                .map(post -> new ThemePost(
                        post.id(),
                        post.authorKey(),
                        0,
                        embeddingOf(post),
                        post.text(),
                        0,
                        null,
                        List.of(),
                        List.of(),
                        post.links()))
                .toList();
    }
}
