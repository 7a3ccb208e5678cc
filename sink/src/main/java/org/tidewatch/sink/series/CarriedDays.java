package org.tidewatch.sink.series;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.tidewatch.core.detect.Ancestry;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.series.Handover;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Fingerprints;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Task;
import org.tidewatch.sink.database.Transactions;

/** Counts the covered days that a version has together with those that are carried over to it; 0 if none are. */
final class CarriedDays {
    private static final String DAYS = """
            select count(distinct bucket_start) from series_row
            where data_set = ? and version = any (?) and source = ? and language = ? and split = ?
                and grain = 'DAY' and stage <> 'OPEN' and coverage >= %s and
            """.formatted(SpikeDetector.LEAST_COVERAGE);

    private final Transactions transactions;
    private final String dataSetId;
    private final SeriesVersion version;
    private final List<Ancestry> ancestries;

    CarriedDays(Transactions transactions, String dataSetId, SeriesVersion version) {
        this.transactions = transactions;
        this.dataSetId = dataSetId;
        this.version = version;
        this.ancestries = new Handovers(transactions).ancestriesOf(dataSetId, version.id());
    }

    int ofPosts() {
        return count(Measures.POSTS, "?", true);
    }

    /** For each task that the version's model has. A day on which an earlier model scored none of the posts is no help. */
    Map<Task, Integer> ofTasks() {
        var days = new LinkedHashMap<Task, Integer>();
        for (Task task : Task.values()) {
            task.signals().stream()
                    .filter(signal -> Fingerprints.measures(version.model(), signal))
                    .findFirst()
                    .ifPresent(signal -> days.put(task, count(signal, wasScored(signal), version.id())));
        }
        return days;
    }

    int of(CustomTask task) {
        return count(
                Handover.keyOf(task, task.name()),
                "(custom -> 'tasks' -> ? ->> 'coverage')::float8 >= " + SpikeDetector.LEAST_COVERAGE,
                task.version());
    }

    private static String wasScored(String signal) {
        return "(version = ? or counts[%s] = 0 or counts[%s] > 0)"
                .formatted(Measures.indexOf(Measures.POSTS) + 1, Measures.indexOf(Measures.denominatorOf(signal)) + 1);
    }

    /** In the source that has most. */
    private int count(String measure, String condition, Object parameter) {
        int most = 0;
        for (Ancestry ancestry : ancestries) {
            Slice slice = ancestry.series().slice();
            List<Integer> days = transactions.query(transaction -> transaction.list(
                    DAYS + condition,
                    row -> row.getInt(1),
                    dataSetId,
                    ancestry.versionsWith(measure).toArray(String[]::new),
                    slice.source(),
                    slice.language(),
                    slice.division(),
                    parameter));
            most = Math.max(most, days.get(0));
        }
        return most;
    }
}
