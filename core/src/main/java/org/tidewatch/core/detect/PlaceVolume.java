package org.tidewatch.core.detect;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.time.Bucket;

/**
 * The volume of a place is judged as a share of all posts, wherever they are. As a share of the place's own posts, it
 * would not move when an event there makes all of them rise.
 */
public final class PlaceVolume {
    private PlaceVolume() {}

    /** The series whose population a place's volume is judged against. */
    public static SeriesKey wholeOf(SeriesKey place) {
        return new SeriesKey(place.version(), place.slice().undivided());
    }

    /** A place's rows, each with the population that the same version has in that bucket among the rows of {@link #wholeOf}. */
    public static List<SignalRow> against(List<SignalRow> whole, List<SignalRow> place) {
        var populations = new HashMap<Map.Entry<String, Bucket>, @Nullable Amount>();
        whole.forEach(row -> populations.put(keyOf(row), row.population()));
        return place.stream()
                .map(row -> new SignalRow(
                        row.series(),
                        row.bucket(),
                        row.revision(),
                        row.stage(),
                        row.coverage(),
                        row.tally(),
                        populations.get(keyOf(row)),
                        row.custom()))
                .toList();
    }

    private static Map.Entry<String, Bucket> keyOf(SignalRow row) {
        return Map.entry(row.series().version(), row.bucket());
    }
}
