package org.tidewatch.sink.themes;

import static org.tidewatch.sink.database.Transaction.timestamp;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Json;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.theme.FoundPeriod;
import org.tidewatch.core.theme.FoundTheme;
import org.tidewatch.core.theme.ThemeAlerts;
import org.tidewatch.core.theme.ThemeDay;
import org.tidewatch.core.theme.ThemeHistory;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.sink.alerts.Verdicts;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;
import org.tidewatch.sink.intake.Bookmarks;
import org.tidewatch.sink.live.Announcements;

/** Stores themes with their alerts, and deletes the old ones of a live run. Storing a day again replaces it. */
public final class ThemeWriter {

    /** How long a live run keeps the themes of hours. */
    public static final Duration LIFE_OF_HOURS = Duration.ofDays(14);

    /** The same for the themes of days, but for those that were emerging, which stay. */
    private static final Duration LIFE_OF_DAYS = Duration.ofDays(400);

    private static final String SAVE_PERIOD = """
            with earlier as (delete from theme where (data_set, topic, grain, bucket_start) = (?, ?, ?, ?))
            insert into theme_period values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            on conflict (data_set, topic, grain, bucket_start) do update set closed = excluded.closed,
                judged = excluded.judged, posts_read = excluded.posts_read, share_read = excluded.share_read
            """;

    // A post that is being deleted is passed over.
    private static final String SAVE_MEMBERS = """
            insert into theme_post select e.data_set, ?, ?, ?, post, ?
            from evidence e where data_set = ? and post = any (?) for key share skip locked
            """;

    /**
     * All that is stored of one topic's day.
     *
     * @param slice that of the series which its alerts belong to
     * @param hours only those that have changed
     */
    public record Day(
            SeriesVersion version,
            Slice slice,
            FoundPeriod day,
            List<FoundPeriod> hours,
            List<Alert> alerts,
            List<ThemeDay.Members> members) {}

    private record Saved(String query, String model, ThemeHistory history) {}

    private final Transactions transactions;

    public ThemeWriter(Transactions transactions) {
        this.transactions = transactions;
    }

    /** For a replay, which keeps no history. */
    public void save(String dataSetId, List<Day> days) {
        transactions.change(dataSetId, transaction -> save(transaction, dataSetId, days));
    }

    /** For a live run, whose history must move on with its themes. */
    public void save(String dataSetId, Day day, ThemeHistory history) {
        SeriesVersion version = day.version();
        byte[] bytes = history.toBytes();
        transactions.change(dataSetId, transaction -> {
            save(transaction, dataSetId, List.of(day));
            transaction.update(
                    "insert into theme_history values (?, ?, ?, ?, ?) on conflict (data_set, topic) do update set"
                            + " query = excluded.query, model = excluded.model, history = excluded.history",
                    dataSetId,
                    version.topic(),
                    version.query(),
                    version.model(),
                    bytes);
        });
    }

    /** What still holds of the topic's history: nothing after a change of its query, and its words after one of the model. */
    public ThemeHistory historyOf(String dataSetId, SeriesVersion version) {
        return transactions
                .query(transaction -> transaction.first(
                        "select * from theme_history where data_set = ? and topic = ?",
                        row -> new Saved(
                                row.getString("query"),
                                row.getString("model"),
                                ThemeHistory.fromBytes(row.getBytes("history"))),
                        dataSetId,
                        version.topic()))
                .filter(saved -> saved.query().equals(version.query()))
                .map(saved -> saved.model().equals(version.model())
                        ? saved.history()
                        : saved.history().withoutMeaning())
                .orElse(ThemeHistory.EMPTY);
    }

    /** Deletes what is too old at a live run's clock, and the histories of topics that are no longer counted. */
    public void expire(String dataSetId, long clock, List<String> topics) {
        transactions.run(transaction -> {
            transaction.update(
                    "delete from theme_period where data_set = ? and grain = 'HOUR' and bucket_start < ?",
                    dataSetId,
                    timestamp(clock - LIFE_OF_HOURS.toMillis()));
            transaction.update(
                    "delete from theme where data_set = ? and not emerging and bucket_start < ?",
                    dataSetId,
                    timestamp(clock - LIFE_OF_DAYS.toMillis()));
            // With its other themes gone, a day would read as one that had none.
            transaction.update(
                    "delete from theme_period p where data_set = ? and bucket_start < ? and not exists (select from theme t"
                            + " where (t.data_set, t.topic, t.grain, t.bucket_start) = (p.data_set, p.topic, p.grain, p.bucket_start))",
                    dataSetId,
                    timestamp(clock - LIFE_OF_DAYS.toMillis()));
            transaction.update(
                    "delete from theme_history where data_set = ? and topic <> all (?)",
                    dataSetId,
                    topics.toArray(String[]::new));
        });
    }

    private static void save(Transaction transaction, String dataSetId, List<Day> days) throws SQLException {
        // In turn with the sink, which deletes evidence and groups alerts too.
        Bookmarks.requireAt(transaction, dataSetId, Map.of());
        var periods = new ArrayList<List<Object>>();
        var themes = new ArrayList<List<Object>>();
        for (Day day : days) {
            addRows(dataSetId, day.version(), day.day(), periods, themes);
            day.hours().forEach(hour -> addRows(dataSetId, day.version(), hour, periods, themes));
        }
        transaction.updateEach(SAVE_PERIOD, periods, row -> row);
        transaction.updateEach(
                "insert into theme values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", themes, row -> row);
        List<String> muted =
                transaction.list("select theme from theme_mute where data_set = ?", row -> row.getString(1), dataSetId);
        boolean alerted = false;
        for (Day day : days) {
            saveMembers(transaction, dataSetId, day);
            alerted |= saveAlerts(transaction, dataSetId, day, muted);
        }
        if (alerted) {
            Announcements.ofEpisodes(transaction, dataSetId, Verdicts.settle(transaction, dataSetId));
        }
    }

    private static void addRows(
            String dataSetId,
            SeriesVersion version,
            FoundPeriod period,
            List<List<Object>> periods,
            List<List<Object>> themes) {
        Bucket bucket = period.bucket();
        List<Object> key = List.of(dataSetId, version.topic(), bucket.grain(), timestamp(bucket.start()));
        var row = new ArrayList<>(key);
        row.addAll(rowOf(
                key,
                timestamp(bucket.end()),
                version.calendar().dateOf(bucket.start()),
                period.closed(),
                period.judged(),
                period.read(),
                period.shareRead()));
        periods.add(row);
        for (FoundTheme theme : period.themes()) {
            themes.add(rowOf(
                    key,
                    theme.id(),
                    theme.rank(),
                    theme.words().stream().map(Transaction::storable).toArray(String[]::new),
                    theme.posts(),
                    theme.authors(),
                    theme.expectedAuthors(),
                    theme.emerging(),
                    theme.strength(),
                    Json.text(theme.mix()),
                    theme.query() == null ? null : Json.text(theme.query()),
                    theme.coordination() == null ? null : Json.text(theme.coordination())));
        }
    }

    private static List<Object> rowOf(List<Object> key, @Nullable Object... more) {
        var row = new ArrayList<>(key);
        row.addAll(Arrays.asList(more));
        return row;
    }

    private static void saveMembers(Transaction transaction, String dataSetId, Day day) throws SQLException {
        if (day.members().isEmpty()) {
            return;
        }
        Object start = timestamp(day.day().bucket().start());
        transaction.update(
                "delete from theme_post where data_set = ? and topic = ? and bucket_start = ?",
                dataSetId,
                day.version().topic(),
                start);
        transaction.updateEach(
                SAVE_MEMBERS,
                day.members(),
                members -> List.of(
                        day.version().topic(),
                        start,
                        members.theme(),
                        members.weight(),
                        dataSetId,
                        members.posts().toArray(String[]::new)));
    }

    /** Returns whether any alert was raised or withdrawn. One stands for as long as its theme is emerging. */
    private static boolean saveAlerts(Transaction transaction, String dataSetId, Day day, List<String> muted)
            throws SQLException {
        return Verdicts.applyOfThemes(
                transaction,
                dataSetId,
                new SeriesKey(day.version().id(), day.slice()),
                day.day().bucket(),
                day.alerts().stream()
                        .filter(alert -> !muted.contains(
                                ThemeAlerts.themeIn(alert.signal()).orElseThrow()))
                        .toList(),
                day.day().themes().stream()
                        .filter(FoundTheme::emerging)
                        .map(theme -> ThemeAlerts.PREFIX + theme.id())
                        .toList());
    }
}
