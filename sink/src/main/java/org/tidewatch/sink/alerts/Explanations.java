package org.tidewatch.sink.alerts;

import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.tidewatch.core.Json;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.explain.Explanation;
import org.tidewatch.core.explain.Explanation.Peak;
import org.tidewatch.core.explain.Findings;
import org.tidewatch.core.explain.RiseThemes;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;
import org.tidewatch.sink.evidence.EvidenceSamples;
import org.tidewatch.sink.evidence.PostSamples;
import org.tidewatch.sink.live.Announcements;

/** Each episode's explanation: made from the evidence, renewed while the episode is open, and then kept. */
public final class Explanations {
    private static final String DUE = """
            select e.id from episode e join data_set d on d.id = e.data_set
            left join explanation x on (x.data_set, x.episode) = (e.data_set, e.id)
            where e.data_set = ? and e.merged_into is null and (x.episode is null or x.changes <> e.changes
                or x.evidence_until < x.peak_end and d.evidence_until >= x.peak_end
                or e.state = 'OPEN' and x.checked < now() - interval '1 minute')
            order by e.opened desc
            """;

    private static final String SAVE = """
            insert into explanation values (?, ?, ?, ?, ?, ?, now())
            on conflict (data_set, episode) do update set json = excluded.json, changes = excluded.changes,
                peak_end = excluded.peak_end, evidence_until = excluded.evidence_until, checked = excluded.checked
            """;

    /** {@code settled} says that all of the peak's evidence had been stored when it was made. */
    private record Stored(Explanation explanation, boolean settled) {}

    private record Progress(int changes, long evidenceUntil) {}

    private final Transactions transactions;

    public Explanations(Transactions transactions) {
        this.transactions = transactions;
    }

    /** The stored one, or else one that is made now. */
    public Explanation of(Episode episode) {
        return stored(episode.dataSetId(), episode.id())
                .map(found -> withBases(found.explanation(), episode))
                .orElseGet(() -> renew(episode.dataSetId(), episode.id()));
    }

    /** The mix comes from the series, which outlive the evidence, so an old one can be made again. */
    private Explanation withBases(Explanation stored, Episode episode) {
        if (!stored.lacksBases()) {
            return stored;
        }
        var inquiry = new Inquiry(transactions, episode);
        List<Explanation.Category> mix = isSameAlarm(stored.peak(), inquiry.peak()) ? inquiry.mix() : List.of();
        return mix.isEmpty() ? stored : stored.withMix(mix);
    }

    /** Explains the new episodes and those that have changed, the latest first. */
    public void refresh(String dataSetId) {
        List<String> due = transactions.query(transaction -> transaction.list(DUE, row -> row.getString(1), dataSetId));
        for (String id : due) {
            if (!Thread.currentThread().isInterrupted()) {
                renew(dataSetId, id);
            }
        }
    }

    /** What the stored explanation rests on. Empty if there is none. */
    public Optional<Explanation.Basis> basisOf(Episode episode) {
        return stored(episode.dataSetId(), episode.id())
                .map(found -> found.explanation().evidence());
    }

    /** Explains an episode from other posts than the evidence, in place of what is stored. */
    public void renewFrom(Episode episode, PostSamples samples) {
        Progress progress = progressOf(episode.dataSetId(), episode.id());
        var inquiry = new Inquiry(transactions, episode);
        save(episode, inquiry, explain(inquiry, samples), progress);
    }

    private Explanation renew(String dataSetId, String id) {
        Progress progress = progressOf(dataSetId, id);
        Episode episode = new Episodes(transactions).find(dataSetId, id).orElseThrow();
        if (!episode.id().equals(id)) {
            return renew(dataSetId, episode.id());
        }
        var inquiry = new Inquiry(transactions, episode);
        Optional<Explanation> before =
                stored(dataSetId, id).filter(Stored::settled).map(Stored::explanation);
        Explanation explanation = before.filter(old -> old.peak().equals(inquiry.peak()))
                .orElseGet(() -> {
                    Explanation fresh = explain(inquiry, new EvidenceSamples(transactions));
                    return before.filter(old -> isSameAlarm(old.peak(), fresh.peak()) && knowsMore(old, fresh))
                            .orElse(fresh);
                });
        save(episode, inquiry, explanation, progress);
        return explanation;
    }

    private static Explanation explain(Inquiry inquiry, PostSamples samples) {
        Findings findings = inquiry.findings(samples);
        return findings.explain(Instant.now().truncatedTo(ChronoUnit.SECONDS))
                .withThemes(RiseThemes.of(findings.peak(), findings.posts(), findings.baseline()));
    }

    /** Read before the work, so that whatever changes during it makes the explanation due again. */
    private Progress progressOf(String dataSetId, String id) {
        return transactions
                .query(transaction -> transaction.list(
                        "select changes, evidence_until from episode e join data_set d on d.id = e.data_set"
                                + " where data_set = ? and e.id = ?",
                        row -> new Progress(row.getInt(1), row.getLong(2)),
                        dataSetId,
                        id))
                .get(0);
    }

    /** The episode's kind may rest on its explanation, so it is assessed again. */
    private void save(Episode episode, Inquiry inquiry, Explanation explanation, Progress progress) {
        String dataSetId = episode.dataSetId();
        String id = episode.id();
        transactions.change(dataSetId, transaction -> {
            Verdicts.lock(transaction, dataSetId);
            transaction.update(
                    SAVE,
                    dataSetId,
                    id,
                    Json.text(explanation),
                    progress.changes(),
                    inquiry.selection().span().to(),
                    progress.evidenceUntil());
            Announcements.ofEpisodes(transaction, dataSetId, new EpisodeWriter(transaction, dataSetId).reassess(id));
        });
    }

    static Optional<Explanation> storedIn(Transaction transaction, String dataSetId, String id) throws SQLException {
        return transaction.first(
                "select json from explanation where data_set = ? and episode = ?",
                row -> Json.read(row.getString(1), Explanation.class),
                dataSetId,
                id);
    }

    private Optional<Stored> stored(String dataSetId, String id) {
        return transactions
                .query(transaction -> transaction.list(
                        "select json, evidence_until >= peak_end from explanation where data_set = ? and episode = ?",
                        row -> new Stored(Json.read(row.getString(1), Explanation.class), row.getBoolean(2)),
                        dataSetId,
                        id))
                .stream()
                .findFirst();
    }

    private static boolean isSameAlarm(Peak one, Peak other) {
        return List.of(one.signal(), one.source(), one.language(), one.split(), one.dimensions(), one.from(), one.to())
                .equals(List.of(
                        other.signal(),
                        other.source(),
                        other.language(),
                        other.split(),
                        other.dimensions(),
                        other.from(),
                        other.to()));
    }

    /** A late post may change a figure when most of the evidence has already expired. */
    private static boolean knowsMore(Explanation old, Explanation fresh) {
        return (old.evidence().hasEveryPart() && !fresh.evidence().hasEveryPart())
                || (old.evidence().hasBaseline() && !fresh.evidence().hasBaseline());
    }
}
