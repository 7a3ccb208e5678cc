package org.tidewatch.sink.alerts;

import static org.tidewatch.sink.database.Transaction.timestamp;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.tidewatch.core.alert.Assessment;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.alert.Episode.Member;
import org.tidewatch.core.alert.Episode.State;
import org.tidewatch.core.alert.EpisodeChange;
import org.tidewatch.core.alert.EpisodeCount;
import org.tidewatch.core.alert.EpisodeKind;
import org.tidewatch.core.alert.Severity;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;
import org.tidewatch.sink.series.DataSets;
import org.tidewatch.sink.series.SeriesSql;

/** The stored episodes, each with its alerts. {@link Verdicts} writes them. One that became part of another is left out. */
public final class Episodes {
    private static final String MEMBERS = """
            select * from series_version v join alert a on a.data_set = v.data_set and a.version = v.id
            where a.data_set = ? and episode = any(?) order by bucket_start, episode
            """;

    /** Matches the episodes that overlap the span, and have had an alert in one of the topics. */
    public record Filter(
            List<String> topics, Set<State> states, Set<EpisodeKind> kinds, Set<Severity> severities, Span span) {}

    /** An episode's alerts, whether or not it has been announced yet. */
    record Parts(String id, String dataSetId, PlaceSettings places, List<Member> standing, List<Member> withdrawn) {
        Episode in(State state, Assessment assessment) {
            return new Episode(id, dataSetId, state, standing.isEmpty() ? withdrawn : standing, places, assessment);
        }
    }

    private record Row(String id, Member member, boolean withdrawn) {}

    private record Head(String id, State state, Assessment assessment) {}

    private final Transactions transactions;

    public Episodes(Transactions transactions) {
        this.transactions = transactions;
    }

    /** The episode with this id, or the one that it became part of. */
    public Optional<Episode> find(String dataSetId, String id) {
        String condition = "e.id = (select coalesce(merged_into, id) from episode where data_set = ? and id = ?)";
        return transactions.query(transaction -> select(transaction, dataSetId, condition, dataSetId, id)).stream()
                .findFirst();
    }

    /** The topics' episodes that overlap the span, the latest to open first. */
    public List<Episode> latest(String dataSetId, List<String> topics, Set<State> states, Span span, int limit) {
        var filter = new Filter(topics, states, EnumSet.allOf(EpisodeKind.class), EnumSet.allOf(Severity.class), span);
        return latest(dataSetId, filter, limit);
    }

    /** The latest to open first. */
    public List<Episode> latest(String dataSetId, Filter filter, int limit) {
        return transactions.query(transaction -> select(
                transaction,
                dataSetId,
                "topics && ?::text[] and state = any(?) and kind = any(?) and severity = any(?)"
                        + " and ended > ? and opened < ? order by opened desc, " + SeriesSql.TOPIC_ORDER
                        + ", e.id limit ?",
                filter.topics().toArray(String[]::new),
                namesOf(filter.states()),
                namesOf(filter.kinds()),
                namesOf(filter.severities()),
                timestamp(filter.span().from()),
                timestamp(filter.span().to()),
                limit));
    }

    /** Counts those that were not withdrawn. */
    public long count(String dataSetId) {
        return counts(dataSetId).stream().mapToLong(EpisodeCount::episodes).sum();
    }

    /** The same by kind and severity, in no order. */
    public List<EpisodeCount> counts(String dataSetId) {
        return transactions.query(transaction -> transaction.list(
                "select kind, severity, count(*) from episode"
                        + " where data_set = ? and state <> 'WITHDRAWN' and merged_into is null group by 1, 2",
                row -> new EpisodeCount(
                        EpisodeKind.valueOf(row.getString(1)), Severity.valueOf(row.getString(2)), row.getLong(3)),
                dataSetId));
    }

    /** Gives the episodes of an earlier release a kind and a severity, the earliest first. Nobody is told. */
    public void assessUnassessed() {
        transactions.run(transaction -> {
            for (Map.Entry<String, String> episode : transaction.list(
                    "select data_set, id from episode where kind is null order by opened",
                    row -> Map.entry(row.getString(1), row.getString(2)))) {
                new EpisodeWriter(transaction, episode.getKey()).reassess(episode.getValue());
            }
        });
    }

    /** Those of these that are not part of another, within a transaction. */
    public static List<Episode> withIds(Transaction transaction, String dataSetId, List<String> ids)
            throws SQLException {
        return select(
                transaction, dataSetId, "e.id = any(?) order by opened, e.id", (Object) ids.toArray(String[]::new));
    }

    /** An episode as news to someone who has not heard of it. It has the number of its latest change. */
    public static Optional<EpisodeChange> asOpened(Transaction transaction, String dataSetId, String id)
            throws SQLException {
        for (Episode episode : withIds(transaction, dataSetId, List.of(id))) {
            int changes = transaction
                    .list(
                            "select changes from episode where data_set = ? and id = ?",
                            row -> row.getInt(1),
                            dataSetId,
                            id)
                    .get(0);
            List<String> merged = new EpisodeWriter(transaction, dataSetId).mergedInto(episode);
            return Optional.of(new EpisodeChange(EpisodeChange.Kind.OPENED, changes, episode, merged, false));
        }
        return Optional.empty();
    }

    /** The condition, which may end in an order and a limit, calls the episode {@code e} and its version {@code v}. */
    static List<Episode> select(Transaction transaction, String dataSetId, String condition, Object... parameters)
            throws SQLException {
        var all = new ArrayList<Object>(List.of(dataSetId));
        all.addAll(List.of(parameters));
        List<Head> heads = transaction.list(
                "select e.* from series_version v join episode e on e.data_set = v.data_set"
                        + " and e.version = v.id where e.data_set = ? and merged_into is null and " + condition,
                row -> new Head(row.getString("id"), State.valueOf(row.getString("state")), assessmentIn(row)),
                all.toArray());
        Map<String, Parts> parts =
                partsById(transaction, dataSetId, heads.stream().map(Head::id).toList());
        return heads.stream()
                .flatMap(head -> Optional.ofNullable(parts.get(head.id())).stream()
                        .map(found -> found.in(head.state(), head.assessment())))
                .toList();
    }

    /** The earliest first. */
    static Collection<Parts> partsOf(Transaction transaction, String dataSetId, Collection<String> ids)
            throws SQLException {
        return partsById(transaction, dataSetId, ids).values();
    }

    static Assessment assessmentIn(ResultSet row) throws SQLException {
        return row.getString("kind") == null
                ? Assessment.PENDING
                : new Assessment(
                        EpisodeKind.valueOf(row.getString("kind")),
                        row.getString("kind_evidence"),
                        Severity.valueOf(row.getString("severity")),
                        row.getString("severity_reason"));
    }

    private static Map<String, Parts> partsById(Transaction transaction, String dataSetId, Collection<String> ids)
            throws SQLException {
        List<Row> rows = transaction.list(
                MEMBERS,
                row -> new Row(row.getString("episode"), Alerts.memberIn(row), row.getBoolean("withdrawn")),
                dataSetId,
                ids.toArray(String[]::new));
        var byId = new LinkedHashMap<String, Parts>();
        var byGazetteer = new HashMap<String, PlaceSettings>();
        for (Row row : rows) {
            Parts parts = byId.computeIfAbsent(row.id(), id -> {
                PlaceSettings places = byGazetteer.computeIfAbsent(
                        row.member().version().gazetteer(),
                        unused -> transaction.unchecked(same ->
                                DataSets.placesOf(same, dataSetId, row.member().version())));
                return new Parts(id, dataSetId, places, new ArrayList<>(), new ArrayList<>());
            });
            (row.withdrawn() ? parts.withdrawn() : parts.standing()).add(row.member());
        }
        return byId;
    }

    private static String[] namesOf(Set<? extends Enum<?>> values) {
        return values.stream().map(Enum::name).toArray(String[]::new);
    }
}
