package org.tidewatch.core.count;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.DimensionValue;
import org.tidewatch.core.signal.Scores;

/**
 * One post and its reposts, which have no text and count under its topics and signals. While the post is unknown or
 * deleted they are reposts in {@code all} and nothing else. Either may come first.
 *
 * @param reposts how many there are of each kind
 */
public record Credits(@Nullable Contribution original, Map<Kind, Integer> reposts) {
    /** Every zone's hours begin on a quarter of an hour, so reposts within one count alike. */
    private static final long QUARTER = Duration.ofMinutes(15).toMillis();

    public record Kind(
            long time,
            String plan,
            List<String> topics,
            List<String> sources,
            @Nullable String split,
            List<DimensionValue> dimensions) {
        /** What release 0.1.0 saved has no dimensions. */
        public Kind {
            dimensions = Objects.requireNonNullElse(dimensions, List.of());
        }
    }

    public static Credits none() {
        return new Credits(null, new HashMap<>());
    }

    /** The post that a change concerns: its own, or the one that it reposts. */
    public static String keyOf(Change change) {
        String original = change.contribution().original();
        return original == null ? change.post() : original;
    }

    /** Takes a change to the post or to one of its reposts, and adds the changes in repost counts that follow. */
    public Credits after(Change change, List<Change> credited) {
        Contribution changed = change.contribution();
        if (changed.original() != null) {
            var kind = new Kind(
                    changed.time() - Math.floorMod(changed.time(), QUARTER),
                    changed.plan(),
                    changed.topics(),
                    changed.sources(),
                    changed.split(),
                    only(changed.dimensions(), false));
            reposts.merge(kind, change.weight(), (held, more) -> held + more == 0 ? null : held + more);
            credited.add(new Change(change.post(), creditOf(kind), change.weight(), change.arrival()));
            return this;
        }
        var next = new Credits(change.weight() > 0 ? withoutAuthor(changed) : null, reposts);
        reposts.forEach((kind, count) -> {
            credited.add(new Change(change.post(), creditOf(kind), -count, change.arrival()));
            credited.add(new Change(change.post(), next.creditOf(kind), count, change.arrival()));
        });
        return next;
    }

    /** Lets go of reposts whose buckets have all sealed. */
    public void forget(Schedule schedule, long clock) {
        reposts.keySet().removeIf(kind -> schedule.forgetTime(kind.time() + QUARTER) <= clock);
    }

    private Contribution creditOf(Kind kind) {
        List<String> planned = kind.topics();
        // Scores and matches that were made under another model, zone or set of sources belong to other series.
        if (original == null || !original.topics().contains(planned.get(0))) {
            return new Contribution(
                    null,
                    kind.time(),
                    true,
                    Scores.UNSCORED.measures(),
                    Map.of(),
                    kind.plan(),
                    planned.subList(0, 1),
                    kind.sources(),
                    null,
                    null,
                    kind.split(),
                    kind.dimensions(),
                    Map.of());
        }
        var dimensions = new ArrayList<>(kind.dimensions());
        dimensions.addAll(original.dimensions());
        return new Contribution(
                null,
                kind.time(),
                true,
                original.measures(),
                original.custom(),
                kind.plan(),
                planned.stream().filter(original.topics()::contains).toList(),
                kind.sources(),
                original.language(),
                null,
                kind.split(),
                dimensions,
                Map.of());
    }

    private static Contribution withoutAuthor(Contribution post) {
        return new Contribution(
                null,
                post.time(),
                post.repost(),
                post.measures(),
                post.custom(),
                post.plan(),
                post.topics(),
                post.sources(),
                post.language(),
                null,
                null,
                only(post.dimensions(), true),
                Map.of());
    }

    /** The values that follow a post's text, or else the others. */
    private static List<DimensionValue> only(List<DimensionValue> values, boolean ofText) {
        return values.stream()
                .filter(value ->
                        Dimension.OPEN.stream().anyMatch(kind -> value.isIn(kind) && kind.followsText() == ofText))
                .toList();
    }
}
