package org.tidewatch.core.count;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.CustomTally;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.series.UnscoredPosts;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Span;

/**
 * Every series of one bucket. They are kept together so that a topic's row and its denominator always agree.
 *
 * @param revision that of the rows last published
 */
public record BucketSums(Bucket bucket, long revision, Stage stage, Map<SeriesKey, Sum> sums) {
    /**
     * One series.
     *
     * @param covered as in {@link BucketDelta}, and so are {@code custom} and {@code missed}
     */
    public record Sum(Tally tally, Map<String, Tally> custom, Map<String, Long> missed, Map<String, Covered> covered) {
        public Sum {
            tally = tally.withAllMeasures();
        }
    }

    /** Spans that do not overlap. */
    public record Covered(List<Span> spans) {
        private static final Covered NOTHING = new Covered(List.of());

        Covered plus(Span span) {
            var all = new ArrayList<>(spans);
            all.add(span);
            return new Covered(Span.union(all));
        }

        long length() {
            return spans.stream().mapToLong(Span::length).sum();
        }
    }

    public static BucketSums empty(Bucket bucket) {
        return new BucketSums(bucket, 0, Stage.OPEN, new HashMap<>());
    }

    public void add(BucketDelta delta) {
        Sum sum = sums.computeIfAbsent(
                delta.series(), key -> new Sum(Tally.zero(), new HashMap<>(), new HashMap<>(), new HashMap<>()));
        sum.tally().add(delta.tally());
        delta.custom()
                .forEach((version, tally) -> sum.custom()
                        .computeIfAbsent(version, unused -> Tally.zero(tally.counts().length))
                        .add(tally));
        delta.missed().forEach((version, posts) -> sum.missed().merge(version, posts, Long::sum));
        delta.covered()
                .forEach((source, span) -> sum.covered()
                        .put(
                                source,
                                sum.covered()
                                        .getOrDefault(source, Covered.NOTHING)
                                        .plus(span)));
    }

    /** The next revision. The stage never moves back, although the clock does after a recovery. */
    public BucketSums revised(Stage reached) {
        return new BucketSums(bucket, revision + 1, reached.compareTo(stage) > 0 ? reached : stage, sums);
    }

    /** A row for each series, but for those that {@link CohortCells} withholds. */
    public List<SignalRow> rows(Plans plans) {
        var rows = new ArrayList<SignalRow>(sums.size());
        sums.forEach((series, sum) -> {
            Plans.Ready plan = plans.having(series.version());
            if (!isSeries(series.slice(), sum, plan)) {
                return;
            }
            rows.add(new SignalRow(
                    series,
                    bucket,
                    revision,
                    stage,
                    coverageOf(series.slice(), sum, plan, source -> source),
                    sum.tally(),
                    populationOf(series.slice(), plan),
                    customOf(series.slice(), sum, plan, plans)));
        });
        return CohortCells.withoutSmall(rows, plans);
    }

    /** Which languages the posts that no task scored were in. Only days say so. */
    public List<UnscoredPosts> unscored() {
        return UnscoredCells.in(this);
    }

    /** Every language of an archive is summed, and only those that its ticks then cover are series. */
    private static boolean isSeries(Slice slice, Sum sum, Plans.Ready plan) {
        return slice.language().equals(Slice.ANY)
                || !sum.covered().isEmpty()
                || plan.plan().languages().contains(slice.language());
    }

    /** No source's name has a space. */
    static String coverageKey(String source, String customVersion) {
        return source + " " + customVersion;
    }

    /** Every task that covered any of the bucket, or was meant for a post in it. */
    private List<CustomTally> customOf(Slice slice, Sum sum, Plans.Ready plan, Plans plans) {
        var versions = new TreeSet<>(sum.custom().keySet());
        versions.addAll(sum.missed().keySet());
        for (String key : sum.covered().keySet()) {
            if (key.contains(" ")) {
                versions.add(key.substring(key.indexOf(' ') + 1));
            }
        }
        return versions.stream()
                .map(plans::customTask)
                .map(task -> partOf(task, slice, sum, plan))
                .toList();
    }

    private CustomTally partOf(CustomTask task, Slice slice, Sum sum, Plans.Ready plan) {
        Tally tally = sum.custom().getOrDefault(task.version(), Tally.zero(task.measures()));
        long missed = sum.missed().getOrDefault(task.version(), 0L);
        double coverage = coverageOf(slice, sum, plan, source -> coverageKey(source, task.version()));
        if (missed > 0) {
            long posts = Math.max(missed, sum.tally().amountOf(Measures.POSTS).count());
            coverage *= tally.counts()[0] == 0 ? 0 : 1 - (double) missed / posts;
        }
        return new CustomTally(task, coverage, tally, missed);
    }

    private double coverageOf(Slice slice, Sum sum, Plans.Ready plan, Function<String, String> keyOfSource) {
        List<String> sources = slice.source().equals(Slice.ANY) ? plan.plan().wholeSources() : List.of(slice.source());
        double least = sources.stream()
                .mapToLong(source -> sum.covered()
                        .getOrDefault(keyOfSource.apply(source), Covered.NOTHING)
                        .length())
                .min()
                .orElse(0);
        return least / (bucket.end() - bucket.start());
    }

    private @Nullable Amount populationOf(Slice slice, Plans.Ready plan) {
        if (!slice.source().equals(Slice.ANY) && !plan.plan().wholeSources().contains(slice.source())) {
            return null;
        }
        Sum all = sums.get(new SeriesKey(plan.topics().get(0), slice));
        return (all == null ? Tally.zero() : all.tally()).amountOf(Measures.POSTS);
    }
}
