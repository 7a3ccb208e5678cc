package org.tidewatch.web.series;

import static org.tidewatch.sink.export.Column.Type.DATE;
import static org.tidewatch.sink.export.Column.Type.DECIMAL;
import static org.tidewatch.sink.export.Column.Type.INSTANT;
import static org.tidewatch.sink.export.Column.Type.INTEGER;
import static org.tidewatch.sink.export.Column.Type.TEXT;

import io.javalin.http.Context;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.report.Sampled;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;
import org.tidewatch.sink.export.Column;
import org.tidewatch.sink.export.CsvTables;
import org.tidewatch.sink.export.RateColumns;
import org.tidewatch.sink.export.Table;
import org.tidewatch.web.catalog.NamedSeries;

/** A series with a row for each bucket and signal, under the names of an export. What is missing has empty cells. */
final class SeriesCsv {
    private record Row(Step step, String signal, Point.@Nullable Value value) {
        /** A custom signal has its own. */
        @Nullable
        String version() {
            return value != null && value.version() != null ? value.version() : step.version();
        }

        double coverage() {
            return value == null ? step.coverage() : Objects.requireNonNullElse(value.coverage(), step.coverage());
        }

        Completeness status() {
            if (value == null) {
                return step.status() == Completeness.WITHHELD ? step.status() : Completeness.MISSING;
            }
            return coverage() < step.coverage() ? Completeness.PARTIAL : step.status();
        }
    }

    private SeriesCsv() {}

    static void write(NamedSeries series, Grain grain, List<Step> steps, List<String> signals, Context context)
            throws IOException {
        var table = new Table<Row>(
                columnsOf(series, grain),
                rows -> steps.forEach(step -> {
                    for (int i = 0; i < signals.size(); i++) {
                        rows.accept(new Row(step, signals.get(i), step.values().get(i)));
                    }
                }));
        context.contentType("text/csv; charset=utf-8");
        CsvTables.write(table, new OutputStreamWriter(context.outputStream(), StandardCharsets.UTF_8));
    }

    private static List<Column<Row>> columnsOf(NamedSeries series, Grain grain) {
        Calendar calendar = series.stored().calendar();
        Function<Row, Instant> start =
                row -> Instant.ofEpochMilli(row.step().bucket().start());
        var columns = new ArrayList<Column<Row>>();
        columns.add(new Column<>(
                "date", DATE, row -> calendar.dateOf(row.step().bucket().start())));
        if (grain == Grain.HOUR) {
            columns.add(new Column<>("hour", INTEGER, row ->
                    (long) start.apply(row).atZone(calendar.zone()).getHour()));
        }
        columns.add(new Column<>("topic", TEXT, row -> series.topic()));
        columns.add(new Column<>("signal", TEXT, Row::signal));
        columns.add(new Column<>("status", TEXT, row -> lowerCase(row.status())));
        columns.add(figure("count", Point.Value::count));
        columns.add(figure("total", Point.Value::total));
        columns.addAll(RateColumns.estimates(
                row -> row.value() == null ? null : row.value().estimates()));
        columns.addAll(RateColumns.corrected(
                row -> row.value() == null ? null : row.value().corrected()));
        columns.add(figure("authors", Point.Value::authors));
        columns.add(figure("total_authors", Point.Value::totalAuthors));
        columns.add(figure("reposts", Point.Value::reposts));
        columns.add(figure("unscored", value -> Objects.requireNonNullElse(value.unscored(), 0L)));
        columns.add(new Column<>("coverage", DECIMAL, Row::coverage));
        columns.add(new Column<>("stage", TEXT, row -> lowerCase(row.step().stage())));
        columns.add(new Column<>("grain", TEXT, row -> grain.id()));
        columns.add(new Column<>("start", INSTANT, start::apply));
        for (Dimension dimension : Dimension.values()) {
            String value = series.slice().valueIn(dimension);
            if (!value.equals(Slice.ANY)) {
                columns.add(new Column<>(dimension.id(), TEXT, row -> value));
            }
        }
        columns.add(new Column<>("version", TEXT, row -> row.version() == null ? null : "v" + row.version()));
        columns.add(new Column<>("zone", TEXT, row -> series.stored().zone()));
        columns.add(new Column<>("synthetic", INTEGER, row -> series.stored().synthetic() ? 1L : 0L));
        if (series.stored().hasScoringSample()) {
            columns.add(RateColumns.sampleRate(row ->
                    row.value() == null ? null : Sampled.rateOf(row.value().sample())));
        }
        return columns;
    }

    private static Column<Row> figure(String name, Function<Point.Value, @Nullable Object> figure) {
        return RateColumns.column(name, INTEGER, Row::value, figure);
    }

    private static @Nullable String lowerCase(@Nullable Enum<?> value) {
        return value == null ? null : value.name().toLowerCase(Locale.ROOT);
    }
}
