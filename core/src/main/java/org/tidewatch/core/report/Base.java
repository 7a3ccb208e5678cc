package org.tidewatch.core.report;

import com.fasterxml.jackson.annotation.JsonInclude;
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
 * @param posts the series' posts, scored or not, less those that a sample left out
 * @param unscored those that the signal's model did not read or, for {@code posts}, that no built-in task read
 * @param sample null unless a sample left posts out. For {@code posts}, it qualifies only {@code posts} and {@code unscored}
 */
public record Base(
        long count,
        @Nullable Long total,
        long posts,
        long unscored,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Sampled sample) {
    public Base(long count, @Nullable Long total, long posts, long unscored) {
        this(count, total, posts, unscored, null);
    }

    /** The row must measure the signal. A run that only counts posts leaves none unscored, as it shows no score. */
    public static Base of(SeriesVersion version, SignalRow row, String signal) {
        Amount total = row.totalOf(signal);
        boolean onlyCounts = signal.equals(Measures.POSTS) && version.model().equals(Scorer.OFF.fingerprint());
        long all = row.amountOf(Measures.POSTS).count();
        long drawn = all - row.leftOut();
        return new Base(
                row.amountOf(signal).count(),
                total == null ? null : total.count(),
                drawn,
                onlyCounts ? 0 : unscoredIn(row, signal),
                signal.equals(Measures.POSTS) && drawn < all
                        ? new Sampled(drawn, all, null, null)
                        : Sampled.of(row, signal));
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
        return Math.max(0, row.amountOf(Measures.POSTS).count() - row.leftOut() - scored);
    }

    /** For a built-in signal. A post that is not about suicide has no reporting scores, but it was read. */
    public static List<String> tasksThatRead(String signal) {
        if (signal.equals(Measures.POSTS)) {
            return Task.PRIMARY.stream().map(Task::id).toList();
        }
        return List.of(isOfSuicidePosts(signal) ? Task.SUICIDE.id() : Measures.denominatorOf(signal));
    }

    public Base plus(Base other) {
        long bothCounts = count + other.count;
        Long bothTotals = total == null || other.total == null ? null : total + other.total;
        long drawn = posts + other.posts;
        long all = allPosts() + other.allPosts();
        // Only a share of scored posts has an interval, and a volume has none to begin with.
        boolean ranged =
                (sample != null && sample.low() != null) || (other.sample != null && other.sample.low() != null);
        return new Base(
                bothCounts,
                bothTotals,
                drawn,
                unscored + other.unscored,
                drawn == all
                        ? null
                        : Sampled.of(drawn, all, bothCounts, ranged && bothTotals != null ? bothTotals : 0));
    }

    private long allPosts() {
        return sample == null ? posts : sample.posts();
    }

    /** As in "45 of 300 scored posts; 70 posts unscored". Empty where it would only repeat the count. */
    public String inWords(String signal) {
        boolean volume = signal.equals(Measures.POSTS);
        var parts = new ArrayList<String>();
        if (total != null && !(volume && total == count)) {
            String kind = volume ? "" : isOfSuicidePosts(signal) ? "suicide-related " : "scored ";
            parts.add(number(count) + (volume ? " of all " : " of ") + postsOf(total, kind));
        }
        if (sample != null && !volume) {
            parts.add(sample.inWords());
        }
        if (ShareRules.isNotable(unscored, posts)) {
            parts.add(
                    volume
                            ? number(posts - unscored) + " of " + number(posts)
                                    + (sample == null ? "" : " in the sample") + " scored"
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
