package org.tidewatch.sink.export;

import static org.tidewatch.sink.export.Column.Type.DATE;
import static org.tidewatch.sink.export.Column.Type.DECIMAL;
import static org.tidewatch.sink.export.Column.Type.INSTANT;
import static org.tidewatch.sink.export.Column.Type.INTEGER;
import static org.tidewatch.sink.export.Column.Type.TEXT;

import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.alert.Severity;
import org.tidewatch.sink.notes.Triage;

/** The episodes that settings would have raised. */
public final class BacktestTable {
    /**
     * One setting that is tried.
     *
     * @param leastAuthors an episode needs an alert with this many authors, or posts where it counts those
     */
    public record Trial(double falseAlarms, int leastAuthors, Severity leastSeverity) {
        public boolean admits(Episode episode) {
            return !leastSeverity.isAbove(episode.assessment().severity())
                    && episode.alerts().stream()
                            .anyMatch(member -> member.alert().observed() >= leastAuthors);
        }
    }

    /**
     * An episode under one setting.
     *
     * @param stored the id of an episode that was really raised on those days
     * @param verdict the team's, on that episode
     */
    public record Row(
            Trial trial, Episode episode, @Nullable String stored, Triage.@Nullable Verdict verdict) {
        private Alert peak() {
            return episode.peak().alert();
        }

        private LocalDate dateOf(long time) {
            return episode.version().calendar().dateOf(time);
        }
    }

    private BacktestTable() {}

    public static Table<Row> of(List<Row> rows) {
        var columns = new ArrayList<Column<Row>>(List.of(
                new Column<>(
                        "false_alarms_per_month", DECIMAL, row -> row.trial().falseAlarms()),
                new Column<>("topic", TEXT, row -> row.episode().topic()),
                new Column<>(
                        "first_day",
                        DATE,
                        row -> row.dateOf(row.episode().span().from())),
                new Column<>(
                        "last_day", DATE, row -> row.dateOf(row.episode().span().to() - 1)),
                new Column<>(
                        "signals", TEXT, row -> String.join(" ", row.episode().signals())),
                new Column<>(
                        "alerts", INTEGER, row -> (long) row.episode().alerts().size()),
                new Column<>(
                        "peak_start",
                        INSTANT,
                        row -> Instant.ofEpochMilli(row.peak().bucket().start())),
                new Column<>(
                        "peak_grain", TEXT, row -> row.peak().bucket().grain().id()),
                new Column<>("peak_signal", TEXT, row -> row.peak().signal()),
                new Column<>("unit", TEXT, row -> row.peak().unit().name().toLowerCase(Locale.ROOT)),
                new Column<>("observed", INTEGER, row -> row.peak().observed()),
                new Column<>("expected", DECIMAL, row -> row.peak().expected()),
                new Column<>("score", DECIMAL, row -> row.peak().score()),
                new Column<>("stored_episode", TEXT, Row::stored),
                new Column<>(
                        "where",
                        TEXT,
                        row -> row.episode().where().stream()
                                .map(place -> place.kind() + ":" + place.code())
                                .collect(Collectors.joining(" ")))));
        columns.addAll(AssessmentColumns.of(row -> row.episode().assessment()));
        columns.add(
                new Column<>("least_authors", INTEGER, row -> (long) row.trial().leastAuthors()));
        columns.add(new Column<>(
                "least_severity", TEXT, row -> row.trial().leastSeverity().id()));
        columns.add(new Column<>(
                "verdict",
                TEXT,
                row -> row.verdict() == null ? null : row.verdict().name().toLowerCase(Locale.ROOT)));
        return new Table<>(columns, rows::forEach);
    }
}
