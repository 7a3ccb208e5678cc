package org.tidewatch.core.count;

import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.explain.Copies;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.core.post.Evidence.Inclusion;
import org.tidewatch.core.post.KeptArticle;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.post.PostEvent;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.theme.EmbeddedPost;

/** Says what is kept of each post: all live ones, and a sample of an archive if one was asked for. */
final class EvidenceMaker {
    private final Plans plans;
    private final boolean sampled;
    private final ArchiveSample posts;
    private final ArchiveSample reposts;

    EvidenceMaker(Plans plans, int sampleSize) {
        this.plans = plans;
        this.sampled = sampleSize > 0;
        this.posts = new ArchiveSample(sampleSize);
        this.reposts = new ArchiveSample(sampleSize);
    }

    /**
     * For a version of a post that now stands.
     *
     * @param withdrawn whether its text is concealed for good, and not only until its author's wish is known
     */
    @Nullable
    Evidence of(Post post, Scores scored, Scores ofHeadline, Contribution counted, boolean edited, boolean withdrawn) {
        boolean concealed = withdrawn || post.exposure().hidesText();
        boolean live = post.arrival() != PostEvent.ARCHIVED;
        if (!live && (!sampled || post.links() == null)) {
            return null;
        }
        Plans.Ready plan = plans.get(post.plan());
        List<CustomTask> custom = plan.plan().custom().stream()
                .filter(task ->
                        counted.custom().getOrDefault(task.version(), Contribution.MISSED) != Contribution.MISSED)
                .toList();
        Scores scores = keptOf(scored, custom);
        LocalDate date = plan.calendar().dateOf(counted.time());
        KeptArticle article = Articles.keptOf(post, scored, ofHeadline, plan, withdrawn);
        // A post that is only a link has no signal of its own by which a sample could see that it is rare.
        List<String> signals = article == null
                ? scores.signals()
                : Stream.concat(scores.signals().stream(), article.signals().stream())
                        .distinct()
                        .toList();
        Inclusion inclusion = live
                ? Inclusion.CERTAIN
                : (post.repost() ? reposts : posts)
                        .offer(post.id(), date.toEpochDay(), post.split(), counted.topics(), signals);
        if (inclusion == null) {
            // An earlier version may have been drawn.
            return edited ? removal(post, post.repost()) : null;
        }
        boolean unsigned = post.author() == null || post.repost() || plan.followsTopics(post.source());
        var kept = new Evidence.Kept(
                post.id(),
                counted.time(),
                live ? post.arrival() : counted.time(),
                post.source(),
                post.language(),
                unsigned ? null : Evidence.authorKeyOf(Objects.requireNonNull(post.author()), date),
                post.repost() ? itemOf(post) : concealed ? "" : post.text(),
                post.repost() ? new Scores(Scores.UNSCORED.probabilities(), scores.signals()) : scores,
                counted.topics(),
                post.split(),
                post.repost() || concealed || post.links() == null ? List.of() : post.links(),
                inclusion,
                post.repost() ? Map.of() : customScoresOf(scored, custom),
                post.dimensions(),
                concealed && !post.repost(),
                !post.repost() && !withdrawn && (live || !concealed)
                        ? EmbeddedPost.quantize(scored.embedding())
                        : EmbeddedPost.NO_EMBEDDING,
                counted.undrawn() ? counted.scoredTopics(plan) : null,
                article);
        return post.repost() ? new Evidence.Reposted(kept) : kept;
    }

    /** Deletions carry no sign of whether their archive is sampled, so each is passed on. */
    Evidence of(PostEvent deletion, Contribution deleted) {
        return removal(deletion, deleted.repost());
    }

    static Evidence textOf(Post post) {
        return new Evidence.Text(post.id(), post.text(), Objects.requireNonNullElse(post.links(), List.of()));
    }

    /** Null for a repost, of which no text is kept. */
    static @Nullable Evidence concealing(String id, Contribution post) {
        return post.repost() ? null : new Evidence.Text(id, null, List.of());
    }

    /** Leaves out every custom score, and the custom signals that were not counted. */
    private static Scores keptOf(Scores scores, List<CustomTask> counted) {
        var builtIn = new LinkedHashMap<>(scores.probabilities());
        builtIn.keySet().removeIf(signal -> !Measures.isBuiltIn(signal));
        return new Scores(
                builtIn,
                scores.signals().stream()
                        .filter(signal ->
                                Measures.isBuiltIn(signal) || counted.stream().anyMatch(task -> task.owns(signal)))
                        .toList());
    }

    static Map<String, List<Float>> customScoresOf(Scores scores, List<CustomTask> counted) {
        var byVersion = new TreeMap<String, List<Float>>();
        counted.forEach(task -> byVersion.put(
                task.version(),
                task.signals().stream()
                        .map(signal ->
                                Objects.requireNonNull(scores.probabilities().get(signal)))
                        .toList()));
        return byVersion;
    }

    private static Evidence removal(PostEvent event, boolean repost) {
        return repost ? new Evidence.RepostRemoved(event.id()) : new Evidence.Removed(event.id(), event.arrival());
    }

    private static String itemOf(Post repost) {
        return repost.original() == null ? Copies.keyOf(repost.text()) : repost.original();
    }
}
