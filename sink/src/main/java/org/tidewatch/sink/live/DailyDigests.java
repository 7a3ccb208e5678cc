package org.tidewatch.sink.live;

import static org.tidewatch.sink.database.Transaction.epochMillis;
import static org.tidewatch.sink.database.Transaction.strings;
import static org.tidewatch.sink.database.Transaction.timestamp;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.delivery.DataHealth;
import org.tidewatch.core.delivery.Digest;
import org.tidewatch.core.delivery.Notice;
import org.tidewatch.core.delivery.Notices;
import org.tidewatch.core.delivery.Recipient;
import org.tidewatch.core.delivery.Timing;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.alerts.Episodes;
import org.tidewatch.sink.alerts.Verdicts;
import org.tidewatch.sink.database.Transactions;
import org.tidewatch.sink.series.AlertBases;
import org.tidewatch.sink.series.DataSets;
import org.tidewatch.sink.series.StoredDataSet;
import org.tidewatch.sink.themes.StoredTheme;
import org.tidewatch.sink.themes.ThemeTable;

/**
 * Puts each recipient's daily digest into the outbox. One transaction queues it, takes the episodes that waited and notes
 * its date, so a crash or a second process neither loses nor repeats one. After downtime, one digest covers all that was missed.
 */
public final class DailyDigests {
    /** An hour that ended just now may not be counted yet. The next digest tells of it. */
    private static final Duration SETTLING = Duration.ofMinutes(15);

    /** A day's themes may be found late, so a digest looks this many days behind the last one. */
    private static final int DAYS_BACK = 3;

    // Whoever gives up their digest gets a last one with what was waiting.
    private static final String READERS = """
            select r.*, d.first_day, d.day, d.checked_until, d.last_ordinal, d.themes
            from recipient r left join digest d on (d.data_set, d.recipient) = (r.data_set, r.name)
            where r.data_set = ? and (r.digest is not null or d.day is not null) order by name
            """;

    private static final String START = """
            insert into digest select ?, ?, ?, ?, ?, coalesce(max(ordinal), 0) from outbox
            on conflict (data_set, recipient) do update set
                first_day = least(digest.first_day, excluded.first_day), day = excluded.day,
                checked_until = excluded.checked_until
            where digest.day > excluded.day
            """;

    // After a merger, the recipient may have had a message of the other part.
    private static final String TAKE_WAITING = """
            with taken as (update digest_episode set due = false where data_set = ? and recipient = ? and due returning *)
            select episode from taken t
            where not exists (select from outbox where (data_set, recipient, about) = (t.data_set, t.recipient, t.episode))
            """;

    private static final String SENT_AT_ONCE = """
            select count(distinct about) from outbox
            where data_set = ? and recipient = ? and ordinal > ? and starts_with(type, 'episode.')
            """;

    private static final String ADVANCE = """
            update digest set day = ?, checked_until = ?, last_ordinal = (select max(ordinal) from outbox),
                themes = array(select theme from unnest(themes || ?::text[]) theme where left(theme, 10)::date >= ?)
            where data_set = ? and recipient = ?
            """;

    /** A row of the table {@code digest}. */
    private record Position(
            LocalDate firstDay, LocalDate day, long checkedUntil, long lastOrdinal, List<String> themes) {}

    private record Reader(
            String name,
            Timing timing,
            boolean takesThemes,
            List<String> topics,
            @Nullable Position position) {}

    private final Transactions transactions;

    public DailyDigests(Transactions transactions) {
        this.transactions = transactions;
    }

    /** Queues the digests of a live run whose time has come. A new recipient's first comes at its next time. */
    public void queueDue(String dataSetId, Instant now) {
        List<Reader> readers = readersOf(dataSetId);
        if (readers.isEmpty()) {
            return;
        }
        Notices notices = transactions.query(transaction -> Announcements.noticesOf(transaction, dataSetId));
        if (notices.dataSet().kind() != DataSet.Kind.LIVE) {
            return;
        }
        Calendar calendar = notices.calendar();
        long time = now.toEpochMilli();
        for (Reader reader : readers) {
            LocalDate day = reader.timing().lastDigestDay(now.atZone(calendar.zone()));
            Position position = reader.position();
            // A later hour or another zone sets the date back by up to two days. More means that the clock was wrong.
            if (position == null || position.day().isAfter(day.plusDays(2))) {
                start(
                        dataSetId,
                        reader,
                        calendar.dateOf(time),
                        day,
                        calendar.bucketOf(Grain.HOUR, time).end());
            } else if (day.isAfter(position.day()) || reader.timing().digest() == null) {
                long settled = calendar.bucketOf(Grain.HOUR, time - SETTLING.toMillis())
                        .start();
                queue(notices, reader, position, day, Math.max(position.checkedUntil(), settled), time);
            }
        }
    }

    /** A drill has one digest, for all of the finished replay's days. */
    public void queueForReplay(String dataSetId) {
        Span days = new DataSets(transactions)
                .find(dataSetId)
                .map(StoredDataSet::days)
                .orElse(null);
        if (days == null) {
            return;
        }
        Notices notices = transactions.query(transaction -> Announcements.noticesOf(transaction, dataSetId));
        LocalDate first = notices.calendar().dateOf(days.from());
        for (Reader reader : readersOf(dataSetId)) {
            if (reader.position() == null) {
                transactions.run(transaction -> transaction.update(
                        "insert into digest values (?, ?, ?, ?, ?, 0) on conflict do nothing",
                        dataSetId,
                        reader.name(),
                        first,
                        first,
                        timestamp(days.from())));
                var position = new Position(first, first, days.from(), 0, List.of());
                queue(notices, reader, position, notices.calendar().dateOf(days.to() - 1), days.to(), days.to());
            }
        }
    }

    private void start(String dataSetId, Reader reader, LocalDate today, LocalDate day, long checkedUntil) {
        transactions.run(transaction ->
                transaction.update(START, dataSetId, reader.name(), today, day, timestamp(checkedUntil)));
    }

    private void queue(Notices notices, Reader reader, Position position, LocalDate day, long checkedUntil, long now) {
        String id = notices.dataSet().id();
        Calendar calendar = notices.calendar();
        DataHealth health = new CollectionCheck(transactions, id, calendar)
                .of(new Span(position.checkedUntil(), checkedUntil), now);
        LocalDate from =
                Collections.max(List.of(position.firstDay(), position.day().minusDays(DAYS_BACK)));
        Map<String, Digest.Emerging> themes = themesFor(id, reader, new Span(calendar.startOf(from), now));
        position.themes().forEach(themes::remove);
        transactions.change(id, transaction -> {
            Verdicts.lock(transaction, id);
            if (transaction.update(
                            "update digest set day = day where data_set = ? and recipient = ? and last_ordinal = ?",
                            id,
                            reader.name(),
                            position.lastOrdinal())
                    == 0) {
                return;
            }
            List<Episode> episodes = Episodes.withIds(
                    transaction, id, transaction.list(TAKE_WAITING, row -> row.getString(1), id, reader.name()));
            boolean last = reader.timing().digest() == null;
            if (!last || !episodes.isEmpty()) {
                long sentAtOnce = transaction
                        .list(SENT_AT_ONCE, row -> row.getLong(1), id, reader.name(), position.lastOrdinal())
                        .get(0);
                String key = reader.name() + " " + day + " " + position.lastOrdinal();
                Notice notice = new Digest(key, day, episodes, sentAtOnce, List.copyOf(themes.values()), health)
                        .worded(
                                notices,
                                AlertBases.read(transaction, id, episodes, episode -> List.of(episode.peak())));
                Announcements.enqueue(transaction, id, reader.name(), day.toString(), notice);
            }
            if (last) {
                transaction.update("delete from digest where data_set = ? and recipient = ?", id, reader.name());
            } else {
                transaction.update(
                        ADVANCE,
                        day,
                        timestamp(checkedUntil),
                        themes.keySet().toArray(String[]::new),
                        day.minusDays(DAYS_BACK),
                        id,
                        reader.name());
            }
        });
    }

    /** By date and id. A theme that shows in several topics stands once. */
    private Map<String, Digest.Emerging> themesFor(String dataSetId, Reader reader, Span span) {
        var themes = new LinkedHashMap<String, Digest.Emerging>();
        if (reader.takesThemes() && span.length() > 0) {
            for (StoredTheme stored : new ThemeTable(transactions).forDigest(dataSetId, span)) {
                StoredTheme.Period period = stored.period();
                if (reader.topics().isEmpty() || reader.topics().contains(period.topic())) {
                    themes.putIfAbsent(
                            period.date() + " " + stored.theme().id(),
                            new Digest.Emerging(period.topic(), period.date(), stored.theme(), period.posts()));
                }
            }
        }
        return themes;
    }

    private List<Reader> readersOf(String dataSetId) {
        return transactions.query(transaction -> transaction.list(READERS, DailyDigests::readerIn, dataSetId));
    }

    private static Reader readerIn(ResultSet row) throws SQLException {
        List<String> places = strings(row, "places");
        return new Reader(
                row.getString("name"),
                Outbox.timingIn(row),
                // A theme has no signal and no place.
                strings(row, "kinds").contains(Recipient.EPISODES)
                        && strings(row, "signals").isEmpty()
                        && (places.isEmpty() || places.contains(Recipient.GENERAL)),
                strings(row, "topics"),
                row.getObject("day") == null
                        ? null
                        : new Position(
                                row.getObject("first_day", LocalDate.class),
                                row.getObject("day", LocalDate.class),
                                epochMillis(row, "checked_until"),
                                row.getLong("last_ordinal"),
                                strings(row, "themes")));
    }
}
