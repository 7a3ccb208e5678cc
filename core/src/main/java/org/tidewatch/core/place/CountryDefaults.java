package org.tidewatch.core.place;

import com.ibm.icu.util.TimeZone;
import com.ibm.icu.util.ULocale;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The zone and the languages that a team in a country most likely wants, from Unicode's locale data. */
public final class CountryDefaults {
    /** For countries with several zones, the one in which most people live. */
    private static final List<String> MAIN_ZONES = List.of(("Africa/Kinshasa America/Argentina/Buenos_Aires"
                    + " America/Guayaquil America/Mexico_City America/New_York America/Nuuk America/Santiago"
                    + " America/Sao_Paulo America/Toronto Asia/Almaty Asia/Jakarta Asia/Kuala_Lumpur Asia/Nicosia"
                    + " Asia/Shanghai Asia/Tashkent Asia/Ulaanbaatar Australia/Sydney Europe/Berlin Europe/Kiev"
                    + " Europe/Kyiv Europe/Lisbon Europe/Madrid Europe/Moscow Pacific/Auckland Pacific/Port_Moresby"
                    + " Pacific/Tahiti")
            .split(" ", -1));

    private static final Map<String, List<String>> SEVERAL_LANGUAGES = Map.of(
            "BE", List.of("nl", "fr", "de"),
            "CA", List.of("en", "fr"),
            "CH", List.of("de", "fr", "it"),
            "DZ", List.of("ar", "fr"),
            "IN", List.of("hi", "en"),
            "LU", List.of("fr", "de"),
            "MA", List.of("ar", "fr"),
            "TN", List.of("ar", "fr"),
            "US", List.of("en", "es"));

    private CountryDefaults() {}

    /** The computer's own zone, if it is one of the country's. */
    public static ZoneId zoneOf(String country, ZoneId computers) {
        List<String> zones =
                TimeZone.getAvailableIDs(TimeZone.SystemTimeZoneType.CANONICAL_LOCATION, country, null).stream()
                        .map(CountryDefaults::presentName)
                        .filter(ZoneId.getAvailableZoneIds()::contains)
                        .toList();
        if (zones.isEmpty() || zones.contains(presentName(computers.getId()))) {
            return computers;
        }
        return ZoneId.of(zones.stream().filter(MAIN_ZONES::contains).findFirst().orElse(zones.get(0)));
    }

    public static List<String> languagesOf(String country) {
        String likeliest =
                ULocale.addLikelySubtags(new ULocale("und_" + country)).getLanguage();
        return SEVERAL_LANGUAGES.getOrDefault(
                country,
                List.of(Map.of("nb", "no", "fil", "tl", "und", "en", "", "en").getOrDefault(likeliest, likeliest)));
    }

    /** ICU keeps former names, such as Asia/Calcutta, and an older Java lacks the newest. */
    private static String presentName(String zone) {
        String present = Objects.requireNonNullElse(TimeZone.getIanaID(zone), zone);
        return ZoneId.getAvailableZoneIds().contains(present) ? present : zone;
    }
}
