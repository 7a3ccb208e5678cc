package org.tidewatch.sink.export;

import static org.tidewatch.sink.export.Column.Type.DECIMAL;
import static org.tidewatch.sink.export.Column.Type.INTEGER;
import static org.tidewatch.sink.export.Column.Type.TEXT;

import java.util.List;
import org.tidewatch.sink.notes.VerdictReport;

/** A {@link VerdictReport} as a table. */
public final class VerdictTable {
    private VerdictTable() {}

    public static Table<VerdictReport.Row> of(VerdictReport report) {
        return new Table<>(
                List.of(
                        new Column<>(
                                "kind",
                                TEXT,
                                row -> row.kind() == null ? "all" : row.kind().id()),
                        new Column<>(
                                "severity",
                                TEXT,
                                row -> row.severity() == null
                                        ? "all"
                                        : row.severity().id()),
                        new Column<>("judged", INTEGER, VerdictReport.Row::judged),
                        new Column<>("real", INTEGER, VerdictReport.Row::real),
                        new Column<>("false_alarms", INTEGER, VerdictReport.Row::falseAlarms),
                        new Column<>("share_real", DECIMAL, VerdictReport.Row::shareReal),
                        new Column<>("unjudged", INTEGER, VerdictReport.Row::unjudged),
                        new Column<>("withdrawn", INTEGER, VerdictReport.Row::withdrawn)),
                report.rows()::forEach);
    }
}
