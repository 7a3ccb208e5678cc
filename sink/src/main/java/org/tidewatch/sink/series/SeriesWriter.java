package org.tidewatch.sink.series;

import static org.tidewatch.sink.database.Transaction.timestamp;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.tidewatch.core.report.Disclosure;
import org.tidewatch.core.series.BucketCoverage;
import org.tidewatch.core.series.SeriesSet;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.SignalUpdate;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.sink.database.Transaction;

/** Stores a batch's rows together with the coverage that stands for the rows of the series without posts. */
public final class SeriesWriter {
    private static final String STORED = """
            select place, c.revision, c.stage
            from unnest(?::text[], ?::bigint[], ?::bigint[]) with ordinality asked(grain, low, high, place), lateral (
                select revision, stage from bucket_coverage
                where data_set = ? and grain = asked.grain and bucket_start = to_timestamp(low / 1000.0)
                    and bucket_end = to_timestamp(high / 1000.0) and revision >= 0
                limit 1) c
            """;
    private static final String UPSERT = """
            insert into bucket_coverage (
                data_set, grain, bucket_start, bucket_end, revision, stage, series_set, coverage, custom)
            values (?, ?, ?, ?, ?, ?, ?, ?, ?::jsonb)
            on conflict (data_set, grain, bucket_start, series_set) do update set revision = excluded.revision,
                stage = excluded.stage, coverage = excluded.coverage, custom = excluded.custom
            """;
    private static final String DELETE_EARLIER = """
            delete from bucket_coverage
            where data_set = ? and grain = ? and bucket_start = ? and bucket_end = ? and revision >= 0 and revision < ?
            """;

    private record Revision(long number, boolean sealed) {}

    private SeriesWriter() {}

    /** The result depends on the order of the updates alone, however they are batched. */
    public static void write(Transaction transaction, String dataSetId, List<SignalUpdate> updates)
            throws SQLException {
        Map<Bucket, Revision> stored = storedRevisions(transaction, dataSetId, updates);
        var revisions = new HashMap<>(stored);
        var rows = new ArrayList<SignalRow>();
        var coverages = new LinkedHashMap<Bucket, BucketCoverage>();
        var seeded = new ArrayList<BucketCoverage>();
        for (SignalUpdate update : updates) {
            if (update instanceof SeriesSet set) {
                insert(transaction, dataSetId, set);
            } else if (update instanceof SignalRow row) {
                // A sealed zero has no row that could refuse a change, as when a longer retention reopens its bucket.
                Revision known = revisions.get(row.bucket());
                if (known == null
                        || !known.sealed()
                        || known.number() == row.revision()
                        || row.series().seeded()) {
                    rows.add(row);
                }
            } else if (update instanceof BucketCoverage coverage && coverage.seeded()) {
                seeded.add(coverage);
            } else if (update instanceof BucketCoverage coverage) {
                Revision known = revisions.get(coverage.bucket());
                if (known == null || (!known.sealed() && known.number() < coverage.revision())) {
                    revisions.put(
                            coverage.bucket(), new Revision(coverage.revision(), coverage.stage() == Stage.SEALED));
                    coverages.put(coverage.bucket(), coverage);
                }
            }
        }
        SignalUpserts.run(transaction, dataSetId, rows);
        // A place is offered in menus, and given zeros, only once it has a row that may be shown.
        Divisions.insert(
                transaction,
                dataSetId,
                rows.stream()
                        .filter(row -> !Disclosure.withholds(row))
                        .map(row -> row.series().slice()));
        upsert(transaction, dataSetId, seeded);
        upsert(transaction, dataSetId, coverages.values());
        coverages.keySet().retainAll(stored.keySet());
        transaction.updateEach(DELETE_EARLIER, coverages.values(), coverage -> keyOf(dataSetId, coverage));
    }

    private static Map<Bucket, Revision> storedRevisions(
            Transaction transaction, String dataSetId, List<SignalUpdate> updates) throws SQLException {
        var touched = new LinkedHashSet<Bucket>();
        for (SignalUpdate update : updates) {
            if (update instanceof SignalRow row) {
                touched.add(row.bucket());
            } else if (update instanceof BucketCoverage coverage) {
                touched.add(coverage.bucket());
            }
        }
        List<Bucket> buckets = List.copyOf(touched);
        var revisions = new HashMap<Bucket, Revision>();
        if (!buckets.isEmpty()) {
            transaction.stream(
                    STORED,
                    row -> Map.entry(
                            buckets.get(row.getInt(1) - 1),
                            new Revision(row.getLong(2), Stage.valueOf(row.getString(3)) == Stage.SEALED)),
                    found -> revisions.put(found.getKey(), found.getValue()),
                    buckets.stream().map(bucket -> bucket.grain().name()).toArray(String[]::new),
                    buckets.stream().mapToLong(Bucket::start).toArray(),
                    buckets.stream().mapToLong(Bucket::end).toArray(),
                    dataSetId);
        }
        return revisions;
    }

    private static void insert(Transaction transaction, String dataSetId, SeriesSet set) throws SQLException {
        transaction.updateEach(
                "insert into set_version values (?, ?, ?, ?) on conflict do nothing",
                set.versions(),
                version -> Arrays.asList(dataSetId, set.id(), version, set.population()));
        transaction.updateEach(
                "insert into set_slice values (?, ?, ?, ?, ?) on conflict do nothing",
                set.slices(),
                slice -> List.of(dataSetId, set.id(), slice.source(), slice.language(), slice.division()));
        Divisions.insertMembers(transaction, dataSetId, set.slices());
    }

    private static void upsert(Transaction transaction, String dataSetId, Collection<BucketCoverage> coverages)
            throws SQLException {
        var parts = new ArrayList<List<Object>>();
        for (BucketCoverage coverage : coverages) {
            for (BucketCoverage.Part part : coverage.parts()) {
                var parameters = new ArrayList<>(keyOf(dataSetId, coverage));
                parameters.addAll(Arrays.asList(
                        coverage.stage(), part.set(), part.coverage(), CustomTasks.columnOf(coverage.zerosOf(part))));
                parts.add(parameters);
            }
        }
        transaction.updateEach(UPSERT, parts, parameters -> parameters);
    }

    private static List<Object> keyOf(String dataSetId, BucketCoverage coverage) {
        Bucket bucket = coverage.bucket();
        return List.of(
                dataSetId, bucket.grain(), timestamp(bucket.start()), timestamp(bucket.end()), coverage.revision());
    }
}
