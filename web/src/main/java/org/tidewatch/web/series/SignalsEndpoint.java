package org.tidewatch.web.series;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.SeriesStore;
import org.tidewatch.sink.correction.Corrections;
import org.tidewatch.sink.correction.SeriesCorrections;
import org.tidewatch.sink.series.StoredDataSet;
import org.tidewatch.web.catalog.NamedSeries;
import org.tidewatch.web.http.DateRange;
import org.tidewatch.web.http.Parameters;

/** {@code GET /signals}: one topic's series in one slice, with a point for every bucket. */
final class SignalsEndpoint implements Handler {
    /** A request for more days of hours must use the columns format and name its signals. */
    static final int MOST_DAYS_OF_HOURS = 100;

    private static final int MOST_SIGNALS_FOR_YEARS = 4;

    record Response(
            String dataset,
            boolean synthetic,
            String zone,
            String topic,
            @JsonUnwrapped Slice slice,
            Grain grain,
            @Nullable String from,
            @Nullable String to,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            List<Point> points,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Columns columns,

            Map<String, SeriesCorrections.Note> corrections) {}

    /** In days: what a request gets when it names no start, and the most that it may ask for. */
    private record Window(int usual, int most) {
        static Window of(Grain grain, boolean compact) {
            return switch (grain) {
                case HOUR -> new Window(14, compact ? 1100 : MOST_DAYS_OF_HOURS);
                case DAY -> new Window(366, 2400);
                case WEEK -> new Window(1830, 7500);
            };
        }
    }

    private final SeriesStore store;
    private final Corrections corrections;

    SignalsEndpoint(SeriesStore store, Corrections corrections) {
        this.store = store;
        this.corrections = corrections;
    }

    @Override
    public void handle(Context context) throws IOException {
        var parameters =
                NamedSeries.parametersOf(context, "version", "signal", "grain", "from", "to", "format", "figures");
        var series = NamedSeries.of(parameters, store);
        StoredDataSet stored = series.stored();
        String id = series.dataSetId();
        String topic = series.topic();
        Slice slice = series.slice();
        List<String> signals = parameters.signals(series.catalog().signals());
        // Signals of one custom task alone are laid out by its coverage and its versions.
        List<String> tasks =
                signals.stream().map(Measures::denominatorOf).distinct().toList();
        String lead = tasks.size() == 1 ? tasks.get(0) : Measures.POSTS;
        var versions = new ArrayList<String>();
        stored.versionsOf(topic).forEach(known -> versions.add(known.id()));
        versions.addAll(series.catalog().versionsOf(lead, stored.versionsOf(topic)));
        Optional<String> version = parameters.choice("version", versions);
        Grain grain = parameters.grain();
        series.catalog().requireCounted(slice, grain);
        String format =
                parameters.choice("format", List.of("points", "columns", "csv")).orElse("points");
        boolean compact = format.equals("columns");
        boolean allFigures =
                parameters.choice("figures", List.of("counts", "all")).equals(Optional.of("all"));
        Optional<DateRange> range = format.equals("csv")
                ? wholeRange(parameters, stored, grain, signals.size())
                : range(parameters, stored, grain, compact && signals.size() <= MOST_SIGNALS_FOR_YEARS);

        Calendar calendar = stored.calendar();
        // Read before the rows, which are then at least as new, so that no open bucket seems to have fallen short.
        Optional<Long> countedUntil = store.collection().countedUntil(id);
        var timeline = new Timeline(calendar, grain, signals, countedUntil, corrections.of(id, topic, slice));
        if (range.isPresent()) {
            Span span = range.get().span(calendar, grain);
            // Unless the request names an end, neither the future nor the time after a series ended is shown as
            // missing.
            Optional<Long> dueUntil = countedUntil.filter(clock -> version.isEmpty()
                    && series.catalog().stillCounts(topic, slice)
                    && series.catalog().stillScores(lead));
            long end = parameters.to().isPresent() ? span.to() : Math.min(span.to(), dueUntil.orElse(span.from()));
            timeline.fill(
                    span,
                    end,
                    stored.versionsOf(topic),
                    part -> store.signals().of(id, topic, slice, grain, part, signals).stream()
                            .flatMap(row -> row.seenBy(lead).stream())
                            .filter(row -> row.row().series().version().startsWith(version.orElse("")))
                            .toList());
        }
        List<Step> steps = timeline.steps();
        if (format.equals("csv")) {
            SeriesCsv.write(series, grain, steps, signals, context);
            return;
        }
        context.json(new Response(
                stored.dataSet().id(),
                stored.synthetic(),
                stored.zone(),
                topic,
                slice,
                grain,
                range.map(days -> days.from().toString()).orElse(null),
                range.map(days -> days.to().toString()).orElse(null),
                compact
                        ? null
                        : steps.stream()
                                .map(step -> Point.of(step, signals, calendar))
                                .toList(),
                compact ? new Columns(steps, signals, calendar, allFigures) : null,
                timeline.notes()));
    }

    /** A table cannot say that it was cut short, so an end that is left out is that of the data set. */
    private static Optional<DateRange> wholeRange(
            Parameters parameters, StoredDataSet stored, Grain grain, int signals) {
        Optional<DateRange> days = DateRange.of(stored);
        Optional<LocalDate> to = parameters.to().or(() -> days.map(DateRange::to));
        Optional<DateRange> range = parameters
                .from()
                .or(() -> days.map(DateRange::from))
                .flatMap(from -> to.filter(last -> !last.isBefore(from)).map(last -> new DateRange(from, last)));
        int most = Window.of(grain, signals <= MOST_SIGNALS_FOR_YEARS).most();
        if (range.isPresent() && range.get().days() > most) {
            throw new BadRequestResponse(
                    "%s days are too many by %s: the most is %s. Name 'from' and 'to', or a coarser grain."
                            .formatted(range.get().days(), grain.id(), most));
        }
        return range;
    }

    /** Fills in an end that was left out from the stored days, and is empty when there are none to go by. */
    static Optional<DateRange> range(Parameters parameters, StoredDataSet stored, Grain grain, boolean compact) {
        Window window = Window.of(grain, compact);
        Optional<DateRange> days = DateRange.of(stored);
        Optional<LocalDate> start = parameters.from();
        Optional<LocalDate> end = parameters
                .to()
                .or(() -> days.map(DateRange::to)
                        .map(last -> start.map(
                                        from -> new DateRange(from, from.plusDays(window.most() - 1)).nearest(last))
                                .orElse(last)));
        Optional<DateRange> range = end.flatMap(to -> start.or(() ->
                        days.map(all -> new DateRange(to.minusDays(window.usual() - 1), to).nearest(all.from())))
                .map(from -> new DateRange(from, to)));
        if (range.isPresent() && range.get().days() > window.most()) {
            throw new BadRequestResponse(
                    "%s days are too many by %s: the most is %s. Choose a shorter range or a coarser grain."
                                    .formatted(range.get().days(), grain.id(), window.most())
                            + (window.equals(Window.of(grain, true))
                                    ? ""
                                    : " Three years of hours need format=columns, and at most " + MOST_SIGNALS_FOR_YEARS
                                            + " signals."));
        }
        return range;
    }
}
