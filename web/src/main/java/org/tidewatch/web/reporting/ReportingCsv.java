package org.tidewatch.web.reporting;

import static org.tidewatch.sink.export.Column.Type.DATE;
import static org.tidewatch.sink.export.Column.Type.DECIMAL;
import static org.tidewatch.sink.export.Column.Type.INTEGER;
import static org.tidewatch.sink.export.Column.Type.TEXT;

import io.javalin.http.Context;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.report.ReportingFigures;
import org.tidewatch.core.report.ReportingFigures.Figure;
import org.tidewatch.sink.export.Column;
import org.tidewatch.sink.export.CsvTables;
import org.tidewatch.sink.export.Table;

/** A row for each signal in each period, and then for each signal of each domain. */
final class ReportingCsv {
    private static final String OF_TEXT = "text";
    private static final String WITH_HEADLINES = "text_and_headline";

    /** The posts that some rows count. */
    private record Group(
            LocalDate from,
            LocalDate to,
            @Nullable String domain,
            String read,
            @Nullable Double coverage,
            boolean estimated,
            ReportingFigures figures) {}

    private record Row(Group group, String signal, Figure figure) {}

    private ReportingCsv() {}

    static void write(ReportingView view, Context context) throws IOException {
        var table = new Table<Row>(
                columnsOf(view),
                rows -> groupsOf(view)
                        .forEach(group -> group.figures()
                                .signals()
                                .forEach((signal, figure) -> rows.accept(new Row(group, signal, figure)))));
        context.contentType("text/csv; charset=utf-8");
        CsvTables.write(table, new OutputStreamWriter(context.outputStream(), StandardCharsets.UTF_8));
    }

    private static List<Group> groupsOf(ReportingView view) {
        var groups = new ArrayList<Group>();
        ReportingView.Held held = view.held();
        for (ReportingView.Period period : view.periods()) {
            LocalDate last = period.date().plusDays(view.grain().equals("week") ? 6 : 0);
            if (period.text() != null) {
                groups.add(new Group(period.date(), last, null, OF_TEXT, period.coverage(), false, period.text()));
            }
            if (held != null && period.withHeadlines() != null) {
                double coverage = Math.min(period.coverage(), period.held());
                groups.add(new Group(
                        period.date(), last, null, WITH_HEADLINES, coverage, held.estimated(), period.withHeadlines()));
            }
        }
        if (held != null) {
            LocalDate from = OffsetDateTime.parse(held.from()).toLocalDate();
            LocalDate to = Objects.requireNonNull(view.to());
            held.domains()
                    .forEach(site -> groups.add(new Group(
                            from, to, site.domain(), WITH_HEADLINES, null, held.estimated(), site.figures())));
        }
        return groups;
    }

    private static List<Column<Row>> columnsOf(ReportingView view) {
        return List.of(
                column("from", DATE, row -> row.group().from()),
                column("to", DATE, row -> row.group().to()),
                column("domain", TEXT, row -> row.group().domain()),
                column("read", TEXT, row -> row.group().read()),
                column("signal", TEXT, Row::signal),
                column("count", INTEGER, row -> row.figure().count()),
                column("total", INTEGER, row -> row.group().figures().total()),
                column("share", DECIMAL, row -> row.figure().share()),
                column("withheld", INTEGER, row -> flag(row.figure().count() == null)),
                column("estimated", INTEGER, row -> flag(row.group().estimated())),
                column("coverage", DECIMAL, row -> row.group().coverage()),
                column("score_sample", DECIMAL, row -> view.scoreSample()),
                column("topic", TEXT, row -> view.topic()),
                column("source", TEXT, row -> view.source()),
                column("language", TEXT, row -> view.language()),
                column("zone", TEXT, row -> view.zone()),
                column("synthetic", INTEGER, row -> flag(view.synthetic())));
    }

    private static Column<Row> column(String name, Column.Type type, Function<Row, @Nullable Object> value) {
        return new Column<>(name, type, value);
    }

    private static long flag(boolean set) {
        return set ? 1 : 0;
    }
}
