package org.tidewatch.core.alert;

import java.util.ArrayList;
import java.util.List;
import org.tidewatch.core.place.Gazetteer;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.Slice;

/**
 * A place in which an alert was raised.
 *
 * @param kind {@code place} for one that the posts name, or {@code origin}
 * @param name a region's has its country in brackets
 */
public record Where(String kind, String code, String name) {
    /** The place of a slice that has one. */
    public static Where of(Slice slice, PlaceSettings places) {
        Dimension kind = slice.kindOfPlace().orElseThrow();
        String code = slice.valueIn(kind);
        return new Where(kind.id(), code, nameOf(code, places));
    }

    public static String nameOf(String code, PlaceSettings places) {
        String name = places.nameOf(code).orElse(code);
        String country = Gazetteer.countryOf(code);
        return Gazetteer.isCountry(code)
                ? name
                : name + " (" + places.nameOf(country).orElse(country) + ")";
    }

    /** As in "posts that name Italy, and posts from Tyrol (Austria)". */
    public static String inWords(List<Where> places) {
        var parts = new ArrayList<String>();
        for (Dimension kind : Dimension.OF_PLACES) {
            List<String> names = places.stream()
                    .filter(place -> place.kind.equals(kind.id()))
                    .map(Where::name)
                    .toList();
            if (!names.isEmpty()) {
                parts.add((kind == Dimension.PLACE ? "posts that name " : "posts from ") + String.join(" or ", names));
            }
        }
        return String.join(", and ", parts);
    }
}
