package org.tidewatch.core.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Task;

/**
 * Decides which of a bucket's counts may be published. No published figure is worked out from a withheld one, so no
 * subtraction gives it back. The rest are rounded, so that the difference between two series gives no exact count.
 */
public final class Disclosure {
    /** The fewest people that a published count stands for. */
    public static final int LEAST = 10;

    public static final int ROUNDING = 5;

    private static final String OFF_TOPIC = Task.SUICIDE.signal("off_topic");
    /** What a total must leave over for a withheld part to have any value below the least, whatever the rounding. */
    private static final int ROOM = 25;

    public enum State {
        SHOWN,
        /** A sum that leaves out its withheld parts. */
        INCOMPLETE,
        /** From too few people. Zero is withheld too, or it would narrow what the others can be. */
        SMALL,
        /** Large enough, but it would give away a small count. */
        PROTECTING
    }

    /** Both numbers are rounded. The total is the posts that the signal's task scored. */
    public record Figure(
            State state, @Nullable Long count, @Nullable Long total) {}

    private Disclosure() {}

    /** A figure for {@code posts}, and for each measured signal but {@code suicide.off_topic}. */
    public static Map<String, Figure> of(Tally tally, Predicate<String> measured) {
        var figures = new LinkedHashMap<String, Figure>();
        figures.put(Measures.POSTS, figure(published(tally, Measures.POSTS), null));
        // The total of the reporting signals is suicide.related, which may have to be withheld.
        for (Task task : Task.PRIMARY) {
            Long total = published(tally, task.id());
            var parts = new LinkedHashMap<String, Figure>();
            task.labels().stream()
                    .map(task::signal)
                    .filter(signal -> !signal.equals(OFF_TOPIC) && measured.test(signal))
                    .forEach(signal -> parts.put(signal, figure(published(tally, signal), total)));
            if (task.exclusive() && totalBetrays(List.copyOf(parts.values()), task, total)) {
                parts.replaceAll(
                        (signal, part) -> part.count() == null ? part : new Figure(State.PROTECTING, null, total));
            }
            if (task == Task.SUICIDE && measured.test(Measures.SUICIDE_RELATED)) {
                figures.put(
                        Measures.SUICIDE_RELATED,
                        parts.isEmpty()
                                ? figure(published(tally, Measures.SUICIDE_RELATED), total)
                                : sumOf(List.copyOf(parts.values()), total));
            }
            figures.putAll(parts);
        }
        return figures;
    }

    /** A post with no known author is taken for one more person. */
    public static boolean isOfFew(Amount amount) {
        return Math.min(amount.count(), amount.authors() + amount.anonymous()) < LEAST;
    }

    /** Sentiment's parts make up its whole total. Those of suicide leave the posts that are about something else. */
    private static boolean totalBetrays(List<Figure> parts, Task task, @Nullable Long total) {
        return anyWithheld(parts) && (task != Task.SUICIDE || total == null || total - shownIn(parts) < ROOM);
    }

    private static Figure sumOf(List<Figure> parts, @Nullable Long total) {
        long shown = shownIn(parts);
        if (shown == 0) {
            return new Figure(State.PROTECTING, null, total);
        }
        return new Figure(
                anyWithheld(parts) || parts.size() < Task.SUICIDE.labels().size() - 1 ? State.INCOMPLETE : State.SHOWN,
                total == null ? shown : Math.min(shown, total),
                total);
    }

    private static boolean anyWithheld(List<Figure> parts) {
        return parts.stream().anyMatch(part -> part.count() == null);
    }

    private static long shownIn(List<Figure> parts) {
        return parts.stream()
                .mapToLong(part -> part.count() == null ? 0 : part.count())
                .sum();
    }

    private static Figure figure(@Nullable Long count, @Nullable Long total) {
        return new Figure(count == null ? State.SMALL : State.SHOWN, count, total);
    }

    private static @Nullable Long published(Tally tally, String measure) {
        Amount amount = tally.amountOf(measure);
        if (isOfFew(amount)) {
            return null;
        }
        return (amount.count() + ROUNDING / 2) / ROUNDING * ROUNDING;
    }
}
