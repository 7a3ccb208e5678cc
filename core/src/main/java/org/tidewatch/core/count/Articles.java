package org.tidewatch.core.count;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.post.Article;
import org.tidewatch.core.post.KeptArticle;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.signal.Task;

/** Says what is scored and kept of the page that a post links to. */
final class Articles {
    private Articles() {}

    static @Nullable Passage headlineOf(Post post) {
        return post.article() == null ? null : post.article().toScore();
    }

    /** The site is kept only where the post or the headline is about suicide, and the text is not withdrawn. */
    static @Nullable KeptArticle keptOf(
            Post post, Scores ofText, Scores ofHeadline, Plans.Ready plan, boolean withdrawn) {
        Article article = post.article();
        if (article == null) {
            return null;
        }
        String site = withdrawn ? null : article.site();
        Passage headline = article.toScore();
        if (headline == null || !hasReporting(ofHeadline)) {
            return site != null && hasReporting(ofText) ? new KeptArticle(site, List.of(), List.of()) : null;
        }
        List<String> signals = ofHeadline.signals().stream()
                .filter(signal -> Measures.isBuiltIn(signal) && Task.concernsSuicide(signal))
                .toList();
        return new KeptArticle(site, signals, plan.topicsOf(headline, post.dimensions()));
    }

    /** Only a text about suicide has these scores, and only from a model that gives them. */
    private static boolean hasReporting(Scores scores) {
        return scores.scoreOf(Task.REPORTING.signal("help")) != null;
    }
}
