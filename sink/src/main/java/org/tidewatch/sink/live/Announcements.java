package org.tidewatch.sink.live;

import static org.tidewatch.sink.database.Transaction.epochMillis;

import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.tidewatch.core.Json;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.alert.EpisodeChange;
import org.tidewatch.core.delivery.Notice;
import org.tidewatch.core.delivery.Notices;
import org.tidewatch.core.delivery.Recipient;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.series.AlertBases;
import org.tidewatch.sink.series.DataSets;

/** Puts news into the outbox in the transaction that stores it, so that neither can exist without the other. */
public final class Announcements {
    /** A reconnect opens and closes an alarm within seconds. Nobody is told until a change has lasted this long. */
    private static final Duration STEADY = Duration.ofMinutes(1);

    private static final String ENQUEUE = """
            insert into outbox (data_set, recipient, message, type, about, json, state, error)
            select data_set, name, ?, ?, ?, ?,
                case when gone then 'FAILED' else 'PENDING' end, case when gone then 'it has answered 410' end
            from recipient r where data_set = ? and ? = any (kinds) and (%s)
            on conflict do nothing
            """;

    // Whoever heard of an episode also hears how it ends, even if their signal's alert was withdrawn.
    private static final String FOLLOWS_EPISODE = """
            case when exists (select from outbox where (data_set, recipient, about) = (r.data_set, r.name, ?)) then ?
            else (topics = '{}' or topics && ?::text[]) and (signals = '{}' or signals && ?::text[])
                and (places = '{}' or places && ?::text[]) end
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
        if (changes.isEmpty()) {
            return;
        }
        Notices notices = noticesOf(transaction, dataSetId);
        List<Episode> episodes = changes.stream().map(EpisodeChange::episode).toList();
        var bases = AlertBases.read(transaction, dataSetId, episodes, Notices::strongestOfEachSignal);
        for (EpisodeChange change : changes) {
            Episode episode = change.episode();
            Notice notice = notices.of(change, bases.getOrDefault(episode.id(), Map.of()));
            transaction.update(
                    ENQUEUE.formatted(FOLLOWS_EPISODE),
                    notice.id(),
                    notice.type(),
                    episode.id(),
                    jsonOf(notice),
                    dataSetId,
                    Recipient.EPISODES,
                    episode.id(),
                    change.isNewsToAll(),
                    episode.topics().toArray(String[]::new),
                    // A recipient may name a custom task for all of its signals.
                    episode.signals().stream()
                            .flatMap(signal -> Stream.of(signal, Measures.denominatorOf(signal)))
                            .toArray(String[]::new),
                    Recipient.placesConcernedBy(episode).toArray(String[]::new));
        }
    }

    static void ofAlarms(Transaction transaction, String dataSetId, OffsetDateTime now) throws SQLException {
        for (String news : List.of(NEWLY_OVER, NEWLY_OPEN)) {
            for (var stored : transaction.list(news, CollectionLog::alarmIn, dataSetId, now.minus(STEADY))) {
                Notice notice = noticesOf(transaction, dataSetId).of(stored.alarm(), stored.opened(), stored.closed());
                transaction.update(
                        ENQUEUE.formatted("true"),
                        notice.id(),
                        notice.type(),
                        stored.alarm().kind(),
                        jsonOf(notice),
                        dataSetId,
                        Recipient.COLLECTION);
            }
        }
    }

    private static Notices noticesOf(Transaction transaction, String dataSetId) throws SQLException {
        return transaction
                .list(
                        "select name, kind, synthetic, created_at from data_set where id = ?",
                        row -> new Notices(
                                DataSets.dataSetOf(dataSetId, row),
                                Long.toString(epochMillis(row, "created_at")),
                                Instant.now()),
                        dataSetId)
                .get(0);
    }

    private static String jsonOf(Notice notice) {
        return Json.text(notice);
    }
}
