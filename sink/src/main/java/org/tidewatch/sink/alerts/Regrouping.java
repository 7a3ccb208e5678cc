package org.tidewatch.sink.alerts;

import static org.tidewatch.sink.database.Transaction.timestamp;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.alert.Episode.Member;
import org.tidewatch.core.alert.EpisodeIds;
import org.tidewatch.core.alert.Grouping;
import org.tidewatch.core.alert.Rises;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.series.DataSets;
import org.tidewatch.sink.series.SeriesSql;

/**
 * Groups new alerts together with those of the episodes near them, as if all had come at once. Withdrawn alerts take
 * part, so that one that stands again finds its episode as it left it.
 */
record Regrouping(Transaction transaction, String dataSetId, Rises rises) {
    private static final String ALERTS = """
            select * from series_version v join alert a on a.data_set = v.data_set and a.version = v.id
            where a.data_set = ? and
            """;

    private static final String NEW = ALERTS + " unsettled and episode is null and not withdrawn";

    private static final String NEAR =
            ALERTS + " episode in (select episode from alert where data_set = ? and bucket_start >= ?)";

    private static final String PLACE = """
            update alert set episode = ? where data_set = ? and version = ? and source = ? and language = ?
                and split = ? and grain = ? and bucket_start = ? and signal = ?
            """;

    private record Known(Member member, String episode, boolean withdrawn) {}

    /** Returns the ids of the episodes that gained or lost an alert. */
    Set<String> run() throws SQLException {
        var changed = new HashSet<String>();
        List<Member> alerts = new ArrayList<>(transaction.list(NEW, Alerts::memberIn, dataSetId));
        if (alerts.isEmpty()) {
            return changed;
        }
        PlaceSettings places = DataSets.placesOf(
                transaction, dataSetId, Collections.max(alerts, Member.ORDER).version());
        var earlier = new HashMap<Member, String>();
        var withdrawn = new HashSet<Member>();
        for (Known known : knownNear(Collections.min(alerts, Member.ORDER))) {
            earlier.put(known.member(), known.episode());
            if (known.withdrawn()) {
                withdrawn.add(known.member());
            }
        }
        alerts.addAll(earlier.keySet());
        var placements = new ArrayList<List<Object>>();
        for (var event : EpisodeIds.give(Grouping.eventsAmong(alerts, places, rises), earlier, this::inUse)) {
            if (withdrawn.containsAll(event.alerts()) && !earlier.containsValue(event.id())) {
                continue;
            }
            for (String other : event.merged()) {
                new Merger(transaction, dataSetId, event.id(), other).run();
            }
            for (Member member : event.alerts()) {
                String before = earlier.get(member);
                if (!event.id().equals(before)) {
                    placements.add(placement(event.id(), member));
                    changed.addAll(before == null ? List.of(event.id()) : List.of(event.id(), before));
                }
            }
        }
        transaction.updateEach(PLACE, placements, parameters -> parameters);
        // Their peaks may have moved.
        transaction.update(
                "update explanation set changes = -1 where data_set = ? and episode = any (?)",
                dataSetId,
                changed.toArray(String[]::new));
        return changed;
    }

    private List<Known> knownNear(Member earliest) throws SQLException {
        return transaction.list(
                NEAR,
                row -> new Known(Alerts.memberIn(row), row.getString("episode"), row.getBoolean("withdrawn")),
                dataSetId,
                dataSetId,
                // An alert of all posts may go to an event of the next day, and take those of the day before with it.
                timestamp(earliest.version().calendar().startOf(earliest.date().minusDays(2))));
    }

    /** The id of an episode that became part of another is free, so that it comes back if they part again. */
    private boolean inUse(String id) {
        return transaction
                .unchecked(same -> same.first(
                        "select 1 from episode where data_set = ? and id = ? and merged_into is null",
                        row -> true,
                        dataSetId,
                        id))
                .isPresent();
    }

    private List<Object> placement(String episode, Member member) {
        Alert alert = member.alert();
        List<Object> parameters = SeriesSql.parameters(
                dataSetId,
                new SeriesKey(member.version().id(), member.slice()),
                alert.bucket().grain(),
                timestamp(alert.bucket().start()),
                alert.signal());
        parameters.add(0, episode);
        return parameters;
    }
}
