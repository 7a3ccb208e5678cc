package org.tidewatch.core.alert;

import java.util.List;
import java.util.function.ToLongFunction;
import org.tidewatch.core.report.Base;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Task;
import org.tidewatch.core.theme.FoundTheme;
import org.tidewatch.core.theme.ThemeMix;

/**
 * Every built-in signal of one series in one bucket, beside the same bucket of earlier days. It counts distinct authors
 * where most are known, and otherwise posts.
 */
record Rise(SignalRow row, List<SignalRow> earlier) {
    /** Fewer other posts are too noisy to say how busy a bucket was. */
    private static final long LEAST_TRAFFIC = 100;

    /** A theme's posts, as a series with no past. A signal that fewer than ten authors had is zero. */
    static Rise ofTheme(FoundTheme theme, Episode.Member member) {
        Tally tally = Tally.zero();
        theme.mix().signals().forEach(share -> {
            tally.counts()[Measures.indexOf(share.name())] = share.posts();
            tally.counts()[Measures.indexOf(Measures.denominatorOf(share.name()))] = share.base();
        });
        // The mix may count only some of the theme's posts. Its languages say how many.
        int scored = Task.PRIMARY.stream()
                .mapToInt(task -> (int) tally.amountOf(task.id()).count())
                .max()
                .orElse(0);
        Task.PRIMARY.forEach(task -> tally.counts()[Measures.indexOf(task.id())] = scored);
        tally.counts()[Measures.indexOf(Measures.POSTS)] = theme.mix().languages().stream()
                .mapToInt(ThemeMix.Share::base)
                .max()
                .orElse(scored);
        System.arraycopy(tally.counts(), 0, tally.anonymous(), 0, Measures.COUNT);
        var series = new SeriesKey(member.version().id(), member.slice());
        return new Rise(new SignalRow(series, member.day(), 0, Stage.CLOSED, 1, tally, null), List.of());
    }

    Level of(String signal) {
        return level(other -> countOf(other.amountOf(signal)), !(signal.equals(Measures.POSTS) && isWhole(row)));
    }

    /** In posts. */
    Level unscored() {
        return level(other -> Base.unscoredIn(other, Measures.SUICIDE_RELATED), true);
    }

    /** What the signal is a share of. */
    long baseOf(String signal) {
        return countOf(row.amountOf(Measures.denominatorOf(signal)));
    }

    String unit() {
        return countsAuthors() ? "authors" : "posts";
    }

    private Level level(ToLongFunction<SignalRow> figure, boolean followsTraffic) {
        return Level.of(
                (double) figure.applyAsLong(row),
                earlier.stream()
                        .mapToDouble(other -> figure.applyAsLong(other) * scaleOf(other, followsTraffic))
                        .toArray());
    }

    /** A busy day has more of everything, and a bucket that is still open has less. */
    private double scaleOf(SignalRow other, boolean followsTraffic) {
        return followsTraffic && trafficOf(row) >= LEAST_TRAFFIC && trafficOf(other) >= LEAST_TRAFFIC
                ? (double) trafficOf(row) / trafficOf(other)
                : row.coverage() / other.coverage();
    }

    /** The posts that the event is not likely to be among. Zero if they are unknown, or the lesser part. */
    private static long trafficOf(SignalRow row) {
        Amount population = row.population();
        if (population == null) {
            return 0;
        }
        long own = row.amountOf(isWhole(row) ? Measures.SUICIDE_RELATED : Measures.POSTS)
                .count();
        return 2 * own > population.count() ? 0 : population.count() - own;
    }

    private static boolean isWhole(SignalRow row) {
        return row.population() != null
                && row.population().count() == row.amountOf(Measures.POSTS).count();
    }

    private long countOf(Amount amount) {
        return countsAuthors() ? amount.authors() + amount.anonymous() : amount.count();
    }

    private boolean countsAuthors() {
        Amount scored = row.amountOf(Task.SUICIDE.id());
        Amount judged = scored.count() > 0 ? scored : row.amountOf(Measures.POSTS);
        return 2 * judged.anonymous() < judged.count();
    }
}
