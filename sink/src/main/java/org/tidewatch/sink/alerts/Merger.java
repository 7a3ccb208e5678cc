package org.tidewatch.sink.alerts;

import java.sql.SQLException;
import java.util.List;
import org.tidewatch.sink.database.Transaction;

/**
 * Makes one episode part of another. The one that is kept takes over what was announced, decided and sent of the other.
 * The other's row, triage and history stay as they are.
 */
record Merger(Transaction transaction, String dataSetId, String kept, String absorbed) {
    /** Every statement begins with this. */
    private static final String PAIR = "with pair (owner, kept, absorbed) as (values (?::text, ?::text, ?::text)) ";

    private static final String ANNOUNCED = """
            update episode k set
                signals = k.signals || array(select unnest(a.signals) except select unnest(k.signals)),
                places = k.places || array(select unnest(a.places) except select unnest(k.places)),
                topics = k.topics || array(select unnest(a.topics) except select unnest(k.topics)),
                state = case when a.state = 'OPEN' or k.state = 'WITHDRAWN' then a.state else k.state end,
                gravest = case when a.gravest = 'HIGH' or k.gravest = 'LOW' then a.gravest else k.gravest end,
                was_distress = k.was_distress or a.was_distress
            from pair, episode a where (k.data_set, k.id) = (owner, kept) and (a.data_set, a.id) = (owner, absorbed)
            """;

    private static final String LEAD_TO_KEPT = """
            update episode set merged_into = kept from pair where data_set = owner and absorbed in (id, merged_into)
            """;

    // If either part was found real, the whole was.
    private static final String TRIAGE =
            """
            insert into triage as k
            select owner, kept, acknowledged, acknowledged_by, assignee, verdict, closed, closed_by, judged_kind, judged_severity
            from triage, pair where (data_set, episode) = (owner, absorbed)
            on conflict (data_set, episode) do update set
                acknowledged = coalesce(k.acknowledged, excluded.acknowledged),
                acknowledged_by = coalesce(k.acknowledged_by, excluded.acknowledged_by),
                assignee = coalesce(k.assignee, excluded.assignee),
                verdict = case when %1$s then excluded.verdict else k.verdict end,
                closed = case when %1$s then excluded.closed else k.closed end,
                judged_kind = case when %1$s then excluded.judged_kind else k.judged_kind end,
                judged_severity = case when %1$s then excluded.judged_severity else k.judged_severity end,
                closed_by = case when %1$s then excluded.closed_by else k.closed_by end
            """.formatted("k.verdict is null or k.verdict = 'FALSE' and excluded.verdict = 'REAL'");

    private static final String UNSENT_REPEATS = """
            delete from outbox a using pair
            where (a.data_set, a.about) = (owner, absorbed) and a.state = 'PENDING' and a.attempts = 0
                and a.type = 'episode.opened' and exists (
                    select from outbox k where (k.data_set, k.recipient, k.about) = (owner, a.recipient, kept))
            """;

    private static final String DELIVERIES =
            "update outbox set about = kept from pair where (data_set, about) = (owner, absorbed)";

    private static final String DIGESTS = """
            , moved as (delete from digest_episode using pair where (data_set, episode) = (owner, absorbed) returning *)
            insert into digest_episode as k select owner, recipient, kept, assessed, due from moved
            on conflict (data_set, episode, recipient) do update set due = k.due or excluded.due
            """;

    void run() throws SQLException {
        for (String statement : List.of(ANNOUNCED, LEAD_TO_KEPT, TRIAGE, UNSENT_REPEATS, DELIVERIES, DIGESTS)) {
            transaction.update(PAIR + statement, dataSetId, kept, absorbed);
        }
    }
}
