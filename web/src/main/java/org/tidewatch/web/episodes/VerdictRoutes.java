package org.tidewatch.web.episodes;

import io.javalin.http.Context;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.access.Role;
import org.tidewatch.core.alert.EpisodeKind;
import org.tidewatch.core.alert.Severity;
import org.tidewatch.sink.export.CsvTables;
import org.tidewatch.sink.export.VerdictTable;
import org.tidewatch.sink.notes.Triage;
import org.tidewatch.sink.notes.VerdictReport;
import org.tidewatch.sink.series.DataSets;
import org.tidewatch.sink.series.StoredDataSet;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.Parameters;
import org.tidewatch.web.http.Route;

/** How many alerts the team found real. */
public record VerdictRoutes(DataSets dataSets, Triage triage) implements Feature {
    record Count(
            @Nullable EpisodeKind kind,
            @Nullable Severity severity,
            long judged,
            long real,
            long falseAlarms,
            @Nullable Double shareReal,
            long unjudged,
            long withdrawn) {
        static Count of(VerdictReport.Row row) {
            return new Count(
                    row.kind(),
                    row.severity(),
                    row.judged(),
                    row.real(),
                    row.falseAlarms(),
                    row.shareReal(),
                    row.unjudged(),
                    row.withdrawn());
        }
    }

    record Report(String dataset, boolean synthetic, List<Count> rows) {}

    @Override
    public List<Route> routes() {
        return List.of(Route.get("/api/v1/verdicts", Role.VIEWER, this::report).openForDemo());
    }

    private void report(Context context) throws IOException {
        var parameters = new Parameters(context, "dataset", "topic", "from", "to", "format");
        StoredDataSet stored = parameters.dataSet(dataSets);
        String id = stored.dataSet().id();
        VerdictReport report = triage.report(
                id, EpisodesEndpoint.topicsIn(parameters, stored), EpisodesEndpoint.daysIn(parameters, stored));
        if (parameters.choice("format", List.of("json", "csv")).orElse("json").equals("csv")) {
            var csv = new StringWriter();
            CsvTables.write(VerdictTable.of(report), csv);
            context.contentType("text/csv; charset=utf-8")
                    .header("Content-Disposition", "attachment; filename=\"verdicts.csv\"")
                    .result(csv.toString());
        } else {
            context.json(new Report(
                    id,
                    stored.synthetic(),
                    report.rows().stream().map(Count::of).toList()));
        }
    }
}
