package org.tidewatch.core.place;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;

/**
 * What a team says about places. A wrong code is refused with a {@link TidewatchException}.
 *
 * @param home the country that settles ties between places of one name
 * @param aliases further names, each with the code of its country or region
 * @param regions the team's own, such as health districts, by codes such as {@code AT-WEST}
 */
public record PlaceSettings(@Nullable String home, Map<String, String> aliases, Map<String, OwnRegion> regions)
        implements Serializable {
    private static final Pattern OWN_CODE = Pattern.compile("[A-Z]{2}-[A-Z0-9-]{1,30}");

    public static final PlaceSettings NONE = new PlaceSettings(null, Map.of(), Map.of());

    /**
     * A region of the team's own.
     *
     * @param groups the ISO regions that it consists of
     * @param within the ISO region that it is a part of
     * @param names those of its towns and districts
     */
    public record OwnRegion(
            String name, List<String> groups, @Nullable String within, List<String> names) implements Serializable {}

    public PlaceSettings {
        aliases = new TreeMap<>(aliases);
        regions = new TreeMap<>(regions);
        if (home != null
                && (!Gazetteer.isCountry(home) || Gazetteer.nameOf(home).isEmpty())) {
            throw new TidewatchException("The home country '" + home + "' is no ISO code such as AT.");
        }
        regions.forEach(PlaceSettings::check);
        for (var alias : aliases.entrySet()) {
            requireWords(alias.getKey());
            if (Gazetteer.nameOf(alias.getValue()).isEmpty() && !regions.containsKey(alias.getValue())) {
                throw new TidewatchException(
                        "The alias '%s' stands for '%s', which is no code of a country or a first-level region."
                                .formatted(alias.getKey(), alias.getValue()));
            }
        }
    }

    /** A code as someone may have typed it, in its own spelling. */
    public static String codeIn(String text) {
        return text.strip().toUpperCase(Locale.ROOT);
    }

    public PlaceSettings withHome(String country) {
        return new PlaceSettings(codeIn(country), aliases, regions);
    }

    /** The name of an ISO place or of one of the team's own. */
    public Optional<String> nameOf(String code) {
        return Optional.ofNullable(regions.get(code)).map(OwnRegion::name).or(() -> Gazetteer.nameOf(code));
    }

    /** Whether the second place is a part of the first, and not the same. */
    public boolean encloses(String outer, String inner) {
        if (outer.equals(inner) || !Gazetteer.countryOf(outer).equals(Gazetteer.countryOf(inner))) {
            return false;
        }
        OwnRegion own = regions.get(inner);
        List<String> parts = own == null ? List.of(inner) : own.within() == null ? own.groups() : List.of(own.within());
        OwnRegion around = regions.get(outer);
        List<String> whole = around == null ? List.of(outer) : around.groups();
        // Of two regions that have the same parts, neither encloses the other, unless one lies within its part.
        boolean smaller = !parts.containsAll(whole) || (own != null && own.within() != null);
        return Gazetteer.isCountry(outer) || (!parts.isEmpty() && whole.containsAll(parts) && smaller);
    }

    /** The ISO regions of a country, and then the team's own. */
    public List<String> regionsOf(String country) {
        return Stream.concat(
                        Gazetteer.regionsOf(country).stream(),
                        regions.keySet().stream().filter(code -> encloses(country, code)))
                .toList();
    }

    private static void check(String code, OwnRegion region) {
        if (!OWN_CODE.matcher(code).matches()
                || Gazetteer.nameOf(Gazetteer.countryOf(code)).isEmpty()
                || Gazetteer.nameOf(code).isPresent()) {
            throw new TidewatchException("The code of your own region, '" + code
                    + "', must be its country's and a name in capitals that ISO does not use, such as AT-WEST.");
        }
        List<String> known = Gazetteer.regionsOf(Gazetteer.countryOf(code));
        Stream.concat(region.groups().stream(), Stream.ofNullable(region.within()))
                .filter(part -> !known.contains(part))
                .findFirst()
                .ifPresent(part -> {
                    throw new TidewatchException("The region %s refers to '%s', which is none of %s."
                            .formatted(code, part, String.join(", ", known)));
                });
        requireWords(region.name());
        region.names().forEach(PlaceSettings::requireWords);
    }

    private static void requireWords(String name) {
        if (NameIndex.keyOf(name).isEmpty()) {
            throw new TidewatchException("'" + name + "' has no letters, so it cannot name a place.");
        }
    }
}
