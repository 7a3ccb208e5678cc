package org.tidewatch.sink.alerts;

import static org.tidewatch.sink.database.Transaction.timestamp;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.alert.Episode.State;
import org.tidewatch.core.alert.EpisodeChange;
import org.tidewatch.core.alert.EpisodeChange.Kind;
import org.tidewatch.core.alert.Grouping;
import org.tidewatch.core.alert.Where;
import org.tidewatch.core.delivery.Recipient;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.series.DataSets;
import org.tidewatch.sink.series.SeriesSql;

/** Brings a data set's episodes up to date with its alerts, at one mark of the alerts topic. */
final class Settlement {
    private static final String NEW_ALERTS = """
            select * from series_version v join alert a on a.data_set = v.data_set and a.version = v.id
            where a.data_set = ? and unsettled and episode is null and not withdrawn
            """;

    private static final String KNOWN = """
            select * from alert where data_set = ? and episode in (
                select episode from alert where data_set = ? and version = ? and bucket_start >= ?)
            """;

    private static final String PLACE = """
            update alert set episode = ? where data_set = ? and version = ? and source = ? and language = ?
                and split = ? and grain = ? and bucket_start = ? and signal = ?
            """;

    private static final String AFFECTED = """
            with settled as (update alert set unsettled = false where data_set = ? and unsettled returning episode)
            select episode from settled where episode is not null
            union select id from episode where data_set = ? and state = 'OPEN'
            """;

    private static final String SAVE = """
            insert into episode values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            on conflict (data_set, id) do update set state = excluded.state, changes = excluded.changes,
                signals = excluded.signals, opened = excluded.opened, ended = excluded.ended,
                places = excluded.places, located = excluded.located
            """;

    private record NewAlert(SeriesVersion version, Episode.Member member) {}

    /** What has been said of an episode so far. Its state is null before it has opened. */
    private record Announced(
            @Nullable State state, int changes, List<String> signals, List<String> places, List<String> located) {}

    private final Transaction transaction;
    private final String dataSetId;
    private final long judgedUntil;

    Settlement(Transaction transaction, String dataSetId, long judgedUntil) {
        this.transaction = transaction;
        this.dataSetId = dataSetId;
        this.judgedUntil = judgedUntil;
    }

    List<EpisodeChange> run() throws SQLException {
        placeNewAlerts();
        List<String> affected = transaction.list(AFFECTED, row -> row.getString(1), dataSetId, dataSetId);
        var changes = new ArrayList<EpisodeChange>();
        for (Episodes.Parts parts : Episodes.partsOf(transaction, dataSetId, affected)) {
            changes.addAll(save(
                    parts.standing().isEmpty()
                            ? parts.in(State.WITHDRAWN)
                            : Episode.of(
                                    parts.id(),
                                    dataSetId,
                                    parts.version(),
                                    parts.standing(),
                                    parts.places(),
                                    judgedUntil)));
        }
        return changes;
    }

    private void placeNewAlerts() throws SQLException {
        List<NewAlert> alerts = transaction.list(
                NEW_ALERTS,
                row -> new NewAlert(
                        SeriesSql.version(row), new Episode.Member(SeriesSql.slice(row), Alerts.alertIn(row))),
                dataSetId);
        var byVersion = new HashMap<SeriesVersion, List<Episode.Member>>();
        alerts.forEach(added -> byVersion
                .computeIfAbsent(added.version(), unused -> new ArrayList<>())
                .add(added.member()));
        var placements = new ArrayList<List<Object>>();
        for (var added : byVersion.entrySet()) {
            SeriesVersion version = added.getKey();
            groupingOf(version, added.getValue())
                    .assign(added.getValue())
                    .forEach((episode, members) ->
                            members.forEach(member -> placements.add(placement(episode, version, member))));
        }
        transaction.updateEach(PLACE, placements, parameters -> parameters);
    }

    private List<Object> placement(String episode, SeriesVersion version, Episode.Member member) {
        Alert alert = member.alert();
        List<Object> parameters = SeriesSql.parameters(
                dataSetId,
                new SeriesKey(version.id(), member.slice()),
                alert.bucket().grain(),
                timestamp(alert.bucket().start()),
                alert.signal());
        parameters.add(0, episode);
        return parameters;
    }

    private Grouping groupingOf(SeriesVersion version, List<Episode.Member> added) throws SQLException {
        long earliest = added.stream()
                .mapToLong(member -> member.alert().bucket().start())
                .min()
                .orElseThrow();
        long from =
                version.calendar().startOf(version.calendar().dateOf(earliest).minusDays(1));
        return new Grouping(
                version,
                DataSets.placesOf(transaction, dataSetId, version),
                transaction.list(
                        KNOWN,
                        row -> new Grouping.Known(
                                row.getString("episode"),
                                new Episode.Member(SeriesSql.slice(row), Alerts.alertIn(row)),
                                row.getBoolean("withdrawn")),
                        dataSetId,
                        dataSetId,
                        version.id(),
                        timestamp(from)));
    }

    private List<EpisodeChange> save(Episode episode) throws SQLException {
        Announced before = announced(episode.id());
        Set<String> signals = new LinkedHashSet<>(before.signals());
        boolean widened = signals.addAll(episode.signals());
        Set<String> places = new LinkedHashSet<>(before.places());
        List<String> located = codesOf(episode.where());
        boolean spread = places.addAll(codesOf(episode.alarmingPlaces()));
        if (!places.isEmpty() && episode.hasGeneralAlert()) {
            spread |= places.add(Recipient.GENERAL);
        }
        Kind growth =
                widened ? Kind.WIDENED : !located.equals(before.located()) ? Kind.LOCATED : spread ? Kind.SPREAD : null;
        var changes = new ArrayList<EpisodeChange>();
        for (Kind kind : kindsBetween(before.state(), episode.state(), growth)) {
            changes.add(new EpisodeChange(kind, before.changes() + changes.size() + 1, episode));
        }
        transaction.update(
                SAVE,
                dataSetId,
                episode.id(),
                episode.version().id(),
                episode.state(),
                before.changes() + changes.size(),
                signals.toArray(String[]::new),
                timestamp(episode.opened()),
                timestamp(episode.span().to()),
                places.toArray(String[]::new),
                located.toArray(String[]::new));
        return changes;
    }

    private static List<String> codesOf(List<Where> places) {
        return places.stream().map(Where::code).distinct().sorted().toList();
    }

    private Announced announced(String id) throws SQLException {
        return transaction
                .list(
                        "select * from episode where data_set = ? and id = ?",
                        row -> new Announced(
                                State.valueOf(row.getString("state")),
                                row.getInt("changes"),
                                Transaction.strings(row, "signals"),
                                Transaction.strings(row, "places"),
                                Transaction.strings(row, "located")),
                        dataSetId,
                        id)
                .stream()
                .findFirst()
                .orElse(new Announced(null, 0, List.of(), List.of(), List.of()));
    }

    private static List<Kind> kindsBetween(@Nullable State before, State after, @Nullable Kind growth) {
        if (after == State.WITHDRAWN) {
            return before == after ? List.of() : List.of(Kind.WITHDRAWN);
        }
        var kinds = new ArrayList<Kind>();
        if (before == null) {
            kinds.add(Kind.OPENED);
        } else if (before == State.WITHDRAWN || (before == State.CLOSED && after == State.OPEN)) {
            kinds.add(Kind.REOPENED);
        } else if (growth != null) {
            kinds.add(growth);
        }
        if (after == State.CLOSED && before != after) {
            kinds.add(Kind.CLOSED);
        }
        return kinds;
    }
}
