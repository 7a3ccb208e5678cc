package org.tidewatch.runtime.seed;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.detect.Adaptive;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.seed.CollectedHours;
import org.tidewatch.core.seed.Seed;
import org.tidewatch.core.seed.SeededRecords;
import org.tidewatch.core.series.CoveredSeries;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.runtime.pipeline.SignalsPublisher;
import org.tidewatch.sink.Store;

/**
 * Copies a counted archive into the live data set, by way of its signals topic.
 *
 * @param now the live run's clock
 * @param split whether the archive's posts were given their groups
 */
record SeedCopy(Services services, Plan plan, Seed seed, long now, boolean split) {
    private static final Span ALWAYS = new Span(0, Long.MAX_VALUE / 4096);

    void from(DataSet counted) {
        if (counted.synthetic()) {
            throw new TidewatchException("The files hold generated posts, which cannot be a live run's baseline.");
        }
        Store store = services.store();
        String live = DataSet.LIVE.id();
        var calendar = new Calendar(ZoneId.of(plan.zone()));
        Slice whole = wholeOf(plan, seed.source());
        // On X no series has all posts, and the busiest topic stands in.
        var posts = new HashMap<Bucket, Long>();
        store.signals().forEach(counted.id(), Grain.HOUR, ALWAYS, whole::equals, hour -> {
            if (hour.row().coverage() > 0) {
                posts.merge(
                        hour.row().bucket(), hour.row().amountOf(Measures.POSTS).count(), Math::max);
            }
        });
        long until = store.seeds().firstHourOf(live, seed.source()).orElse(now);
        var records = new SeededRecords(plan, seed.id(), new CollectedHours(posts, calendar), until, known(counted));
        var days = new TreeSet<LocalDate>();
        store.signals().forEach(counted.id(), Grain.DAY, ALWAYS, whole::equals, day -> {
            if (records.coverageOf(day.row().bucket(), day.row().coverage()) >= SpikeDetector.LEAST_COVERAGE) {
                days.add(calendar.dateOf(day.row().bucket().start()));
            }
        });
        requireUseful(days, calendar.dateOf(until));
        store.seeds()
                .addVersions(
                        live,
                        plan.versions().stream()
                                .map(version -> version.withSeed(seed.id()))
                                .toList());
        try (var publisher = new SignalsPublisher(services.kafka(), DataSet.LIVE)) {
            for (Grain grain : Grain.values()) {
                // The coverage follows the rows, or a row that is still to come would read as a zero.
                var coverage = new ArrayList<CoveredSeries>();
                store.signals()
                        .forEachStored(
                                counted.id(),
                                grain,
                                coverage::add,
                                row -> records.of(row).ifPresent(publisher));
                coverage.forEach(covered -> records.of(covered).forEach(publisher));
            }
            var extent = new Seed.Days(days.first().toString(), days.last().toString(), days.size());
            store.seeds()
                    .published(
                            live,
                            new Seed(seed.id(), seed.source(), seed.files(), Seed.State.WAITING, extent, ""),
                            publisher.finish());
        }
    }

    /** The slice that has all of a source's posts, and no other's. */
    static Slice wholeOf(Plan plan, String source) {
        List<Slice> slices = plan.slicesIn(source, List.of());
        return slices.get(slices.size() - 1);
    }

    /** An archive that holds no origins, say, does not show that there were none. */
    private Predicate<Slice> known(DataSet counted) {
        var present = new HashSet<Dimension>();
        services.store().signals().valuesOf(counted.id()).forEach((dimension, values) -> {
            if (!values.isEmpty() && (split || dimension != Dimension.SPLIT)) {
                present.add(dimension);
            }
        });
        return slice -> Dimension.OPEN.stream()
                .allMatch(kind -> present.contains(kind) || slice.valueIn(kind).equals(Slice.ANY));
    }

    private static void requireUseful(NavigableSet<LocalDate> days, LocalDate start) {
        if (days.size() < SpikeDetector.PROVISIONAL_AFTER_DAYS) {
            throw new TidewatchException(
                    "A baseline needs %s whole days before the live run began on %s, and the files have %s."
                            .formatted(SpikeDetector.PROVISIONAL_AFTER_DAYS, start, days.size()));
        }
        if (days.last().plusDays(Adaptive.LONGEST_GAP_DAYS).isBefore(start)) {
            throw new TidewatchException(
                    "The files' last whole day is %s. Over %s days before the live run began, that says too little of today."
                            .formatted(days.last(), Adaptive.LONGEST_GAP_DAYS));
        }
    }
}
