package org.tidewatch.core.place;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The countries of ISO 3166-1, with Kosovo as XK, and the first-level regions of ISO 3166-2. */
public final class Gazetteer {
    private static final Map<String, String> NAMES = new LinkedHashMap<>();
    private static final Map<String, Country> COUNTRIES = new LinkedHashMap<>();

    /**
     * @param languages those of the twelve that it speaks
     * @param bounds west, south, east and north, or none if it has no outline
     */
    record Country(String code, String longCode, List<String> languages, List<Double> bounds) {}

    static {
        for (String line : new String(resource("places.tsv"), UTF_8).split("\n")) {
            String[] cells = line.split("\t", -1);
            NAMES.put(cells[0], cells[1]);
            if (isCountry(cells[0])) {
                List<Double> bounds = cells[4].isEmpty()
                        ? List.of()
                        : Stream.of(cells[4].split(" ")).map(Double::valueOf).toList();
                COUNTRIES.put(cells[0], new Country(cells[0], cells[2], List.of(cells[3].split(" ")), bounds));
            }
        }
    }

    private Gazetteer() {}

    /** The English name of a code such as AT or AT-7. */
    public static Optional<String> nameOf(String code) {
        return Optional.ofNullable(NAMES.get(code));
    }

    public static List<String> countryCodes() {
        return List.copyOf(COUNTRIES.keySet());
    }

    public static List<String> regionsOf(String country) {
        return NAMES.keySet().stream()
                .filter(code -> code.startsWith(country + "-"))
                .toList();
    }

    public static boolean isCountry(String code) {
        return code.length() == 2;
    }

    public static String countryOf(String code) {
        return code.substring(0, 2);
    }

    static Collection<Country> countries() {
        return COUNTRIES.values();
    }

    static boolean speaks(String code, @Nullable String language) {
        Country country = COUNTRIES.get(countryOf(code));
        return language != null && country != null && country.languages().contains(language);
    }

    static byte[] resource(String name) {
        try (InputStream in = Objects.requireNonNull(Gazetteer.class.getResourceAsStream(name), name)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
