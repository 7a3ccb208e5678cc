package org.tidewatch.core.count;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.DimensionValue;
import org.tidewatch.core.series.DimensionValues;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Scores;

/**
 * What a post adds to the counts: enough to take it back, without its text.
 *
 * @param measures a mask over {@link org.tidewatch.core.signal.Measures#NAMES}
 * @param custom for each custom task that scored it, by version, a mask over that task's measures; or {@link #MISSED}
 * @param topics the ids of the series versions that it matches
 * @param sources all that delivered it
 * @param original for a repost, the post whose measures, topics and language it takes
 * @param scores as {@link PackedScores} has them. A repost has none
 */
public record Contribution(
        @Nullable String author,
        long time,
        boolean repost,
        long measures,
        Map<String, Long> custom,
        String plan,
        List<String> topics,
        List<String> sources,
        @Nullable String language,
        @Nullable String original,
        @Nullable String split,
        List<DimensionValue> dimensions,
        Map<String, String> scores)
        implements DimensionValues {

    /** In place of a mask: the task should have been asked about the post, and was not. */
    static final long MISSED = 0;

    /** Among the measures of a post that is outside its plan's sample. */
    static final long UNDRAWN = Measures.mask(List.of(Measures.LEFT_OUT));

    /** What release 0.1.0 saved has neither dimensions nor scores. */
    public Contribution {
        dimensions = Objects.requireNonNullElse(dimensions, List.of());
        scores = Objects.requireNonNullElse(scores, Map.of());
    }

    boolean undrawn() {
        return (measures & UNDRAWN) != 0;
    }

    /** Those of its topics whose signals it counts in. */
    List<String> scoredTopics(Plans.Ready ready) {
        return undrawn() ? ready.scoredAmong(topics) : topics;
    }

    /** An undrawn post as it counts in the topics that it was scored for. */
    Contribution scoredIn(List<String> some) {
        return new Contribution(
                author,
                time,
                repost,
                measures & ~UNDRAWN,
                custom,
                plan,
                some,
                sources,
                language,
                original,
                split,
                dimensions,
                scores);
    }

    /** An undrawn post as it counts in the others. */
    Contribution leftOutBeside(List<String> scored) {
        List<String> others = scored.isEmpty()
                ? topics
                : topics.stream().filter(topic -> !scored.contains(topic)).toList();
        return new Contribution(
                author,
                time,
                repost,
                Scores.UNSCORED.measures() | UNDRAWN,
                Map.of(),
                plan,
                others,
                sources,
                language,
                original,
                split,
                dimensions,
                Map.of());
    }

    Contribution withCustom(String task, long mask, Map<String, String> allScores) {
        var masks = new HashMap<>(custom);
        masks.put(task, mask);
        return new Contribution(
                author,
                time,
                repost,
                measures,
                masks,
                plan,
                topics,
                sources,
                language,
                original,
                split,
                dimensions,
                allScores);
    }

    Contribution alsoIn(List<String> moreTopics, List<String> moreSources) {
        return new Contribution(
                author,
                time,
                repost,
                measures,
                custom,
                plan,
                union(topics, moreTopics),
                union(sources, moreSources),
                language,
                original,
                split,
                dimensions,
                scores);
    }

    private static List<String> union(List<String> some, List<String> more) {
        return Stream.concat(some.stream(), more.stream()).distinct().toList();
    }
}
