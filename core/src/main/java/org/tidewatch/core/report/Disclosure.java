package org.tidewatch.core.report;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Task;

/**
 * Decides which of a bucket's counts may be published. Where categories add up to a published whole, larger ones are
 * withheld beside the small ones until subtraction leaves each small one anywhere from about zero to nine. Counts are
 * rounded, so that the difference between two series gives no exact count of a category. The share of
 * {@code suicide.related} is exact, so the wholes are taken to be known exactly.
 */
public final class Disclosure {
    /** The fewest people that a published count stands for. */
    public static final int LEAST = 10;

    public static final int ROUNDING = 5;

    private static final String OFF_TOPIC = Task.SUICIDE.signal("off_topic");

    /** Guidance for the media is to draw no attention to methods, so the other reporting signals are not published. */
    private static final String HELP = Task.REPORTING.signal("help");

    public enum State {
        SHOWN,
        /** From too few people. Zero is withheld too, or it would narrow what the others can be. */
        SMALL,
        /** Withheld so that the whole gives away no small count. */
        PROTECTING
    }

    /** Both numbers are rounded. The total is the posts that the signal's task scored. */
    public record Figure(
            State state, @Nullable Long count, @Nullable Long total) {}

    private Disclosure() {}

    /** A figure for {@code posts}, for {@code reporting.help}, and for each measured signal of the other tasks but {@code suicide.off_topic}. */
    public static Map<String, Figure> of(Tally tally, Predicate<String> measured) {
        var figures = new LinkedHashMap<String, Figure>();
        figures.put(Measures.POSTS, figure(published(tally, Measures.POSTS), null));
        for (Task task : Task.PRIMARY) {
            Long total = published(tally, task.id());
            var parts = new LinkedHashMap<String, Figure>();
            task.labels().stream()
                    .map(task::signal)
                    .filter(signal -> !signal.equals(OFF_TOPIC) && measured.test(signal))
                    .forEach(signal -> parts.put(signal, figure(published(tally, signal), total)));
            String whole = task.id();
            if (task == Task.SUICIDE && measured.test(Measures.SUICIDE_RELATED)) {
                whole = Measures.SUICIDE_RELATED;
                figures.put(whole, figure(published(tally, whole), total));
            }
            if (task.exclusive() && published(tally, whole) != null) {
                protecting(parts, tally.amountOf(whole).count())
                        .forEach(signal -> parts.put(signal, new Figure(State.PROTECTING, null, total)));
            }
            figures.putAll(parts);
        }
        if (measured.test(HELP)) {
            figures.put(HELP, figure(published(tally, HELP), published(tally, Task.REPORTING.id())));
        }
        return figures;
    }

    /** The numbers from which a published figure's rate is worked out. Only those of {@code suicide.related} are exact. */
    public static Figure forRate(Tally tally, String signal, Figure published) {
        return signal.equals(Measures.SUICIDE_RELATED) && published.count() != null && published.total() != null
                ? new Figure(
                        State.SHOWN,
                        tally.amountOf(signal).count(),
                        tally.amountOf(Task.SUICIDE.id()).count())
                : published;
    }

    /** Among categories that add up to a whole, to tell the small ones from those that protect them would narrow them down. */
    public static State stateToTell(String signal, State state) {
        boolean part = !signal.equals(Measures.SUICIDE_RELATED)
                && Task.PRIMARY.stream().anyMatch(task -> task.exclusive() && signal.startsWith(task.id() + "."));
        return part && state == State.SMALL ? State.PROTECTING : state;
    }

    /**
     * Whether a row of one place is kept from everyone who reads series. It is shown if enough people wrote its posts, or
     * if it has none and enough people of the place wrote about other things. So a place where nobody wrote cannot be
     * told from one where a few did. The store notes the answer in each row, for its views.
     */
    public static boolean withholds(SignalRow row) {
        if (!row.series().slice().namesAPlace()) {
            return false;
        }
        Amount posts = row.amountOf(Measures.POSTS);
        return isOfFew(posts.count() == 0 && row.population() != null ? row.population() : posts);
    }

    /** A post with no known author is taken for one more person. */
    public static boolean isOfFew(Amount amount) {
        return Math.min(amount.count(), amount.authors() + amount.anonymous()) < LEAST;
    }

    /**
     * The categories to withhold for the sake of the small ones: as few as will do, from the smallest up. It looks
     * only at the whole and at rounded counts, and allows for a reader who knows this rule.
     */
    private static List<String> protecting(Map<String, Figure> parts, long whole) {
        List<Map.Entry<String, Long>> large = parts.entrySet().stream()
                .filter(part -> part.getValue().count() != null)
                .map(part ->
                        Map.entry(part.getKey(), requireNonNull(part.getValue().count())))
                .sorted(Map.Entry.comparingByValue())
                .toList();
        int small = parts.size() - large.size();
        if (small == 0 || large.isEmpty()) {
            return List.of();
        }
        long rest = whole - large.stream().mapToLong(Map.Entry::getValue).sum();
        for (int withheld = 0; withheld < large.size(); withheld++) {
            // Those that are withheld are known to lie between the least and the smallest that is shown.
            long smallestShown = large.get(withheld).getValue();
            boolean oneCanBeNine = rest >= LEAST - 1 + (long) withheld * LEAST;
            // If several were withheld, a reader who knows the rule must still be able to take them all for small.
            long mostOfEach = withheld == 1 ? smallestShown : LEAST - 1;
            boolean oneCanBeZero = rest <= (small - 1L) * (LEAST - 1) + withheld * mostOfEach;
            if (oneCanBeNine && oneCanBeZero) {
                return large.stream().limit(withheld).map(Map.Entry::getKey).toList();
            }
            rest += smallestShown;
        }
        return List.copyOf(parts.keySet());
    }

    private static Figure figure(@Nullable Long count, @Nullable Long total) {
        return new Figure(count == null ? State.SMALL : State.SHOWN, count, total);
    }

    private static @Nullable Long published(Tally tally, String measure) {
        Amount amount = tally.amountOf(measure);
        if (isOfFew(amount)) {
            return null;
        }
        return rounded(amount.count());
    }

    static long rounded(long count) {
        return (count + ROUNDING / 2) / ROUNDING * ROUNDING;
    }
}
