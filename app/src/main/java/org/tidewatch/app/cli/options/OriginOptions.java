package org.tidewatch.app.cli.options;

import java.util.EnumMap;
import java.util.Map;
import org.tidewatch.ingest.archive.Field;
import picocli.CommandLine.Option;

/** The columns or JSON fields that say where a post comes from, if they do not have a usual name. */
public final class OriginOptions {
    private final Map<Field, String> columns = new EnumMap<>(Field.class);

    @Option(
            names = "--origin-column",
            paramLabel = "NAME",
            description = "The column of origins: codes such as AT-7, names, or latitude and longitude.")
    void origin(String name) {
        columns.put(Field.ORIGIN, name);
    }

    @Option(names = "--latitude-column", paramLabel = "NAME", description = "The column of latitudes.")
    void latitude(String name) {
        columns.put(Field.LATITUDE, name);
    }

    @Option(names = "--longitude-column", paramLabel = "NAME", description = "The column of longitudes.")
    void longitude(String name) {
        columns.put(Field.LONGITUDE, name);
    }

    public Map<Field, String> addedTo(Map<Field, String> others) {
        var all = new EnumMap<>(columns);
        all.putAll(others);
        return all;
    }
}
