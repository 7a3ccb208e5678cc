package org.tidewatch.sink.alerts;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.tidewatch.core.alert.Assessment;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.alert.Episode.State;
import org.tidewatch.core.alert.EpisodeChange;
import org.tidewatch.sink.database.Transaction;

/** Brings a data set's episodes up to date with its alerts, at one mark of the alerts topic. */
record Settlement(Transaction transaction, String dataSetId, long judgedUntil) {
    private static final String SETTLE = """
            with settled as (update alert set unsettled = false where data_set = ? and unsettled returning episode)
            select distinct episode from settled where episode is not null
            """;

    List<EpisodeChange> run() throws SQLException {
        var writer = new EpisodeWriter(transaction, dataSetId);
        Set<String> changed = new Regrouping(transaction, dataSetId, writer.rises()).run();
        changed.addAll(transaction.list(SETTLE, row -> row.getString(1), dataSetId));
        var affected = new HashSet<>(changed);
        affected.addAll(transaction.list(
                "select id from episode where data_set = ? and state = 'OPEN' and merged_into is null",
                row -> row.getString(1),
                dataSetId));
        var changes = new ArrayList<EpisodeChange>();
        for (Episodes.Parts parts : Episodes.partsOf(transaction, dataSetId, affected)) {
            Episode episode = parts.standing().isEmpty()
                    ? parts.in(State.WITHDRAWN, Assessment.PENDING)
                    : Episode.of(parts.id(), dataSetId, parts.standing(), parts.places(), judgedUntil);
            changes.addAll(writer.save(episode, changed.contains(episode.id())));
        }
        return changes;
    }
}
