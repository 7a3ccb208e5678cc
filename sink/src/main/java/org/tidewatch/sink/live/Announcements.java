package org.tidewatch.sink.live;

import static org.tidewatch.sink.database.Transaction.epochMillis;

import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import org.tidewatch.core.Json;
import org.tidewatch.core.alert.EpisodeChange;
import org.tidewatch.core.delivery.Notice;
import org.tidewatch.core.delivery.Notices;
import org.tidewatch.core.delivery.Recipient;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.notes.Checklists;
import org.tidewatch.sink.series.DataSets;

/** Puts news into the outbox in the transaction that stores it, so that neither can exist without the other. */
public final class Announcements {
    /** A reconnect opens and closes an alarm within seconds. Nobody is told until a change has lasted this long. */
    private static final Duration STEADY = Duration.ofMinutes(1);

    private static final String ENQUEUE = """
            insert into outbox (data_set, recipient, message, type, about, json, state, error)
            select data_set, name, ?, ?, ?, ?,
                case when gone then 'FAILED' else 'PENDING' end, case when gone then 'it has answered 410' end
            from recipient where data_set = ? and
            """;

    private static final String SAME_ALARM =
            "select from collection_alarm b where (b.data_set, b.kind, b.source) = (a.data_set, a.kind, a.source)";

    private static final String NEWLY_OPEN = """
            update collection_alarm a set told = 'opened'
            where data_set = ? and closed is null and told is null and opened <= ?
                and not exists (%s and b.told = 'opened')
            returning kind, source, cause, opened, closed
            """.formatted(SAME_ALARM);

    private static final String NEWLY_OVER =
            """
            update collection_alarm a set told = 'closed'
            where data_set = ? and told = 'opened' and not exists (%1$s and (b.closed is null or b.closed > ?))
            returning kind, source, cause, opened, (%2$s) as closed
            """.formatted(SAME_ALARM, SAME_ALARM.replace("select", "select max(closed)"));

    private Announcements() {}

    public static void ofEpisodes(Transaction transaction, String dataSetId, List<EpisodeChange> changes)
            throws SQLException {
        new EpisodeRouter(transaction, dataSetId).route(changes);
    }

    static void enqueue(Transaction transaction, String dataSetId, String recipient, String about, Notice notice)
            throws SQLException {
        transaction.update(
                ENQUEUE + "name = ? on conflict do nothing",
                notice.id(),
                notice.type(),
                about,
                Json.text(notice),
                dataSetId,
                recipient);
    }

    static void ofAlarms(Transaction transaction, String dataSetId, OffsetDateTime now) throws SQLException {
        for (String news : List.of(NEWLY_OVER, NEWLY_OPEN)) {
            for (var stored : transaction.list(news, CollectionLog::alarmIn, dataSetId, now.minus(STEADY))) {
                Notice notice = noticesOf(transaction, dataSetId).of(stored.alarm(), stored.opened(), stored.closed());
                transaction.update(
                        ENQUEUE + "? = any (kinds) on conflict do nothing",
                        notice.id(),
                        notice.type(),
                        stored.alarm().kind(),
                        Json.text(notice),
                        dataSetId,
                        Recipient.COLLECTION);
            }
        }
    }

    static Notices noticesOf(Transaction transaction, String dataSetId) throws SQLException {
        var checklists = Checklists.read(transaction);
        return transaction
                .list(
                        "select name, kind, synthetic, zone, created_at from data_set where id = ?",
                        row -> new Notices(
                                DataSets.dataSetOf(dataSetId, row),
                                new Calendar(ZoneId.of(row.getString("zone"))),
                                Long.toString(epochMillis(row, "created_at")),
                                checklists,
                                Instant.now()),
                        dataSetId)
                .get(0);
    }
}
