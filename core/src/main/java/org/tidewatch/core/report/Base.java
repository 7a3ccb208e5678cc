package org.tidewatch.core.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Task;

/**
 * What one signal's figure rests on, in posts.
 *
 * @param count the posts with the signal
 * @param total its denominator; null for the volume of a filtered source
 * @param posts all of the series' posts, scored or not
 * @param unscored those that the signal's model did not read or, for {@code posts}, that no built-in task read
 */
public record Base(long count, @Nullable Long total, long posts, long unscored) {
    /** The row must measure the signal. A run that only counts posts leaves none unscored, as it shows no score. */
    public static Base of(SeriesVersion version, SignalRow row, String signal) {
        Amount total = row.totalOf(signal);
        boolean onlyCounts = signal.equals(Measures.POSTS) && version.model().equals(Scorer.OFF.fingerprint());
        return new Base(
                row.amountOf(signal).count(),
                total == null ? null : total.count(),
                row.amountOf(Measures.POSTS).count(),
                onlyCounts ? 0 : unscoredIn(row, signal));
    }

    public static long unscoredIn(SignalRow row, String signal) {
        long scored = Measures.isBuiltIn(signal)
                ? tasksThatRead(signal).stream()
                        .mapToLong(task -> row.amountOf(task).count())
                        .max()
                        .orElseThrow()
                : row.customOf(signal)
                        .orElseThrow()
                        .amountOf(Measures.denominatorOf(signal))
                        .count();
        return Math.max(0, row.amountOf(Measures.POSTS).count() - scored);
    }

    /** For a built-in signal. A post that is not about suicide has no reporting scores, but it was read. */
    public static List<String> tasksThatRead(String signal) {
        if (signal.equals(Measures.POSTS)) {
            return Task.PRIMARY.stream().map(Task::id).toList();
        }
        return List.of(isOfSuicidePosts(signal) ? Task.SUICIDE.id() : Measures.denominatorOf(signal));
    }

    public Base plus(Base other) {
        return new Base(
                count + other.count,
                total == null || other.total == null ? null : total + other.total,
                posts + other.posts,
                unscored + other.unscored);
    }

    /** As in "45 of 300 scored posts; 70 posts unscored". Empty where it would only repeat the count. */
    public String inWords(String signal) {
        boolean volume = signal.equals(Measures.POSTS);
        var parts = new ArrayList<String>();
        if (total != null && !(volume && total == count)) {
            String kind = volume ? "" : isOfSuicidePosts(signal) ? "suicide-related " : "scored ";
            parts.add(number(count) + (volume ? " of all " : " of ") + postsOf(total, kind));
        }
        if (ShareRules.isNotable(unscored, posts)) {
            parts.add(
                    volume
                            ? number(posts - unscored) + " of " + number(posts) + " scored"
                            : postsOf(unscored, "") + " unscored");
        }
        return String.join("; ", parts);
    }

    private static boolean isOfSuicidePosts(String signal) {
        return Measures.isBuiltIn(signal) && Measures.denominatorOf(signal).equals(Task.REPORTING.id());
    }

    private static String postsOf(long amount, String kind) {
        return number(amount) + " " + kind + (amount == 1 ? "post" : "posts");
    }

    private static String number(long amount) {
        return String.format(Locale.ROOT, "%,d", amount);
    }
}
