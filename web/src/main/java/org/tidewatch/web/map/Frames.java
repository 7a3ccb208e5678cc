package org.tidewatch.web.map;

import java.time.LocalDate;
import java.time.Period;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.tidewatch.core.place.Located;
import org.tidewatch.core.place.Outlines;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.series.StoredRow;
import org.tidewatch.web.map.PlaceReadings.Reading;

/** Makes a frame of every day or week in a span, whether or not it was collected. */
final class Frames {
    private final Map<String, Map<Bucket, Reading>> byPlace = new LinkedHashMap<>();
    private final Map<Bucket, Reading> anywhere;
    private final Map<Bucket, Reading> around;
    private final List<StoredRow> line;
    private final String signal;
    private final MapView.ShareBase base;

    /**
     * @param sliceOf gives the slice of a code, or of {@link Located#ANYWHERE}
     * @param codes those of the area's places that have ever had a figure
     */
    Frames(
            PlaceReadings readings,
            Function<String, Slice> sliceOf,
            String area,
            List<String> codes,
            String signal,
            MapView.ShareBase base) {
        this.line = readings.line();
        this.signal = signal;
        this.base = base;
        String outer = area.equals(Outlines.WORLD) ? Located.ANYWHERE : area;
        Map<Slice, Map<Bucket, Reading>> read =
                readings.of(Stream.concat(Stream.of(Located.ANYWHERE, outer), codes.stream())
                        .map(sliceOf)
                        .toList());
        Function<String, Map<Bucket, Reading>> readingsOf =
                code -> Objects.requireNonNull(read.get(sliceOf.apply(code)));
        anywhere = readingsOf.apply(Located.ANYWHERE);
        around = readingsOf.apply(outer);
        codes.forEach(code -> byPlace.put(code, readingsOf.apply(code)));
    }

    List<MapView.Frame> in(Calendar calendar, Grain grain, Span span) {
        var collected = new HashMap<LocalDate, StoredRow>();
        line.stream()
                .filter(stored -> anywhere.containsKey(stored.row().bucket()))
                .forEach(stored -> collected.put(
                        stored.version().calendar().dateOf(stored.row().bucket().start()), stored));
        return calendar.dateOf(span.from())
                .datesUntil(calendar.dateOf(span.to()), Period.ofDays(grain == Grain.WEEK ? 7 : 1))
                .map(date -> Optional.ofNullable(collected.get(date))
                        .map(stored -> frameOf(date, stored))
                        .filter(frame -> frame.coverage() > 0)
                        .orElseGet(() -> new MapView.Frame(date, 0, false, false, null, null, null, Map.of())))
                .toList();
    }

    private MapView.Frame frameOf(LocalDate date, StoredRow whole) {
        SignalRow row = whole.seenBy(signal).orElseThrow().row();
        Bucket bucket = row.bucket();
        long posts = row.amountOf(Measures.POSTS).count();
        var shown = new LinkedHashMap<String, Reading>();
        byPlace.forEach((code, readings) ->
                Optional.ofNullable(readings.get(bucket)).ifPresent(reading -> shown.put(code, reading)));
        Reading area = around.get(bucket);
        var maker = new Figures(base, posts, shown.values(), area);
        var figures = new LinkedHashMap<String, MapView.Figure>();
        shown.forEach((code, reading) -> figures.put(code, maker.of(reading)));
        return new MapView.Frame(
                date,
                row.coverage(),
                row.stage() == Stage.OPEN,
                row.stage() != Stage.SEALED,
                posts,
                Objects.requireNonNull(anywhere.get(bucket)).base().posts(),
                area == null ? null : new Figures(base, posts, List.of(area), area).of(area),
                figures);
    }
}
