package org.tidewatch.core.settings;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes values so that {@link SettingsFile} reads them back as they are. */
public final class YamlText {
    private static final Pattern PLAIN =
            Pattern.compile("(?!null$)[a-zA-Z0-9]([\\w@+./:-]*[\\w/])?", Pattern.CASE_INSENSITIVE);

    private YamlText() {}

    /** For text of one line. */
    public static String value(String text) {
        return PLAIN.matcher(text).matches() ? text : "'" + text.replace("'", "''") + "'";
    }

    public static String list(List<String> items) {
        return items.stream().map(YamlText::value).collect(Collectors.joining(", ", "[", "]"));
    }

    /** The section {@code topics}, with no line break at its end. */
    public static String topics(Map<String, String> queries) {
        return queries.entrySet().stream()
                .map(topic -> topic(topic.getKey(), topic.getValue()))
                .collect(Collectors.joining("\n", "topics:\n", ""));
    }

    private static String topic(String name, String query) {
        return "  " + value(name) + ": "
                + (query.contains("\n") ? "|\n" + query.indent(4).stripTrailing() : value(query));
    }
}
