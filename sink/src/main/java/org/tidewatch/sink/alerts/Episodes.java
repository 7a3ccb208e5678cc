package org.tidewatch.sink.alerts;

import static java.util.Objects.requireNonNull;
import static org.tidewatch.sink.database.Transaction.timestamp;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.alert.Episode.Member;
import org.tidewatch.core.alert.Episode.State;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;
import org.tidewatch.sink.series.DataSets;
import org.tidewatch.sink.series.SeriesSql;

/** The stored episodes, each with its alerts. {@link Verdicts} writes them. */
public final class Episodes {
    private static final String MEMBERS = """
            select * from series_version v join alert a on a.data_set = v.data_set and a.version = v.id
            where a.data_set = ? and episode = any(?) order by bucket_start, episode
            """;

    /** An episode's alerts, whether or not it has been announced yet. */
    record Parts(
            String id,
            String dataSetId,
            SeriesVersion version,
            PlaceSettings places,
            List<Member> standing,
            List<Member> withdrawn) {
        Episode in(State state) {
            return new Episode(id, dataSetId, version, state, standing.isEmpty() ? withdrawn : standing, places);
        }
    }

    private record Row(String id, SeriesVersion version, Member member, boolean withdrawn) {}

    private final Transactions transactions;

    public Episodes(Transactions transactions) {
        this.transactions = transactions;
    }

    public Optional<Episode> find(String dataSetId, String id) {
        return transactions.query(transaction -> select(transaction, dataSetId, "e.id = ?", id)).stream()
                .findFirst();
    }

    /** The topics' episodes that overlap the span, the latest to open first. */
    public List<Episode> latest(String dataSetId, List<String> topics, Set<State> states, Span span, int limit) {
        return transactions.query(transaction -> select(
                transaction,
                dataSetId,
                "topic = any(?) and state = any(?) and ended > ? and opened < ? order by opened desc, "
                        + SeriesSql.TOPIC_ORDER + " limit ?",
                topics.toArray(String[]::new),
                states.stream().map(State::name).toArray(String[]::new),
                timestamp(span.from()),
                timestamp(span.to()),
                limit));
    }

    /** Counts those that were not withdrawn. */
    public long count(String dataSetId) {
        return transactions
                .query(transaction -> transaction.list(
                        "select count(*) from episode where data_set = ? and state <> 'WITHDRAWN'",
                        row -> row.getLong(1),
                        dataSetId))
                .get(0);
    }

    /** The condition, which may end in an order and a limit, calls the episode {@code e} and its version {@code v}. */
    static List<Episode> select(Transaction transaction, String dataSetId, String condition, Object... parameters)
            throws SQLException {
        var all = new ArrayList<Object>(List.of(dataSetId));
        all.addAll(List.of(parameters));
        var states = new LinkedHashMap<String, State>();
        transaction.stream(
                "select e.id, e.state from series_version v join episode e on e.data_set = v.data_set"
                        + " and e.version = v.id where e.data_set = ? and " + condition,
                row -> Map.entry(row.getString(1), State.valueOf(row.getString(2))),
                entry -> states.put(entry.getKey(), entry.getValue()),
                all.toArray());
        Map<String, Parts> parts = partsById(transaction, dataSetId, states.keySet());
        var episodes = new ArrayList<Episode>();
        states.forEach(
                (id, state) -> Optional.ofNullable(parts.get(id)).ifPresent(found -> episodes.add(found.in(state))));
        return episodes;
    }

    /** The earliest first. */
    static Collection<Parts> partsOf(Transaction transaction, String dataSetId, Collection<String> ids)
            throws SQLException {
        return partsById(transaction, dataSetId, ids).values();
    }

    private static Map<String, Parts> partsById(Transaction transaction, String dataSetId, Collection<String> ids)
            throws SQLException {
        List<Row> rows = transaction.list(
                MEMBERS,
                row -> new Row(
                        row.getString("episode"),
                        SeriesSql.version(row),
                        new Member(SeriesSql.slice(row), Alerts.alertIn(row)),
                        row.getBoolean("withdrawn")),
                dataSetId,
                ids.toArray(String[]::new));
        var byId = new LinkedHashMap<String, Parts>();
        var byGazetteer = new HashMap<String, PlaceSettings>();
        for (Row row : rows) {
            if (!byGazetteer.containsKey(row.version().gazetteer())) {
                byGazetteer.put(row.version().gazetteer(), DataSets.placesOf(transaction, dataSetId, row.version()));
            }
            PlaceSettings places = requireNonNull(byGazetteer.get(row.version().gazetteer()));
            Parts parts = byId.computeIfAbsent(
                    row.id(),
                    id -> new Parts(id, dataSetId, row.version(), places, new ArrayList<>(), new ArrayList<>()));
            (row.withdrawn() ? parts.withdrawn() : parts.standing()).add(row.member());
        }
        return byId;
    }
}
