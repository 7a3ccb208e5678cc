package org.tidewatch.web.series;

import io.javalin.http.Context;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.access.Role;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.SeriesStore;
import org.tidewatch.sink.alerts.Alerts;
import org.tidewatch.sink.alerts.StoredAlert;
import org.tidewatch.web.catalog.NamedSeries;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.Route;
import org.tidewatch.web.http.Times;

/** {@code GET /expected}: what detection expected of one signal's buckets, and where it raised alerts. */
public record ExpectedRoutes(SeriesStore store, Alerts alerts) implements Feature {
    record Response(List<Range> bands, List<Raised> alerts) {}

    record Range(String start, String version, @Nullable Long total, double expected, double low, double high) {}

    record Raised(
            String start,
            LocalDate date,
            Grain grain,
            Alert.Unit unit,
            long observed,
            double expected,
            String episode) {}

    @Override
    public List<Route> routes() {
        return List.of(Route.get("/api/v1/expected", Role.VIEWER, this::handle).openForDemo());
    }

    private void handle(Context context) {
        var parameters = NamedSeries.parametersOf(context, "signal", "unit", "grain", "from", "to");
        NamedSeries series = NamedSeries.of(parameters, store);
        String signal = parameters.choice("signal", series.catalog().signals()).orElse(Measures.POSTS);
        boolean authors = parameters.choice("unit", List.of("posts", "authors")).equals(Optional.of("authors"));
        Grain grain = parameters.grain();
        series.catalog().requireCounted(series.slice(), grain);
        Optional<Span> span = SignalsEndpoint.range(parameters, series.stored(), grain, true)
                .map(days -> days.span(series.stored().calendar(), grain));
        context.json(span.map(times -> new Response(
                        bands(series, signal, authors ? Alert.Unit.AUTHORS : Alert.Unit.POSTS, grain, times),
                        alerts(series, signal, grain, times)))
                .orElse(new Response(List.of(), List.of())));
    }

    private List<Range> bands(NamedSeries series, String signal, Alert.Unit unit, Grain grain, Span span) {
        var ranges = new ArrayList<Range>();
        // Across years a band of hours could not be seen, and each hour takes a forecast. The extra day is for clock
        // changes.
        if (grain == Grain.HOUR
                && span.length()
                        > Duration.ofDays(SignalsEndpoint.MOST_DAYS_OF_HOURS + 1)
                                .toMillis()) {
            return ranges;
        }
        Calendar calendar = series.stored().calendar();
        store.baselines()
                .bands(series.dataSetId(), series.topic(), series.slice(), signal, unit, grain, span)
                .forEach((id, bands) -> {
                    bands.forEach(band -> ranges.add(new Range(
                            Times.local(band.bucket().start(), calendar),
                            id,
                            band.total(),
                            band.expected(),
                            band.low(),
                            band.high())));
                });
        if (series.slice().namesAPlace()) {
            Set<String> shown = series.line(store, grain, span).stream()
                    .map(row -> Times.local(row.row().bucket().start(), calendar))
                    .collect(Collectors.toSet());
            ranges.removeIf(range -> !shown.contains(range.start()));
        }
        if (signal.equals(Measures.POSTS) && series.topic().equals(SeriesVersion.ALL_TOPIC)) {
            // All posts are their own denominator, so this band would only follow the line.
            ranges.removeIf(range -> range.total() != null);
        }
        return ranges;
    }

    /** An alarming hour also marks its day and its week. */
    private List<Raised> alerts(NamedSeries series, String signal, Grain grain, Span span) {
        Slice slice = series.slice();
        return (grain == Grain.HOUR ? List.of(Grain.HOUR) : List.of(Grain.DAY, Grain.HOUR))
                .stream()
                        .flatMap(judged -> alerts
                                .latest(
                                        series.dataSetId(),
                                        List.of(series.topic()),
                                        slice.source(),
                                        slice.language(),
                                        slice.kindOfPlace().orElse(null),
                                        judged,
                                        span,
                                        Integer.MAX_VALUE)
                                .stream())
                        .filter(stored -> stored.slice().equals(slice)
                                && stored.alert().signal().equals(signal))
                        .map(stored -> raised(stored, series))
                        .toList();
    }

    private static Raised raised(StoredAlert stored, NamedSeries series) {
        Alert alert = stored.alert();
        return new Raised(
                Times.local(alert.bucket().start(), series.stored().calendar()),
                stored.date(),
                alert.bucket().grain(),
                alert.unit(),
                alert.observed(),
                alert.expected(),
                stored.episode());
    }
}
