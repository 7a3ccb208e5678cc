package org.tidewatch.core.count;

import java.util.List;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.count.BucketSums.Covered;
import org.tidewatch.core.count.BucketSums.Sum;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.CustomTally;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Measures;

/** Makes the rows of one revision of a bucket. It sees all of its sums, so a row and its denominator always agree. */
record RowMaker(OpenBucket open, Function<SeriesKey, Sum> populations, Plans plans) {
    /** Every language of an archive is summed, and only those that its ticks then cover are series. */
    boolean isSeries(SeriesKey series, Sum sum) {
        String language = series.slice().language();
        return language.equals(Slice.ANY)
                || !sum.covered().isEmpty()
                || plans.having(series.version()).plan().languages().contains(language);
    }

    /** The sum must hold all the time for which the series was collected. */
    SignalRow rowOf(SeriesKey series, Sum sum) {
        Plans.Ready plan = plans.having(series.version());
        return new SignalRow(
                series,
                open.bucket(),
                open.revision(),
                open.stage(),
                coverageOf(series.slice(), sum, plan, source -> source),
                sum.tally(),
                populationOf(series.slice(), sum, plan),
                customOf(series.slice(), sum, plan));
    }

    /** No source's name has a space. */
    static String coverageKey(String source, String customVersion) {
        return source + " " + customVersion;
    }

    /** Every task that covered any of the bucket, or was meant for a post in it. */
    private List<CustomTally> customOf(Slice slice, Sum sum, Plans.Ready plan) {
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
            long posts = Math.max(
                    missed,
                    sum.tally().amountOf(Measures.POSTS).count()
                            - sum.tally().amountOf(Measures.LEFT_OUT).count());
            coverage *= tally.counts()[0] == 0 ? 0 : 1 - (double) missed / posts;
        }
        return new CustomTally(task, coverage, tally, missed);
    }

    private double coverageOf(Slice slice, Sum sum, Plans.Ready plan, Function<String, String> keyOfSource) {
        double least = sourcesOf(slice, plan).stream()
                .mapToLong(source -> timeOf(sum, keyOfSource.apply(source)).length())
                .min()
                .orElse(0);
        return least / (open.bucket().end() - open.bucket().start());
    }

    /** A topic that began or ended within the bucket saw only some of all posts, so it has no share of them. */
    private @Nullable Amount populationOf(Slice slice, Sum sum, Plans.Ready plan) {
        String population = plan.populationIn(slice.source());
        if (population == null) {
            return null;
        }
        Sum all = populations.apply(new SeriesKey(population, slice));
        boolean sawAll = sourcesOf(slice, plan).stream()
                .allMatch(source -> timeOf(sum, source).matches(timeOf(all, source)));
        return sawAll ? all.tally().amountOf(Measures.POSTS) : null;
    }

    private static List<String> sourcesOf(Slice slice, Plans.Ready plan) {
        return slice.source().equals(Slice.ANY) ? plan.plan().wholeSources() : List.of(slice.source());
    }

    private static Covered timeOf(Sum sum, String key) {
        return sum.covered().getOrDefault(key, Covered.NOTHING);
    }
}
