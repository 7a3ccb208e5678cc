package org.tidewatch.core.place;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Digests;
import org.tidewatch.core.Json;
import org.tidewatch.core.topic.Folding;
import org.tidewatch.core.topic.Words;

/**
 * Finds the places that a text names, and the place that a post comes from. Each answer lists a country before its
 * regions, as in {@code [AT, AT-7]}. It prefers no answer to a guess. Thread-safe.
 */
public final class PlaceFinder {
    /** Raise it when the same names and settings would give other places. */
    private static final int RULES = 1;

    /** Latitude and longitude, as in "47.26, 11.39" and in the "ÜT: 47.26,11.39" of old profiles. */
    private static final Pattern COORDINATES = Pattern.compile(
            "(?:\\p{L}{1,8}: ?)?[\\[(]?([-+]?\\d{1,2}\\.\\d+)(?: ?[,;] ?| )([-+]?\\d{1,3}\\.\\d+)[\\])]?");

    private final PlaceSettings settings;
    private final BundledNames bundled = BundledNames.get();
    private final @Nullable NameIndex ownNames;

    public PlaceFinder(PlaceSettings settings) {
        this.settings = settings;
        var own = new HashMap<String, List<Meaning>>();
        settings.regions()
                .forEach((code, region) -> Stream.concat(Stream.of(region.name()), region.names().stream())
                        .forEach(name -> own.put(NameIndex.keyOf(name), List.of(Meaning.own(code)))));
        settings.aliases().forEach((name, code) -> own.put(NameIndex.keyOf(name), List.of(Meaning.own(code))));
        ownNames = own.isEmpty() ? null : NameIndex.of(own);
    }

    /** Changes with anything that could change an answer. */
    public String fingerprint() {
        return Digests.shortId(RULES + " " + bundled.fingerprint(), Json.text(settings));
    }

    public PlaceSettings settings() {
        return settings;
    }

    /** The places that a masked text names. */
    public List<String> namedIn(String text, @Nullable String language) {
        return withEnclosing(find(text, language, false));
    }

    /** The origin that a field or a column states, as a code, as latitude and longitude, or as a name. */
    public List<String> stated(String value) {
        String code = value.strip().toUpperCase(Locale.ROOT);
        if (settings.home() != null
                && Gazetteer.nameOf(settings.home() + "-" + code).isPresent()
                && !code.equals(settings.home())) {
            return withEnclosing(List.of(settings.home() + "-" + code));
        }
        if (settings.nameOf(code).isPresent()) {
            return withEnclosing(List.of(code));
        }
        return Gazetteer.countries().stream()
                .filter(country -> country.longCode().equals(code))
                .findFirst()
                .map(country -> List.of(country.code()))
                .orElseGet(() -> ofProfile(value, null));
    }

    /** The country that a field of countries states. There, Georgia is no state and DE is not Delaware. */
    public List<String> statedCountry(String value) {
        String code = PlaceSettings.codeIn(value);
        return Gazetteer.countries().stream()
                .filter(country -> country.code().equals(code)
                        || country.longCode().equals(code)
                        || Gazetteer.nameOf(country.code()).orElseThrow().equalsIgnoreCase(code))
                .findFirst()
                .map(country -> List.of(country.code()))
                .orElseGet(() -> ofProfile(value, null));
    }

    /** The origin in what someone wrote as their location. Several countries give none, and several regions only their country. */
    public List<String> ofProfile(String location, @Nullable String language) {
        Matcher point = COORDINATES.matcher(location.strip());
        return point.matches()
                ? at(Double.parseDouble(point.group(1)), Double.parseDouble(point.group(2)))
                : only(find(location, language, true));
    }

    public List<String> at(double latitude, double longitude) {
        return only(Outlines.around(latitude, longitude));
    }

    private Set<String> find(String text, @Nullable String language, boolean profile) {
        Words words = Words.in(text, Folding.LOOSE);
        int column = Meaning.columnOf(language);
        NameIndex.Search all = bundled.places().search();
        List<Mention> mentions = new MentionScanner(words, column)
                .scan(all, profile ? all : bundled.inAnyCase().search(), ownNames == null ? null : ownNames.search());
        if (mentions.isEmpty()) {
            return Set.of();
        }
        var context = new MentionContext(words, column, bundled.context().search());
        return new MentionResolver(context, language, settings.home(), profile).resolve(mentions);
    }

    private List<String> only(Collection<String> places) {
        List<String> all = withEnclosing(places);
        List<String> countries = all.stream().filter(Gazetteer::isCountry).toList();
        long regions = all.stream()
                .filter(code ->
                        !Gazetteer.isCountry(code) && !settings.regions().containsKey(code))
                .count();
        return countries.size() != 1 ? List.of() : regions > 1 ? countries : all;
    }

    private List<String> withEnclosing(Collection<String> places) {
        if (places.isEmpty()) {
            return List.of();
        }
        var all = new LinkedHashSet<String>();
        for (String place : places) {
            all.add(Gazetteer.countryOf(place));
            var own = settings.regions().get(place);
            if (own != null && own.within() != null) {
                all.add(own.within());
            }
            all.add(place);
        }
        settings.regions().forEach((code, region) -> {
            if (region.groups().stream().anyMatch(all::contains)) {
                all.add(code);
            }
        });
        return List.copyOf(all);
    }
}
