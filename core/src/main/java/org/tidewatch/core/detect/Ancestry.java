package org.tidewatch.core.detect;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.tidewatch.core.series.Handover;
import org.tidewatch.core.series.SeriesKey;

/** The handovers that lead to a series from its earlier versions, directly or through one another. */
public record Ancestry(SeriesKey series, List<Handover> handovers) {
    /** {@code handoversTo} gives those of one series. A query that was changed back makes a circle, which does no harm. */
    public static Ancestry of(SeriesKey series, Function<SeriesKey, List<Handover>> handoversTo) {
        var found = new ArrayList<Handover>();
        var seen = new HashSet<>(Set.of(series));
        var waiting = new ArrayDeque<>(seen);
        while (!waiting.isEmpty()) {
            for (Handover handover : withThoseOfItsPattern(waiting.remove(), handoversTo)) {
                found.add(handover);
                if (seen.add(handover.earlierSeries())) {
                    waiting.add(handover.earlierSeries());
                }
            }
        }
        return new Ancestry(series, found);
    }

    private static List<Handover> withThoseOfItsPattern(
            SeriesKey series, Function<SeriesKey, List<Handover>> handoversTo) {
        var all = new ArrayList<>(handoversTo.apply(series));
        if (series.slice().divided()) {
            handoversTo
                    .apply(new SeriesKey(series.version(), series.slice().pattern()))
                    .forEach(handover -> all.add(handover.in(series.slice())));
        }
        return all;
    }

    /** The ids of the versions whose history a measure has, with the series' own. */
    public Set<String> versionsWith(String measure) {
        return conversions(measure, handover -> Conversion.NONE).keySet();
    }

    /** For each of {@link #versionsWith}, the way to the series that leaves the least doubt. */
    Map<String, Conversion> conversions(String measure, Function<Handover, Conversion> conversionOf) {
        var best = new HashMap<>(Map.of(series.version(), Conversion.NONE));
        var waiting = new ArrayDeque<>(List.of(series.version()));
        while (!waiting.isEmpty()) {
            String version = waiting.remove();
            Conversion onward = best.getOrDefault(version, Conversion.NONE);
            for (Handover handover : handovers) {
                if (handover.series().version().equals(version) && handover.carries(measure)) {
                    Conversion way = conversionOf.apply(handover).then(onward);
                    Conversion known = best.get(handover.predecessor());
                    if (known == null || way.doubt() < known.doubt()) {
                        best.put(handover.predecessor(), way);
                        waiting.add(handover.predecessor());
                    }
                }
            }
        }
        return best;
    }
}
