package org.tidewatch.app.cli.options;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.InvalidRequest;
import org.tidewatch.core.Setting;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.settings.SettingsFile;
import picocli.CommandLine.Option;

/** How places are found. A team's own regions are in the settings file alone. */
public final class PlaceOptions {
    @Option(
            names = "--home",
            paramLabel = "COUNTRY",
            description = "The country, such as AT, that settles ties between places of one name.")
    private @Nullable String home;

    @Option(
            names = "--place-alias",
            paramLabel = "NAME=CODE",
            description = "A further name of a place, as in Ländle=AT-8; may be repeated.")
    private Map<String, String> aliases = new LinkedHashMap<>();

    @Option(names = "--no-places", description = "Finds no places and no origins.")
    private boolean off;

    /** The section {@code places} of the settings file with these options over it; null to find no places. */
    public @Nullable PlaceSettings over(@Nullable Path file) {
        PlaceSettings filed = off ? null : SettingsFile.loadPlaces(file);
        if (filed == null) {
            if (home != null || !aliases.isEmpty()) {
                throw new InvalidRequest(
                        new Setting("no-places"), "--home and --place-alias need places, which are turned off.");
            }
            return null;
        }
        var all = new TreeMap<>(filed.aliases());
        aliases.forEach((name, code) -> all.put(name, PlaceSettings.codeIn(code)));
        var settings = new PlaceSettings(filed.home(), all, filed.regions());
        return home == null ? settings : settings.withHome(home);
    }
}
