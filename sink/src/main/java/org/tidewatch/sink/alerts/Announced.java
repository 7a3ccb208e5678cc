package org.tidewatch.sink.alerts;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.alert.Episode.State;
import org.tidewatch.core.alert.EpisodeChange.Kind;
import org.tidewatch.core.alert.EpisodeKind;
import org.tidewatch.core.alert.Severity;
import org.tidewatch.core.alert.Where;
import org.tidewatch.core.delivery.Recipient;
import org.tidewatch.sink.database.Transaction;

/**
 * What has been said of an episode so far.
 *
 * @param state null before it has opened
 * @param gravest null before it has been assessed
 */
record Announced(
        @Nullable State state,
        List<String> signals,
        List<String> topics,
        List<String> places,
        List<String> located,
        @Nullable Severity gravest,
        boolean wasDistress) {
    static final Announced NOTHING = new Announced(null, List.of(), List.of(), List.of(), List.of(), null, false);

    static Announced in(ResultSet row) throws SQLException {
        String gravest = row.getString("gravest");
        return new Announced(
                State.valueOf(row.getString("state")),
                Transaction.strings(row, "signals"),
                Transaction.strings(row, "topics"),
                Transaction.strings(row, "places"),
                Transaction.strings(row, "located"),
                gravest == null ? null : Severity.valueOf(gravest),
                row.getBoolean("was_distress"));
    }

    /** What has been said once this is said too. */
    Announced and(Episode episode) {
        List<String> everywhere = union(places, codesOf(episode.alarmingPlaces()));
        Severity severity = episode.assessment().severity();
        return new Announced(
                episode.state(),
                union(signals, episode.signals()),
                union(topics, episode.topics()),
                !everywhere.isEmpty() && episode.hasGeneralAlert()
                        ? union(everywhere, List.of(Recipient.GENERAL))
                        : everywhere,
                codesOf(episode.where()),
                gravest == null || severity.isAbove(gravest) ? severity : gravest,
                wasDistress || episode.assessment().kind() == EpisodeKind.DISTRESS);
    }

    /** The news that leads from this to a later account. */
    List<Kind> newsUntil(Announced after) {
        if (after.state == State.WITHDRAWN) {
            return state == after.state ? List.of() : List.of(Kind.WITHDRAWN);
        }
        var kinds = new ArrayList<Kind>();
        if (state == null) {
            kinds.add(Kind.OPENED);
        } else if (state == State.WITHDRAWN || (state == State.CLOSED && after.state == State.OPEN)) {
            kinds.add(Kind.REOPENED);
        } else if (after.signals.size() > signals.size()) {
            kinds.add(Kind.WIDENED);
        } else if (!after.located.equals(located)) {
            kinds.add(Kind.LOCATED);
        } else if (gravest != null && (after.gravest != gravest || after.wasDistress != wasDistress)) {
            kinds.add(Kind.ESCALATED);
        } else if (after.places.size() > places.size() || after.topics.size() > topics.size()) {
            kinds.add(Kind.SPREAD);
        }
        if (after.state == State.CLOSED && state != after.state) {
            kinds.add(Kind.CLOSED);
        }
        return kinds;
    }

    private static List<String> codesOf(List<Where> places) {
        return places.stream().map(Where::code).distinct().sorted().toList();
    }

    private static List<String> union(List<String> some, List<String> more) {
        return Stream.concat(some.stream(), more.stream()).distinct().toList();
    }
}
