package org.tidewatch.core.settings;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.place.PlaceSettings;

/** Reads the section {@code places}. */
final class PlaceReader {
    private PlaceReader() {}

    /** Null if places are turned off. */
    static @Nullable PlaceSettings read(Value section) {
        return Section.read(section, keys -> {
            boolean enabled = keys.get("enabled").flag().orElse(true);
            String home = keys.get("home")
                    .as(text -> PlaceSettings.NONE.withHome(text).home())
                    .orElse(null);
            var regions = new TreeMap<String, PlaceSettings.OwnRegion>();
            Section.entriesOf(keys.get("regions")).forEach((code, value) -> {
                PlaceSettings.OwnRegion region = Section.read(value, PlaceReader::region);
                if (!region.name().isEmpty() && accepts(value, Map.of(), Map.of(code, region))) {
                    regions.put(code, region);
                }
            });
            var aliases = new TreeMap<String, String>();
            Section.entriesOf(keys.get("aliases"))
                    .forEach((name, value) -> value.required(name + ": AT-7")
                            .as(PlaceSettings::codeIn)
                            .filter(code -> accepts(value, Map.of(name, code), regions))
                            .ifPresent(code -> aliases.put(name, code)));
            return enabled ? new PlaceSettings(home, aliases, regions) : null;
        });
    }

    private static PlaceSettings.OwnRegion region(Section keys) {
        return new PlaceSettings.OwnRegion(
                keys.get("name").required("name: Western Austria").text().orElse(""),
                keys.get("groups").each(PlaceSettings::codeIn),
                keys.get("within").as(PlaceSettings::codeIn).orElse(null),
                keys.get("names").each(name -> name));
    }

    /** Checks one entry by itself, so that a fault is reported on its own line. */
    private static boolean accepts(
            Value entry, Map<String, String> aliases, Map<String, PlaceSettings.OwnRegion> regions) {
        try {
            var unused = new PlaceSettings(null, aliases, regions);
            return true;
        } catch (TidewatchException e) {
            entry.refuse(String.valueOf(e.getMessage()));
            return false;
        }
    }
}
