package org.tidewatch.web.series;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.correction.SeriesCorrections;
import org.tidewatch.sink.series.StoredRow;
import org.tidewatch.web.catalog.VersionChoice;

/** Lays out a series' rows as steps, with its gaps and its changes of version marked. */
final class Timeline {
    /** Years of hours at once would outlive the young heap, and bring on long pauses for the whole process. */
    private static final long HOURS_AT_ONCE = Duration.ofDays(168).toMillis();

    private final Calendar calendar;
    private final Grain grain;
    private final List<String> signals;
    private final Optional<Long> countedUntil;
    private final SeriesCorrections corrections;
    private final List<Step> steps = new ArrayList<>();
    private @Nullable StoredRow last;

    Timeline(
            Calendar calendar,
            Grain grain,
            List<String> signals,
            Optional<Long> countedUntil,
            SeriesCorrections corrections) {
        this.calendar = calendar;
        this.grain = grain;
        this.signals = signals;
        this.countedUntil = countedUntil;
        this.corrections = corrections;
    }

    /**
     * Adds a step for each bucket that has a row, and a missing one for every other up to {@code end}.
     *
     * @param reader gives the rows that start within a part of the span, by time
     */
    void fill(Span span, long end, List<SeriesVersion> versions, Function<Span, List<StoredRow>> reader) {
        long atOnce = grain == Grain.HOUR ? HOURS_AT_ONCE : span.length();
        List<StoredRow> undecided = List.of();
        for (long from = span.from(); from < span.to(); from += atOnce) {
            var rows = new ArrayList<>(undecided);
            rows.addAll(reader.apply(new Span(from, Math.min(from + atOnce, span.to()))));
            List<StoredRow> line = VersionChoice.oneLine(rows, versions);
            // The last row is held back, because a row of the next part may overlap and replace it.
            int decided = Math.max(0, line.size() - 1);
            line.subList(0, decided).forEach(row -> add(row, span.from()));
            undecided = List.copyOf(line.subList(decided, line.size()));
        }
        undecided.forEach(row -> add(row, span.from()));
        addGap(span.from(), end);
    }

    List<Step> steps() {
        return steps;
    }

    Map<String, SeriesCorrections.Note> notes() {
        return corrections.notes(last == null ? List.of() : List.of(last), signals);
    }

    private void add(StoredRow stored, long start) {
        SignalRow row = stored.row();
        addGap(start, row.bucket().start());
        Completeness status = Completeness.of(row, countedUntil);
        var values = new ArrayList<Point.@Nullable Value>(signals.size());
        for (String signal : signals) {
            values.add(status == Completeness.WITHHELD ? null : Point.Value.of(stored, signal, corrections));
        }
        steps.add(new Step(
                row.bucket(),
                status,
                row.stage(),
                row.coverage(),
                row.series().version(),
                last != null
                        && !last.row().series().version().equals(row.series().version()),
                values));
        last = stored;
    }

    /** Adds missing steps from the end of the last row, or from {@code start} if there is none yet. */
    private void addGap(long start, long to) {
        long from = last == null ? start : last.row().bucket().end();
        if (from < to) {
            List<Point.@Nullable Value> none = Collections.nCopies(signals.size(), null);
            calendar.bucketsOf(grain, new Span(from, to)).stream()
                    .filter(bucket -> bucket.start() >= from && bucket.end() <= to)
                    .forEach(bucket -> steps.add(new Step(bucket, Completeness.MISSING, null, 0, null, false, none)));
        }
    }
}
