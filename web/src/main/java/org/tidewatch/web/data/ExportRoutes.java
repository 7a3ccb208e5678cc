package org.tidewatch.web.data;

import io.javalin.http.ConflictResponse;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.access.Role;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.time.Period;
import org.tidewatch.sink.export.CsvTables;
import org.tidewatch.sink.export.Exports;
import org.tidewatch.sink.export.ParquetTables;
import org.tidewatch.sink.export.Selection;
import org.tidewatch.sink.export.Table;
import org.tidewatch.sink.series.DataSetState;
import org.tidewatch.sink.series.DataSets;
import org.tidewatch.sink.series.StoredDataSet;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.Parameters;
import org.tidewatch.web.http.Route;

/** The tables of the command {@code export}, as downloads. */
public record ExportRoutes(DataSets dataSets, BiFunction<StoredDataSet, Set<Dimension>, Exports> exportsOf)
        implements Feature {
    @Override
    public List<Route> routes() {
        return List.of(Route.get("/api/v1/datasets/export", Role.VIEWER, this::export));
    }

    private void export(Context context) throws IOException {
        var parameters = new Parameters(context, "dataset", "table", "format", "grain", "by", "from", "to");
        StoredDataSet stored = parameters.dataSet(dataSets);
        if (stored.dataSet().kind() == DataSet.Kind.REPLAY && stored.state() != DataSetState.DONE) {
            throw new ConflictResponse("The replay “" + stored.dataSet().name() + "” has not finished.");
        }
        String kind = parameters
                .choice("table", List.of("signals", "alerts", "themes"))
                .orElse("signals");
        String format = parameters.choice("format", List.of("csv", "parquet")).orElse("csv");
        var period = new Period(parameters.from().orElse(null), parameters.to().orElse(null));
        var selection = new Selection(parameters.grain(), period, Set.of(), Set.of());
        Exports exports = exportsOf.apply(
                stored, parameters.choice("by", Dimension.class).stream().collect(Collectors.toSet()));
        Table<?> table =
                switch (kind) {
                    case "alerts" -> exports.alerts(selection);
                    case "themes" -> exports.themes(selection);
                    default -> exports.signals(selection);
                };

        // Written whole first, so that a failure gives no short table and a slow reader holds nothing in the store.
        Path folder = Files.createTempDirectory("tidewatch-export");
        Path file = folder.resolve(kind + "." + format);
        try {
            if (format.equals("parquet")) {
                ParquetTables.write(table, file);
            } else {
                writeCsv(table, file, kind.equals("themes") || !exports.isAscii());
            }
            context.contentType(format.equals("parquet") ? "application/vnd.apache.parquet" : "text/csv; charset=utf-8")
                    .header("Content-Disposition", "attachment")
                    .header("Content-Length", String.valueOf(Files.size(file)));
            Files.copy(file, context.res().getOutputStream());
        } finally {
            Files.deleteIfExists(file);
            Files.delete(folder);
        }
    }

    /** Excel reads UTF-8 only after a byte-order mark. */
    private static void writeCsv(Table<?> table, Path file, boolean marked) throws IOException {
        try (Writer writer = Files.newBufferedWriter(file)) {
            writer.write(marked ? "\uFEFF" : "");
            CsvTables.write(table, writer);
        }
    }
}
