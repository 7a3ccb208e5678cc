package org.tidewatch.web.http;

import java.util.Locale;
import java.util.Map;
import org.tidewatch.core.Setting;

/** Words the messages of other modules for the dashboard, whose forms label their fields with these names. */
public final class FieldNames {
    /** Any other field is labelled with its setting's words: {@code text-column} is "Text column". */
    private static final Map<String, String> LABELS = Map.ofEntries(
            Map.entry("date-order", "Order of dates"),
            Map.entry("dated", "A date is its period’s"),
            Map.entry("column", "Column of values"),
            Map.entry("column-where", "Only rows with"),
            Map.entry("map", "Meanings"),
            Map.entry("lags", "Look back"),
            Map.entry("weekly", "Pool into weeks"),
            Map.entry("counts", "Small counts"),
            Map.entry("log", "In percent"),
            Map.entry("input-zone", "Zone of the times"),
            Map.entry("sample-days", "Days to keep a sample"),
            Map.entry("topic", "Topics"));

    private FieldNames() {}

    /** Puts a field's label in the place of each setting that the message mentions. */
    public static String in(String message) {
        return Setting.spell(message, setting -> "“" + labelOf(setting.name()) + "”");
    }

    private static String labelOf(String name) {
        return LABELS.getOrDefault(
                name,
                name.substring(0, 1).toUpperCase(Locale.ROOT)
                        + name.substring(1).replace('-', ' '));
    }
}
