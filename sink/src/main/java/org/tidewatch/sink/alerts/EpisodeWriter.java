package org.tidewatch.sink.alerts;

import static org.tidewatch.sink.database.Transaction.timestamp;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.tidewatch.core.alert.Assessment;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.alert.EpisodeChange;
import org.tidewatch.core.alert.EpisodeSize;
import org.tidewatch.core.alert.Rises;
import org.tidewatch.core.alert.SeverityRule;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.notes.Triage;
import org.tidewatch.sink.series.StoredCounts;

/** Assesses and stores episodes, and says what is new of them. Its transaction must hold {@link Verdicts#lock}. */
record EpisodeWriter(Transaction transaction, String dataSetId, Rises rises) {
    private static final List<String> COLUMNS = List.of("""
            version state changes signals opened ended places located topics merged_into
            kind kind_evidence severity severity_reason gravest was_distress peak_signal extra
            """.split("\\s+"));

    private static final String SAVE =
            "insert into episode (data_set, id, %1$s) values (?, ?%2$s) on conflict (data_set, id) do update set (%1$s) = (excluded.%3$s)"
                    .formatted(
                            String.join(", ", COLUMNS),
                            ", ?".repeat(COLUMNS.size()),
                            String.join(", excluded.", COLUMNS));

    private static final String EARLIER_SIZES = """
            select extra from episode e join series_version v on (v.data_set, v.id) = (e.data_set, e.version)
            where e.data_set = ? and topic = ? and peak_signal = ? and opened >= ? and opened < ? and e.id <> ?
                and state <> 'WITHDRAWN' and merged_into is null
            """;

    private record Stored(Announced announced, int changes, Assessment assessment) {}

    EpisodeWriter(Transaction transaction, String dataSetId) {
        this(transaction, dataSetId, new Rises(StoredCounts.within(transaction, dataSetId)));
    }

    /** For an episode whose counts or explanation may have changed. */
    List<EpisodeChange> reassess(String id) throws SQLException {
        List<Episode> found = Episodes.select(transaction, dataSetId, "e.id = ?", id);
        return found.isEmpty() ? List.of() : save(found.get(0), true);
    }

    /** It keeps its stored assessment unless it is {@code revised}, or its state changes. */
    List<EpisodeChange> save(Episode unassessed, boolean revised) throws SQLException {
        Stored before = transaction
                .first(
                        "select * from episode where data_set = ? and id = ?",
                        row -> new Stored(Announced.in(row), row.getInt("changes"), Episodes.assessmentIn(row)),
                        dataSetId,
                        unassessed.id())
                .orElse(new Stored(Announced.NOTHING, 0, Assessment.PENDING));
        boolean due = revised || before.announced().state() != unassessed.state();
        Episode episode = unassessed.with(due ? assess(unassessed) : before.assessment());
        Announced after = before.announced().and(episode);
        var changes = new ArrayList<EpisodeChange>();
        var news = new ArrayList<>(before.announced().newsUntil(after));
        boolean back = due && Triage.reopenIfGraver(transaction, episode);
        if (back
                && news.stream()
                        .allMatch(kind -> kind == EpisodeChange.Kind.SPREAD || kind == EpisodeChange.Kind.CLOSED)) {
            news.add(0, EpisodeChange.Kind.ESCALATED);
        }
        for (EpisodeChange.Kind kind : news) {
            changes.add(new EpisodeChange(
                    kind,
                    before.changes() + changes.size() + 1,
                    episode,
                    mergedInto(episode),
                    back && changes.isEmpty()));
        }
        Assessment assessment = episode.assessment();
        Episode.Member peak = episode.peak();
        transaction.update(
                SAVE,
                dataSetId,
                episode.id(),
                peak.version().id(),
                episode.state(),
                before.changes() + changes.size(),
                after.signals().toArray(String[]::new),
                timestamp(episode.opened()),
                timestamp(episode.span().to()),
                after.places().toArray(String[]::new),
                after.located().toArray(String[]::new),
                after.topics().toArray(String[]::new),
                null,
                assessment.kind(),
                assessment.evidence(),
                assessment.severity(),
                assessment.reason(),
                after.gravest(),
                after.wasDistress(),
                SeverityRule.rankedBy(episode),
                EpisodeSize.of(episode).extra());
        return changes;
    }

    private Assessment assess(Episode episode) throws SQLException {
        List<Double> earlier = transaction.list(
                EARLIER_SIZES,
                row -> row.getDouble(1),
                dataSetId,
                episode.topic(),
                SeverityRule.rankedBy(episode),
                timestamp(SeverityRule.memoryStart(episode)),
                timestamp(episode.opened()),
                episode.id());
        return Assessment.of(
                episode,
                rises,
                Explanations.storedIn(transaction, dataSetId, episode.id()).orElse(null),
                earlier);
    }

    List<String> mergedInto(Episode episode) throws SQLException {
        return transaction.list(
                "select id from episode where data_set = ? and merged_into = ? order by id",
                row -> row.getString(1),
                dataSetId,
                episode.id());
    }
}
