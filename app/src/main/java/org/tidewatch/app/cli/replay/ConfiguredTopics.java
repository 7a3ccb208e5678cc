package org.tidewatch.app.cli.replay;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.settings.SettingsFile;

/** Gives a replay the topics of the settings file, and says what it takes from the file and what it does not. */
final class ConfiguredTopics {
    /** The other sections that would change a count or an alert of a live run. */
    private static final List<String> UNUSED = List.of("zone", "languages", "models", "signals", "alerts");

    private ConfiguredTopics() {}

    /** The topics that were given as options, or with none those of the file. */
    static Map<String, String> or(Map<String, String> given, @Nullable Path file, PrintWriter err) {
        if (file == null) {
            return given;
        }
        List<String> unused = SettingsFile.sectionsAmong(file, UNUSED);
        if (!unused.isEmpty()) {
            err.println("A replay takes these from its options, and not from " + file + ": " + String.join(", ", unused)
                    + ".");
        }
        Map<String, String> topics = SettingsFile.loadTopics(file);
        if (topics.isEmpty()) {
            return given;
        }
        err.println(
                given.isEmpty()
                        ? "Counting the topics of " + file + ": " + String.join(", ", topics.keySet()) + "."
                        : "The topics of " + file + " are left out, as --topic is given.");
        return given.isEmpty() ? topics : given;
    }
}
