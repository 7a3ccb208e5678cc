package org.tidewatch.web.map;

import io.javalin.http.BadRequestResponse;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.tidewatch.core.access.Role;
import org.tidewatch.core.place.Gazetteer;
import org.tidewatch.core.place.Outlines;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.report.Disclosure;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.SeriesStore;
import org.tidewatch.web.catalog.Catalog;
import org.tidewatch.web.catalog.NamedSeries;
import org.tidewatch.web.http.DateRange;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.Parameters;
import org.tidewatch.web.http.Route;

/** {@code GET /map} and the outlines that it is drawn on. */
public record MapRoutes(SeriesStore store) implements Feature {
    private static final int MOST_DAYS = 120;
    private static final int MOST_WEEKS = 53;

    @Override
    public List<Route> routes() {
        return List.of(
                Route.get("/api/v1/map", Role.VIEWER, context -> context.json(view(context)))
                        .openForDemo(),
                Route.get("/api/v1/map/outlines", Role.VIEWER, MapRoutes::outlines)
                        .showing(Route.Guests.DEMO_IN_LISTING));
    }

    private static void outlines(Context context) {
        byte[] none = {'{', '}'};
        String area = areaIn(new Parameters(context, "area")).orElse(Outlines.WORLD);
        context.contentType(ContentType.APPLICATION_JSON)
                .result(Outlines.file(area).orElse(none));
    }

    private static Optional<String> areaIn(Parameters parameters) {
        Optional<String> area = parameters.single("area");
        if (area.isPresent()
                && !area.get().equals(Outlines.WORLD)
                && !Gazetteer.countryCodes().contains(area.get())) {
            throw new BadRequestResponse(
                    "'area' must be 'world' or a country's code such as AT, not '" + area.get() + "'.");
        }
        return area;
    }

    private MapView view(Context context) {
        var parameters = new Parameters(
                context, "dataset", "topic", "source", "language", "signal", "kind", "area", "grain", "to");
        NamedSeries series = NamedSeries.of(parameters, store);
        Catalog catalog = series.catalog();
        PlaceSettings settings = Objects.requireNonNullElse(catalog.current().placeSettings(), PlaceSettings.NONE);
        String signal = parameters.choice("signal", catalog.signals()).orElse(Measures.POSTS);
        Grain grain = parameters
                        .choice("grain", List.of(Grain.DAY.id(), Grain.WEEK.id()))
                        .isEmpty()
                ? Grain.DAY
                : parameters.grain();
        Dimension kind = parameters.kindOfPlace().orElseGet(() -> usualKind(catalog));
        String area = areaIn(parameters).orElse(Objects.requireNonNullElse(settings.home(), Outlines.WORLD));
        List<String> seen = catalog.valuesIn(kind);
        List<String> codes = area.equals(Outlines.WORLD) ? Gazetteer.countryCodes() : settings.regionsOf(area);
        List<Dimension> kinds = Dimension.OF_PLACES.stream()
                .filter(one -> catalog.patterns().contains(series.slice().with(one, Slice.EACH)))
                .toList();
        boolean hasOwnBase = !signal.equals(Measures.POSTS)
                || (!series.topic().equals(SeriesVersion.ALL_TOPIC)
                        && catalog.reachOf(series.slice().source()) == Reach.WHOLE);
        MapView.ShareBase base = hasOwnBase ? MapView.ShareBase.PLACE : MapView.ShareBase.TOPIC;
        List<MapView.Frame> frames = spanOf(parameters, series, grain)
                .filter(unused -> kinds.contains(kind))
                .map(span -> new Frames(
                                new PlaceReadings(store, series, signal, grain, span),
                                code -> series.slice().with(kind, code),
                                area,
                                codes.stream().filter(seen::contains).toList(),
                                signal,
                                base)
                        .in(series.stored().calendar(), grain, span))
                .orElse(List.of());
        Function<String, MapView.Place> named = code -> new MapView.Place(
                code, settings.nameOf(code).orElse("World"), settings.regions().containsKey(code));
        return new MapView(
                series.topic(),
                signal,
                kinds.stream().map(Dimension::id).toList(),
                kind.id(),
                named.apply(area),
                Gazetteer.countryCodes().stream()
                        .filter(code -> seen.contains(code) || code.equals(settings.home()))
                        .map(named)
                        .toList(),
                codes.stream().map(named).toList(),
                grain,
                base,
                Disclosure.LEAST,
                frames);
    }

    /** Origin says more of a population, so it is the default where any post has one. */
    private static Dimension usualKind(Catalog catalog) {
        return catalog.valuesIn(Dimension.ORIGIN).stream().anyMatch(Gazetteer::isCountry)
                ? Dimension.ORIGIN
                : Dimension.PLACE;
    }

    private static Optional<Span> spanOf(Parameters parameters, NamedSeries series, Grain grain) {
        Optional<LocalDate> asked = parameters.date("to");
        return DateRange.of(series.stored()).map(days -> {
            LocalDate to = days.nearest(asked.orElse(days.to()));
            LocalDate from = grain == Grain.WEEK ? to.minusWeeks(MOST_WEEKS - 1) : to.minusDays(MOST_DAYS - 1);
            return new DateRange(days.nearest(from), to).span(series.stored().calendar(), grain);
        });
    }
}
