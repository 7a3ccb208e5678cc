package org.tidewatch.core.series;

import com.fasterxml.jackson.annotation.JsonGetter;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Bucket;

/**
 * Every signal of one series in one bucket, as absolute values. A row may be delivered again, and the one with the
 * highest revision is right. The job publishes rows only for series that have had posts in the bucket.
 * Readers derive the others from its {@link BucketCoverage}, and a series that then still has no row is missing.
 *
 * @param coverage the share of the bucket's time that its least covered source collected; partial below 1
 * @param population all posts of the same slice and bucket, whatever their topic; unknown for a filtered source,
 *     and for a topic that was counted for less of the bucket than they were
 * @param custom the custom tasks that were counted in it, with two versions of one that changed meanwhile. The store
 *     gives them from oldest to newest
 */
public record SignalRow(
        SeriesKey series,
        Bucket bucket,
        long revision,
        Stage stage,
        double coverage,
        Tally tally,
        @Nullable Amount population,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<CustomTally> custom)
        implements SignalUpdate {
    /** A backfill may lose a few seconds at a gap's edges, which must not make a line switch versions back and forth. */
    public static final double NEGLIGIBLE_COVERAGE = 0.01;

    public SignalRow {
        tally = tally.withAllMeasures();
        custom = Objects.requireNonNullElse(custom, List.of());
    }

    public SignalRow(
            SeriesKey series,
            Bucket bucket,
            long revision,
            Stage stage,
            double coverage,
            Tally tally,
            @Nullable Amount population) {
        this(series, bucket, revision, stage, coverage, tally, population, List.of());
    }

    /** The tally as a record holds it. */
    @JsonGetter("tally")
    Tally trimmedTally() {
        return tally.trimmed();
    }

    /** Of a built-in measure, or of a custom one that {@link #customOf} finds. */
    public Amount amountOf(String measure) {
        return Measures.isBuiltIn(measure)
                ? tally.amountOf(measure)
                : customOf(measure).orElseThrow().amountOf(measure);
    }

    /** The version that speaks for a custom measure: the one that saw most or, while the row is open, the newest. */
    public Optional<CustomTally> customOf(String measure) {
        return custom.stream()
                .filter(part -> part.task().owns(measure))
                .reduce((older, newer) ->
                        stage != Stage.OPEN && older.coverage() > newer.coverage() + NEGLIGIBLE_COVERAGE
                                ? older
                                : newer)
                .filter(part -> part.task().placeOf(measure) >= 0);
    }

    /** The row as a series of one of its custom tasks: with that task's coverage, and a version that names both. */
    public SignalRow seenBy(CustomTally part) {
        var key = new SeriesKey(part.task().versionWithin(series.version()), series.slice());
        return new SignalRow(key, bucket, revision, stage, part.coverage(), tally, population, List.of(part));
    }

    /** Splits the rows of one series into a series for each version of each custom task. */
    public static Collection<List<SignalRow>> customSeriesIn(List<SignalRow> rows) {
        var series = new TreeMap<String, List<SignalRow>>();
        for (SignalRow row : rows) {
            for (CustomTally part : row.custom()) {
                SignalRow seen = row.seenBy(part);
                series.computeIfAbsent(seen.series().version(), unused -> new ArrayList<>())
                        .add(seen);
            }
        }
        return series.values();
    }

    /** Over the posts of its {@link #totalOf}. Null for {@code posts}, and where the scores of any of those were not kept. */
    public @Nullable Double meanScoreOf(String signal) {
        if (signal.equals(Measures.POSTS)) {
            return null;
        }
        if (Measures.isBuiltIn(signal)) {
            return tally.meanScore(Measures.indexOf(signal), Measures.indexOf(Measures.denominatorOf(signal)));
        }
        CustomTally part = customOf(signal).orElseThrow();
        return part.tally().meanScore(part.task().placeOf(signal), 0);
    }

    /** Its posts that were not scored for it, because they are outside the {@link ScoringSample}. */
    public long leftOut() {
        return tally.amountOf(Measures.LEFT_OUT).count();
    }

    /** The part of its posts that its signals are counted in. */
    public double sampleRate() {
        long leftOut = leftOut();
        long posts = tally.amountOf(Measures.POSTS).count();
        return leftOut == 0 ? 1 : (double) (posts - leftOut) / posts;
    }

    /** A signal's denominator: all posts for {@code posts}, otherwise the topic's posts that were scored. */
    public @Nullable Amount totalOf(String signal) {
        if (signal.equals(Measures.POSTS)) {
            return population;
        }
        // A stored custom task may have the name of a built-in one that came later.
        String task = Measures.denominatorOf(signal);
        return Measures.isBuiltIn(signal)
                ? tally.amountOf(task)
                : customOf(task).orElseThrow().amountOf(task);
    }
}
