package org.tidewatch.core.alert;

import java.util.List;
import java.util.function.ToDoubleFunction;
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

    /** Of a bucket's own sample rate, the least that an earlier one needs to say what is usual for its signals. */
    private static final double LEAST_OF_SAMPLE_RATE = 0.5;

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
        ToDoubleFunction<SignalRow> figure = other -> (double) countOf(other.amountOf(signal));
        return signal.equals(Measures.POSTS) ? level(figure, earlier, !isWhole(row)) : levelInSample(figure);
    }

    /** In posts. */
    Level unscored() {
        return levelInSample(other -> (double) Base.unscoredIn(other, Measures.SUICIDE_RELATED));
    }

    /** Whether it has a past, of which too little was scored to say what is usual for its signals. */
    boolean lacksScoredPast() {
        return !earlier.isEmpty() && scoredAlike().isEmpty();
    }

    /** What the signal is a share of. */
    long baseOf(String signal) {
        return countOf(row.amountOf(Measures.denominatorOf(signal)));
    }

    String unit() {
        return countsAuthors() ? "authors" : "posts";
    }

    /** Earlier buckets may have had another sample, as a backfilled topic's do. */
    private Level levelInSample(ToDoubleFunction<SignalRow> figure) {
        if (lacksScoredPast()) {
            double observed = figure.applyAsDouble(row);
            return new Level(observed, observed, 1);
        }
        return level(
                other -> other.sampleRate() == row.sampleRate()
                        ? figure.applyAsDouble(other)
                        : figure.applyAsDouble(other) * row.sampleRate() / other.sampleRate(),
                scoredAlike(),
                true);
    }

    private List<SignalRow> scoredAlike() {
        return earlier.stream()
                .filter(other -> other.sampleRate() >= LEAST_OF_SAMPLE_RATE * row.sampleRate())
                .toList();
    }

    private Level level(ToDoubleFunction<SignalRow> figure, List<SignalRow> others, boolean followsTraffic) {
        return Level.of(
                figure.applyAsDouble(row),
                others.stream()
                        .mapToDouble(other -> figure.applyAsDouble(other) * scaleOf(other, followsTraffic))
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
