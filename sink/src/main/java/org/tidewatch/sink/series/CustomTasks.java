package org.tidewatch.sink.series;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Json;
import org.tidewatch.core.series.CustomTally;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.sink.database.Transaction;

/** The custom tasks that a data set has counted, and their part of its rows. */
public final class CustomTasks {
    static final CustomTasks NONE = new CustomTasks(List.of());

    /** One task in the column {@code signal.custom}. Views read it too. */
    private record Stored(double coverage, Tally tally) {}

    private record Column(Map<String, Stored> tasks) {}

    private final List<CustomTask> oldestFirst;

    private CustomTasks(List<CustomTask> oldestFirst) {
        this.oldestFirst = oldestFirst;
    }

    static CustomTasks of(Transaction transaction, String dataSetId) throws SQLException {
        return new CustomTasks(transaction.list(
                "select json from custom_task where data_set = ? order by ordinal",
                row -> parse(row.getString(1)),
                dataSetId));
    }

    public static CustomTask parse(String json) {
        return Json.read(json.getBytes(UTF_8), CustomTask.class);
    }

    /** One that is taken up again becomes the newest again. */
    static void insert(Transaction transaction, String dataSetId, List<CustomTask> tasks) throws SQLException {
        transaction.updateEach(
                """
                insert into custom_task (data_set, version, name, labels, json) values (?, ?, ?, ?, ?)
                on conflict (data_set, version) do update set ordinal = default, json = excluded.json
                """,
                tasks,
                task -> List.of(
                        dataSetId, task.version(), task.name(), task.labels().toArray(String[]::new), text(task)));
    }

    static @Nullable String columnOf(SignalRow row) {
        var tasks = new HashMap<String, Stored>();
        row.custom().forEach(part -> tasks.put(part.task().version(), new Stored(part.coverage(), part.tally())));
        return tasks.isEmpty() ? null : text(new Column(tasks));
    }

    public static String text(Object value) {
        return new String(Json.write(value), UTF_8);
    }

    boolean isEmpty() {
        return oldestFirst.isEmpty();
    }

    /** The opposite of {@link #columnOf}. */
    List<CustomTally> talliesIn(@Nullable String column) {
        if (column == null) {
            return List.of();
        }
        Map<String, Stored> stored =
                Json.read(column.getBytes(UTF_8), Column.class).tasks();
        var tallies = new ArrayList<CustomTally>(stored.size());
        for (CustomTask task : oldestFirst) {
            Stored one = stored.get(task.version());
            if (one != null) {
                tallies.add(new CustomTally(task, one.coverage(), one.tally()));
            }
        }
        return tallies;
    }
}
