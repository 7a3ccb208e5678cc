package org.tidewatch.sink.series;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Json;
import org.tidewatch.core.series.CustomTally;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.sink.database.Transaction;

/** The custom tasks that a data set has counted, and their part of its rows. */
public final class CustomTasks {
    static final CustomTasks NONE = new CustomTasks(List.of());

    /** One task in the column {@code signal.custom}. Views read it too. */
    private record Stored(double coverage, Tally tally) {}

    /** A task that missed every post is only among {@code missed}, so no reader can take it for a zero. */
    private record Column(Map<String, Stored> tasks, Map<String, Long> missed) {}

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
        return Json.read(json, CustomTask.class);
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
                        dataSetId, task.version(), task.name(), task.labels().toArray(String[]::new), Json.text(task)));
    }

    static @Nullable String columnOf(List<CustomTally> custom) {
        var tasks = new HashMap<String, Stored>();
        var missed = new HashMap<String, Long>();
        for (CustomTally part : custom) {
            if (!part.blank()) {
                tasks.put(part.task().version(), new Stored(part.coverage(), part.tally()));
            }
            if (part.missed() > 0) {
                missed.put(part.task().version(), part.missed());
            }
        }
        return custom.isEmpty() ? null : Json.text(new Column(tasks, missed));
    }

    /** What to select for {@link #talliesIn}: nothing, if no task is to be read. */
    String column() {
        return isEmpty() ? "null::jsonb" : "custom";
    }

    boolean isEmpty() {
        return oldestFirst.isEmpty();
    }

    /** The opposite of {@link #columnOf}. */
    List<CustomTally> talliesIn(@Nullable String column) {
        if (column == null) {
            return List.of();
        }
        Column stored = Json.read(column, Column.class);
        var tallies = new ArrayList<CustomTally>(stored.tasks().size());
        for (CustomTask task : oldestFirst) {
            Stored one = stored.tasks().get(task.version());
            if (one != null) {
                tallies.add(new CustomTally(
                        task, one.coverage(), one.tally(), stored.missed().getOrDefault(task.version(), 0L)));
            }
        }
        return tallies;
    }
}
