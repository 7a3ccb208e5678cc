package org.tidewatch.sink.series;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.tidewatch.core.series.CoveredSeries;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.database.Transaction;

/** Goes through every series of a data set, zeros included, by time, topic and slice. It holds one bucket's rows at a time. */
final class SeriesScan {
    private final List<SeriesVersion> versions;
    private final Map<String, Integer> placeOfVersion = new HashMap<>();
    private final Map<Slice, Integer> placeOfSlice = new HashMap<>();
    private final Deque<CoveredSeries> coverage;
    private final Consumer<StoredRow> action;
    /** The stored rows read so far that start at the same time. */
    private final List<SignalRow> pending = new ArrayList<>();

    private SeriesScan(
            List<SeriesVersion> versions,
            List<Slice> slices,
            List<CoveredSeries> coverage,
            Consumer<StoredRow> action) {
        this.versions = versions;
        this.coverage = new ArrayDeque<>(coverage);
        this.action = action;
        versions.forEach(version -> placeOfVersion.put(version.id(), placeOfVersion.size()));
        slices.forEach(slice -> placeOfSlice.put(slice, placeOfSlice.size()));
    }

    static void run(
            Transaction transaction,
            String dataSetId,
            Grain grain,
            Span span,
            Predicate<Slice> wanted,
            Consumer<StoredRow> action)
            throws SQLException {
        transaction.readOneMoment();
        CustomTasks custom = CustomTasks.of(transaction, dataSetId);
        var scan = new SeriesScan(
                DataSets.versionsOf(transaction, dataSetId),
                Signals.slicesOf(transaction, dataSetId, grain),
                new StoredCoverage(transaction, dataSetId, grain, custom).touching(span, wanted),
                action);
        transaction.stream(
                "select * from signal where data_set = ? and grain = ? and " + SeriesSql.TOUCHING
                        + " order by bucket_start",
                row -> Signals.rowIn(row, custom),
                row -> {
                    if (wanted.test(row.series().slice())) {
                        scan.add(row);
                    }
                },
                dataSetId,
                grain,
                span.from(),
                span.to());
        scan.passBefore(Long.MAX_VALUE);
    }

    private void add(SignalRow row) {
        passBefore(row.bucket().start());
        pending.add(row);
    }

    /** Passes on every bucket that starts before the time. */
    private void passBefore(long time) {
        if (!pending.isEmpty() && pending.get(0).bucket().start() < time) {
            pass(pending.get(0).bucket().start());
        }
        while (!coverage.isEmpty() && coverage.getFirst().bucket().start() < time) {
            pass(coverage.getFirst().bucket().start());
        }
    }

    private void pass(long start) {
        var covered = new ArrayList<CoveredSeries>();
        while (!coverage.isEmpty() && coverage.getFirst().bucket().start() == start) {
            covered.add(coverage.removeFirst());
        }
        record Placed(int version, int slice, SignalRow row) {}
        CoveredSeries.fillBucket(pending, covered).stream()
                .map(row -> new Placed(
                        requireNonNull(placeOfVersion.get(row.series().version())),
                        requireNonNull(placeOfSlice.get(row.series().slice())),
                        row))
                .sorted(Comparator.comparingInt(Placed::version).thenComparingInt(Placed::slice))
                .forEachOrdered(placed -> action.accept(new StoredRow(versions.get(placed.version()), placed.row())));
        pending.clear();
    }
}
