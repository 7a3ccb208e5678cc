package org.tidewatch.web.reporting;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.report.ReportingFigures;
import org.tidewatch.core.report.ReportingTally;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.core.validation.Accuracy;
import org.tidewatch.sink.SeriesStore;
import org.tidewatch.sink.correction.Corrections;
import org.tidewatch.sink.correction.SeriesCorrections;
import org.tidewatch.sink.evidence.EvidenceScan;
import org.tidewatch.sink.evidence.ReportingEvidence;
import org.tidewatch.sink.series.StoredRow;
import org.tidewatch.web.catalog.NamedSeries;
import org.tidewatch.web.http.DateRange;
import org.tidewatch.web.http.Times;

/** Sets a series' counts beside those of its held posts, which also have their headlines and domains. */
record ReportingReader(SeriesStore store, ReportingEvidence evidence, EvidenceScan scan, Corrections corrections) {
    /** The days are null while nothing is counted. They are widened to whole weeks if the grain is weeks. */
    ReportingView read(NamedSeries series, Grain grain, @Nullable DateRange days) {
        Calendar calendar = series.stored().calendar();
        Span span = days == null ? null : days.span(calendar, grain);
        List<StoredRow> rows = span == null ? List.of() : series.line(store, grain, span);
        ReportingFigures text = byText(rows);
        Long since = heldSince(series);
        var tally = new ReportingTally(calendar, grain);
        ReportingView.Held held = null;
        if (span != null && text != null && since != null && since < span.to()) {
            var reached = new Span(Math.max(since, span.from()), span.to());
            var versions = rows.stream().map(StoredRow::version).distinct().toList();
            evidence.read(series.dataSetId(), versions, series.slice(), reached, tally::add);
            held = new ReportingView.Held(
                    Times.local(reached.from(), calendar),
                    tally.estimated(),
                    tally.headlines(),
                    tally.whole(),
                    tally.sites());
        }
        return new ReportingView(
                series.dataSetId(),
                series.stored().synthetic(),
                series.stored().zone(),
                series.topic(),
                series.slice().source(),
                series.slice().language(),
                grain.id(),
                span == null ? null : calendar.dateOf(span.from()),
                span == null ? null : calendar.dateOf(span.to() - 1),
                rows.stream()
                        .map(row -> row.version().sample())
                        .filter(Objects::nonNull)
                        .map(sample -> sample.rate())
                        .findFirst()
                        .orElse(null),
                text,
                Times.localOrNull(since, calendar),
                held,
                rows.stream().map(row -> periodOf(row, calendar, since, tally)).toList(),
                validationOf(series, rows));
    }

    /**
     * A replay's sample stands for all of its days. Live posts expire by their arrival, which is never before their
     * time, so none is missing that was written after the first arrival that is held.
     */
    private @Nullable Long heldSince(NamedSeries series) {
        Span days = series.stored().days();
        boolean replay = series.stored().dataSet().kind() == DataSet.Kind.REPLAY;
        return scan.held(series.dataSetId())
                .map(held -> replay && days != null ? days.from() : held.from())
                .orElse(null);
    }

    private static @Nullable ReportingFigures byText(List<StoredRow> rows) {
        List<SignalRow> scored = rows.stream()
                .filter(row -> ReportingFigures.SIGNALS.stream().allMatch(row::measures))
                .map(StoredRow::row)
                .toList();
        return scored.isEmpty() ? null : ReportingFigures.of(scored);
    }

    private static ReportingView.Period periodOf(
            StoredRow row, Calendar calendar, @Nullable Long since, ReportingTally tally) {
        Bucket bucket = row.row().bucket();
        ReportingFigures text = byText(List.of(row));
        double held = since == null
                ? 0
                : Math.max(0, Math.min(1, (double) (bucket.end() - since) / (bucket.end() - bucket.start())));
        return new ReportingView.Period(
                calendar.dateOf(bucket.start()),
                row.row().coverage(),
                text,
                held,
                held == 0 || text == null ? null : tally.periodFrom(bucket.start()));
    }

    private Map<String, ReportingView.Validation> validationOf(NamedSeries series, List<StoredRow> rows) {
        SeriesCorrections labels = corrections.of(series.dataSetId(), series.topic(), series.slice());
        var validation = new LinkedHashMap<String, ReportingView.Validation>();
        labels.notes(rows, ReportingFigures.SIGNALS).forEach((signal, note) -> {
            Accuracy accuracy = labels.accuracyOf(rows.get(rows.size() - 1), signal);
            validation.put(
                    signal,
                    new ReportingView.Validation(
                            accuracy.precision(), accuracy.recall(), note.sample(), note.reason()));
        });
        return validation;
    }
}
