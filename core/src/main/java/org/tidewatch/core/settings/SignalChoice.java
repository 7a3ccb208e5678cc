package org.tidewatch.core.settings;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A signal file that is to be counted.
 *
 * @param query what a post must match, besides the file's own; null or empty for every post
 */
public record SignalChoice(Path file, @Nullable String query) {
    static List<SignalChoice> read(Value list, Map<String, String> topics) {
        return list.items().stream()
                .map(item -> item.isMapping()
                        ? Section.read(item, keys -> readOne(keys, topics))
                        : item.path().map(file -> new SignalChoice(file, null)))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<SignalChoice> readOne(Section keys, Map<String, String> topics) {
        String query = ModelChoices.query(keys.get("topic"), keys.get("query"), topics);
        return keys.get("file").required("file: loneliness.json").path().map(file -> new SignalChoice(file, query));
    }
}
