package org.tidewatch.core.count;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.tidewatch.core.count.BucketSums.Covered;
import org.tidewatch.core.count.BucketSums.Sum;
import org.tidewatch.core.count.CoverageGroups.Group;
import org.tidewatch.core.series.BucketCoverage;
import org.tidewatch.core.series.CustomTally;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesSet;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.SignalUpdate;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.time.Grain;

/** Turns a revision of a bucket into records: a row for each series that has had posts, and the coverage of the rest. */
public final class BucketPublisher {
    /** Neighbouring buckets are nearly always divided alike. */
    private static final int LAYOUTS_KEPT = 32;

    private record Layout(Grain grain, List<Collected> collected) {}

    private final Plans plans;
    private final Map<String, SourceScope> scopes;
    private final Map<Layout, CoverageGroups> layouts = new HashMap<>();
    private final Set<String> publishedSets = new HashSet<>();

    /** The caller keeps every scope that a bucket names in {@code scopes}, by its id. */
    public BucketPublisher(Plans plans, Map<String, SourceScope> scopes) {
        this.plans = plans;
        this.scopes = scopes;
    }

    /**
     * A reader may see any first part of the records. In their order it never takes a row that is still to come for a
     * zero: a topic's row precedes that of {@code all}, from which zeros take their total, and the coverage is last.
     */
    public List<SignalUpdate> publish(OpenBucket open, Map<SeriesKey, Sum> sums) {
        CoverageGroups groups = groupsOf(open);
        Map<Group, Map<String, Covered>> times = timesOf(groups, open);

        var withRows = new HashMap<>(sums);
        var sparse = new ArrayList<Group>();
        for (Group group : groups.all()) {
            if (!Slice.isCohort(group.anySeries().slice().split())) {
                sparse.add(group);
            } else if (open.bucket().grain() == Grain.DAY) {
                // A withheld row must read as missing, so a cohort's zeros are rows too.
                group.set().series().forEach(series -> withRows.computeIfAbsent(series, unused -> Sum.zero()));
            }
        }

        RowMaker maker = makerOf(open, sums, groups, times);
        List<SignalRow> rows = rowsOf(withRows, maker, groups, times);
        rows.sort(Comparator.comparing(row -> isPopulation(row.series())));

        var records = new ArrayList<SignalUpdate>(CohortCells.withoutSmall(rows, plans));
        records.addAll(UnscoredCells.in(open, sums));
        records.addAll(SharedCells.in(open, sums));
        var zeros = new ArrayList<Map.Entry<SeriesSet, SignalRow>>();
        for (Group group : sparse) {
            Sum none = Sum.zero().coveredAlso(requireNonNull(times.get(group)));
            SignalRow zero = maker.rowOf(group.anySeries(), none);
            SeriesSet set = zero.population() == null ? group.set().withoutPopulation() : group.set();
            if (publishedSets.add(set.id())) {
                records.add(set);
            }
            zeros.add(Map.entry(set, zero));
        }
        if (!zeros.isEmpty()) {
            records.add(coverageOf(open, zeros));
        }
        return records;
    }

    /**
     * The rows of some divided series that are no cohorts, so that a large bucket need not be in memory at once. They must
     * precede the records of {@link #publish}.
     *
     * @param populations holds the sum of each one's {@link #populationOf}, if it has any
     */
    public List<SignalRow> rowsOf(OpenBucket open, Map<SeriesKey, Sum> sums, Map<SeriesKey, Sum> populations) {
        CoverageGroups groups = groupsOf(open);
        Map<Group, Map<String, Covered>> times = timesOf(groups, open);
        return rowsOf(sums, makerOf(open, populations, groups, times), groups, times);
    }

    /** The series of the topic {@code all} in the same slice. */
    public SeriesKey populationOf(SeriesKey series) {
        return new SeriesKey(plans.having(series.version()).topics().get(0), series.slice());
    }

    public boolean isPopulation(SeriesKey series) {
        return populationOf(series).version().equals(series.version());
    }

    private RowMaker makerOf(
            OpenBucket open,
            Map<SeriesKey, Sum> populations,
            CoverageGroups groups,
            Map<Group, Map<String, Covered>> times) {
        var known = new HashMap<SeriesKey, Sum>();
        Function<SeriesKey, Sum> withTime = series -> requireNonNullElseGet(populations.get(series), Sum::zero)
                .coveredAlso(times.getOrDefault(groups.of(series), Map.of()));
        return new RowMaker(open, series -> known.computeIfAbsent(series, withTime), plans);
    }

    private static List<SignalRow> rowsOf(
            Map<SeriesKey, Sum> sums, RowMaker maker, CoverageGroups groups, Map<Group, Map<String, Covered>> times) {
        var rows = new ArrayList<SignalRow>();
        sums.forEach((series, sum) -> {
            Sum covered = sum.coveredAlso(times.getOrDefault(groups.of(series), Map.of()));
            if (maker.isSeries(series, covered)) {
                rows.add(maker.rowOf(series, covered));
            }
        });
        return rows;
    }

    private Map<Group, Map<String, Covered>> timesOf(CoverageGroups groups, OpenBucket open) {
        var times = new IdentityHashMap<Group, Map<String, Covered>>();
        groups.all().forEach(group -> times.put(group, timeOf(group, open)));
        return times;
    }

    private CoverageGroups groupsOf(OpenBucket open) {
        List<Collected> collected = open.collected().stream()
                .map(entry -> new Collected(scopeOf(entry), entry.topics()))
                .toList();
        if (layouts.size() > LAYOUTS_KEPT) {
            layouts.clear();
        }
        return layouts.computeIfAbsent(
                new Layout(open.bucket().grain(), collected),
                layout -> new CoverageGroups(collected, layout.grain(), plans));
    }

    /** By the keys of {@link Sum#covered}. */
    private Map<String, Covered> timeOf(Group group, OpenBucket open) {
        var time = new HashMap<String, Covered>();
        group.entries().stream().mapToObj(open.collected()::get).forEach(entry -> {
            SourceScope scope = scopeOf(entry);
            time.merge(scope.source(), entry.covered(), Covered::plus);
            for (String task : scope.tasks()) {
                time.merge(RowMaker.coverageKey(scope.source(), task), entry.covered(), Covered::plus);
            }
        });
        return time;
    }

    private SourceScope scopeOf(OpenBucket.TopicsTime entry) {
        return requireNonNull(scopes.get(entry.scope()), "The job's state names a scope that it lacks");
    }

    /** Takes each set with the row that one of its series has without posts. */
    private static BucketCoverage coverageOf(OpenBucket open, List<Map.Entry<SeriesSet, SignalRow>> zeros) {
        var parts = new ArrayList<BucketCoverage.Part>();
        var tasks = new TreeMap<String, CustomTask>();
        for (var zero : zeros) {
            var custom = new TreeMap<String, Double>();
            for (CustomTally part : zero.getValue().custom()) {
                tasks.put(part.task().version(), part.task());
                custom.put(part.task().version(), part.coverage());
            }
            parts.add(
                    new BucketCoverage.Part(zero.getKey().id(), zero.getValue().coverage(), custom));
        }
        return new BucketCoverage(open.bucket(), open.revision(), open.stage(), parts, List.copyOf(tasks.values()));
    }
}
