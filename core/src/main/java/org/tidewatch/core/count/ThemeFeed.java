package org.tidewatch.core.count;

import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.tidewatch.core.place.Located;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.theme.EmbeddedPost;
import org.tidewatch.core.theme.ThemeRecords;

/**
 * Passes an archive's posts on to where themes are found, as {@link ThemeRecords}. Live posts go with their evidence.
 *
 * <p>The reader takes a share of each day that follows from the day's final count. This leaves out only the posts that
 * cannot be in that share, going by the count so far. So what it passes on of a busy day grows with the logarithm of its posts.
 */
public final class ThemeFeed {

    /** The count so far is too high only by the posts that are deleted later. Half of them may be. */
    private static final int MARGIN = 2;

    private record TopicDay(String topic, LocalDate date) {}

    private final Plans plans;
    private final Consumer<byte[]> records;
    private final Map<TopicDay, Long> seen = new HashMap<>();

    public ThemeFeed(Plans plans, Consumer<byte[]> records) {
        this.plans = plans;
        this.records = records;
    }

    /** For a version of a post that now stands, and whose text may be shown. */
    void add(Post post, Scores scores, Contribution counted) {
        List<String> topics = counted.scoredTopics(plans.get(counted.plan()));
        if (post.repost() || post.text().isBlank() || topics.isEmpty()) {
            return;
        }
        LocalDate date = dateOf(counted);
        long fewest = Long.MAX_VALUE;
        for (String topic : topics) {
            fewest = Math.min(fewest, seen.merge(new TopicDay(topic, date), 1L, Long::sum));
        }
        String text = post.text().substring(0, Math.min(post.text().length(), EmbeddedPost.LONGEST_TEXT));
        double share = EmbeddedPost.shareRead(fewest / MARGIN);
        if (share < 1 && EmbeddedPost.drawOf(counted.time(), text) >= share) {
            return;
        }
        records.accept(ThemeRecords.adding(
                date,
                topics,
                new EmbeddedPost(
                        post.id(),
                        counted.time(),
                        post.language(),
                        post.author() == null ? null : Evidence.authorKeyOf(post.author(), date),
                        text,
                        Objects.requireNonNullElse(post.links(), List.of()),
                        scores.measures(),
                        Located.codesOf(post.valuesIn(Dimension.PLACE)),
                        EmbeddedPost.quantize(scores.embedding()))));
    }

    /** For a post that is deleted, concealed or about to be replaced. */
    void remove(String id, Contribution counted) {
        if (!counted.repost()) {
            LocalDate date = dateOf(counted);
            counted.scoredTopics(plans.get(counted.plan()))
                    .forEach(topic -> seen.computeIfPresent(new TopicDay(topic, date), (day, posts) -> posts - 1));
            records.accept(ThemeRecords.removing(date, counted.topics(), id));
        }
    }

    private LocalDate dateOf(Contribution counted) {
        return plans.get(counted.plan()).calendar().dateOf(counted.time());
    }
}
