package org.tidewatch.ingest;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.place.Gazetteer;
import org.tidewatch.core.place.PlaceFinder;
import org.tidewatch.core.place.PlaceSettings;

/**
 * What a source says of where a post comes from. It ends at {@link Intake}, which passes on only a country and its regions.
 *
 * @param country from a field that holds only countries
 * @param stated codes or names from a geotag or a field, the surest first
 * @param centre that of a geotag's town, which may lie just across a border
 * @param profile what the author wrote as their location
 */
public record Whereabouts(
        @Nullable String country,
        @Nullable Point point,
        List<String> stated,
        @Nullable Point centre,
        @Nullable String profile) {
    public static final Whereabouts NONE = new Whereabouts(null, null, List.of(), null, null);

    public record Point(double latitude, double longitude) {}

    /** For an origin that was found before, as {@link #resolvedBy} gave it. */
    public static Whereabouts ofCodes(List<String> codes) {
        return codes.isEmpty()
                ? NONE
                : new Whereabouts(codes.get(0), null, List.copyOf(codes.subList(1, codes.size())), null, null);
    }

    /** A country and then its regions. A less sure part counts only where it adds to the surer ones, and the profile only alone. */
    public List<String> resolvedBy(PlaceFinder finder, @Nullable String language) {
        List<String> known = country == null ? List.of() : finder.statedCountry(country);
        known = refined(known, at(point, finder));
        for (String value : stated) {
            known = refined(known, known.isEmpty() ? finder.stated(value) : within(known.get(0), value, finder));
        }
        known = refined(known, at(centre, finder));
        return known.isEmpty() && profile != null ? finder.ofProfile(profile, language) : known;
    }

    /** In the United States, CA is California and Georgia is a state. */
    private static List<String> within(String country, String value, PlaceFinder finder) {
        String code = PlaceSettings.codeIn(value);
        for (String region : List.of(country + "-" + code, code)) {
            if (finder.settings().nameOf(region).isPresent()) {
                return finder.stated(region);
            }
        }
        List<String> alone = finder.ofProfile(value, null);
        return alone.contains(country)
                ? alone
                : finder.ofProfile(value + ", " + Gazetteer.nameOf(country).orElseThrow(), null);
    }

    private static List<String> at(@Nullable Point point, PlaceFinder finder) {
        return point == null ? List.of() : finder.at(point.latitude(), point.longitude());
    }

    private static List<String> refined(List<String> known, List<String> found) {
        return found.containsAll(known) ? found : known;
    }

    /** Keeps coordinates and profiles out of logs. */
    @Override
    public String toString() {
        return equals(NONE) ? "nowhere" : "somewhere";
    }
}
