package org.tidewatch.core.seed;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.tidewatch.core.series.BucketCoverage;
import org.tidewatch.core.series.CoveredSeries;
import org.tidewatch.core.series.CustomTally;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesSet;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.SignalUpdate;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.time.Bucket;

/** Turns the rows and the coverage of a counted archive into those of a live data set's seeded versions. */
public final class SeededRecords {
    private final Map<String, String> versions = new HashMap<>();
    private final Map<String, SeriesSet> sets = new HashMap<>();
    private final CollectedHours collected;
    private final long until;
    private final Predicate<Slice> wanted;

    /**
     * @param until when the live run began to collect the source. A bucket that ends later is left to it
     * @param wanted the slices, and patterns of slices, that the archive can speak for
     */
    public SeededRecords(Plan plan, String seed, CollectedHours collected, long until, Predicate<Slice> wanted) {
        plan.versions()
                .forEach(version ->
                        versions.put(version.id(), version.withSeed(seed).id()));
        this.collected = collected;
        this.until = until;
        this.wanted = wanted;
    }

    /** The share of a bucket that is seeded, given that which the archive claims. */
    public double coverageOf(Bucket bucket, double claimed) {
        return bucket.end() > until ? 0 : Math.min(claimed, collected.shareOf(bucket));
    }

    public Optional<SignalRow> of(SignalRow row) {
        double coverage = coverageOf(row.bucket(), row.coverage());
        if (coverage == 0 || !wanted.test(row.series().slice())) {
            return Optional.empty();
        }
        List<CustomTally> custom = row.custom().stream()
                .map(part ->
                        new CustomTally(part.task(), Math.min(coverage, part.coverage()), part.tally(), part.missed()))
                .toList();
        var series = new SeriesKey(seeded(row.series().version()), row.series().slice());
        return Optional.of(new SignalRow(
                series, row.bucket(), row.revision(), Stage.SEALED, coverage, row.tally(), row.population(), custom));
    }

    /** With its set before it, the first time that this is named. */
    public List<SignalUpdate> of(CoveredSeries covered) {
        double coverage = coverageOf(covered.bucket(), covered.coverage());
        SeriesSet known = sets.get(covered.set().id());
        SeriesSet set = known == null ? seeded(covered.set()) : known;
        if (coverage == 0 || set.slices().isEmpty()) {
            return List.of();
        }
        sets.put(covered.set().id(), set);
        var custom = new TreeMap<String, Double>();
        covered.custom().forEach(part -> custom.put(part.task().version(), Math.min(coverage, part.coverage())));
        var bucket = new BucketCoverage(
                covered.bucket(),
                BucketCoverage.SEEDED,
                Stage.SEALED,
                List.of(new BucketCoverage.Part(set.id(), coverage, custom)),
                covered.custom().stream().map(CustomTally::task).toList());
        return known == null ? List.of(set, bucket) : List.of(bucket);
    }

    private SeriesSet seeded(SeriesSet set) {
        return SeriesSet.of(
                set.versions().stream().map(this::seeded).toList(),
                set.slices().stream().filter(wanted).toList(),
                set.population() == null ? null : seeded(set.population()));
    }

    private String seeded(String version) {
        return Objects.requireNonNull(versions.get(version));
    }
}
