package org.tidewatch.sink.notes;

import static org.tidewatch.sink.database.Transaction.instantOrNull;
import static org.tidewatch.sink.database.Transaction.storable;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.alert.Assessment;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.alert.EpisodeKind;
import org.tidewatch.core.alert.Severity;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.database.RequestKeys;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;

/** What the team has made of each episode. It changes nothing about detection, which changes it only by {@link #reopenIfGraver}. */
public final class Triage {
    public enum Status {
        NEW,
        ACKNOWLEDGED,
        CLOSED
    }

    public enum Verdict {
        REAL,
        FALSE
    }

    public enum Action {
        ACKNOWLEDGE,
        ASSIGN,
        NOTE,
        CLOSE,
        REOPEN,
        TICK,
        UNTICK
    }

    public record Standing(
            Status status,
            @Nullable String assignee,
            @Nullable Verdict verdict,
            @Nullable Instant acknowledged,
            @Nullable String acknowledgedBy,
            @Nullable Instant closed,
            @Nullable String closedBy) {
        public static final Standing UNTOUCHED = new Standing(Status.NEW, null, null, null, null, null, null);

        public Standing withoutNames() {
            return new Standing(status, null, verdict, acknowledged, null, closed, null);
        }
    }

    /** {@code detail} is the assignee, the note, the verdict, a checklist's step or why Tidewatch reopened it, and otherwise empty. */
    public record Event(Instant time, String actor, Action action, String detail) {}

    /** One person's steps on an episode, within a transaction. A step that changes nothing is not put in the history. */
    public static final class Steps {
        private final Transaction transaction;
        private final String dataSetId;
        private final String episode;
        private final String actor;

        private Steps(Transaction transaction, String dataSetId, String episode, String actor) {
            this.transaction = transaction;
            this.dataSetId = dataSetId;
            this.episode = episode;
            this.actor = actor;
        }

        public void acknowledge() throws SQLException {
            act(Action.ACKNOWLEDGE, "", "acknowledged = now(), acknowledged_by = actor", "acknowledged is null");
        }

        /** Empty for nobody. */
        public void assign(String assignee) throws SQLException {
            act(Action.ASSIGN, assignee, "assignee = nullif(detail, '')", "coalesce(assignee, '') <> detail");
        }

        /** A request key that has added a note adds no other. */
        public void note(String text, @Nullable String requestKey) throws SQLException {
            String sql = ADD_EVENT + " returning id";
            RequestKeys.addOnce(
                    transaction,
                    "triage_event",
                    dataSetId,
                    requestKey,
                    same -> same.list(
                                    sql, row -> row.getLong(1), dataSetId, episode, actor, storable(text), Action.NOTE)
                            .get(0));
        }

        public void close(Verdict verdict) throws SQLException {
            act(
                    Action.CLOSE,
                    verdict.name().toLowerCase(Locale.ROOT),
                    "verdict = upper(detail), closed = now(), closed_by = actor, (judged_kind, judged_severity) ="
                            + " (select kind, severity from episode e where (e.data_set, e.id) = (triage.data_set, triage.episode))",
                    "verdict is distinct from upper(detail)");
        }

        public void reopen() throws SQLException {
            act(Action.REOPEN, "", "verdict = null, closed = null, closed_by = null", "closed is not null");
        }

        /** A step is known by its text, so a change to the checklist moves no tick to another step. */
        public void tick(String step, boolean done) throws SQLException {
            if (ticksIn(historyOf(transaction, dataSetId, episode)).containsKey(step) != done) {
                transaction.update(ADD_EVENT, dataSetId, episode, actor, step, done ? Action.TICK : Action.UNTICK);
            }
        }

        private void act(Action action, String detail, String change, String condition) throws SQLException {
            transaction.update("""
                    with changed as (
                        update triage set %s from (values (?::text, ?::text)) step (actor, detail)
                        where data_set = ? and episode = ? and %s returning data_set, episode, actor, detail)
                    insert into triage_event (data_set, episode, actor, detail, action) select *, ? from changed
                    """.formatted(change, condition), actor, storable(detail), dataSetId, episode, action);
        }
    }

    public interface Change {
        /** Nobody else can change the episode's standing meanwhile. If this throws, none of its steps is stored. */
        void make(Standing stored, Steps steps) throws SQLException;
    }

    private static final String ADD_EVENT =
            "insert into triage_event (data_set, episode, actor, detail, action) values (?, ?, ?, ?, ?)";

    private static final String REOPEN_IF_GRAVER = """
            update triage set verdict = null, closed = null, closed_by = null, acknowledged = null, acknowledged_by = null
            where data_set = ? and episode = ? and verdict = 'FALSE'
                and (? and judged_kind <> 'DISTRESS' or ? and judged_severity <> 'HIGH')
            """;

    private final Transactions transactions;

    public Triage(Transactions transactions) {
        this.transactions = transactions;
    }

    public void change(String dataSetId, String episode, String actor, Change change) {
        transactions.change(dataSetId, transaction -> {
            transaction.update("insert into triage values (?, ?) on conflict do nothing", dataSetId, episode);
            Standing stored = transaction
                    .list(
                            "select * from triage where data_set = ? and episode = ? for update",
                            Triage::standingIn,
                            dataSetId,
                            episode)
                    .get(0);
            change.make(stored, new Steps(transaction, dataSetId, episode, actor));
        });
    }

    /** By episode, for those that anyone has touched. */
    public Map<String, Standing> standings(String dataSetId) {
        var standings = new HashMap<String, Standing>();
        transactions.run(transaction -> transaction.stream(
                "select * from triage where data_set = ?",
                row -> Map.entry(row.getString("episode"), standingIn(row)),
                entry -> standings.put(entry.getKey(), entry.getValue()),
                dataSetId));
        return standings;
    }

    /** Of the episodes that opened within the span, and have had an alert in one of the topics. */
    public VerdictReport report(String dataSetId, List<String> topics, Span opened) {
        return transactions.query(transaction -> VerdictReport.read(transaction, dataSetId, topics, opened));
    }

    /** Oldest first, with the steps on the episodes that became part of it. */
    public List<Event> history(String dataSetId, String episode) {
        return transactions.query(transaction -> historyOf(transaction, dataSetId, episode));
    }

    /** The steps that stand ticked after this history, each with its tick. */
    public static Map<String, Event> ticksIn(List<Event> history) {
        var ticks = new HashMap<String, Event>();
        for (Event event : history) {
            if (event.action() == Action.TICK) {
                ticks.put(event.detail(), event);
            } else if (event.action() == Action.UNTICK) {
                ticks.remove(event.detail());
            }
        }
        return ticks;
    }

    /** Takes back the verdict "false" if the episode has become distress, or of high severity, since. Says whether it did. */
    public static boolean reopenIfGraver(Transaction transaction, Episode episode) throws SQLException {
        Assessment assessment = episode.assessment();
        String dataSetId = episode.dataSetId();
        // A verdict from release 0.1.0 is taken to be about the episode as it is first assessed.
        transaction.update(
                "update triage set judged_kind = ?, judged_severity = ? where data_set = ? and episode = ?"
                        + " and verdict is not null and judged_kind is null",
                assessment.kind(),
                assessment.severity(),
                dataSetId,
                episode.id());
        boolean reopened = episode.state() != Episode.State.WITHDRAWN
                && transaction.update(
                                REOPEN_IF_GRAVER,
                                dataSetId,
                                episode.id(),
                                assessment.kind() == EpisodeKind.DISTRESS,
                                assessment.severity() == Severity.HIGH)
                        > 0;
        if (reopened) {
            String why = "It has grown more serious: %s, %s severity."
                    .formatted(assessment.kind().label(), assessment.severity().id());
            transaction.update(ADD_EVENT, dataSetId, episode.id(), "Tidewatch", why, Action.REOPEN);
        }
        return reopened;
    }

    private static List<Event> historyOf(Transaction transaction, String dataSetId, String episode)
            throws SQLException {
        return transaction.list(
                "select t.* from triage_event t join episode e on (e.data_set, e.id) = (t.data_set, t.episode)"
                        + " where t.data_set = ? and ? in (e.id, e.merged_into) order by t.id",
                row -> new Event(
                        row.getTimestamp("time").toInstant(),
                        row.getString("actor"),
                        Action.valueOf(row.getString("action")),
                        row.getString("detail")),
                dataSetId,
                episode);
    }

    private static Standing standingIn(ResultSet row) throws SQLException {
        Instant acknowledged = instantOrNull(row, "acknowledged");
        String verdict = row.getString("verdict");
        Status open = acknowledged == null ? Status.NEW : Status.ACKNOWLEDGED;
        return new Standing(
                verdict == null ? open : Status.CLOSED,
                row.getString("assignee"),
                verdict == null ? null : Verdict.valueOf(verdict),
                acknowledged,
                row.getString("acknowledged_by"),
                instantOrNull(row, "closed"),
                row.getString("closed_by"));
    }
}
