package org.tidewatch.app.cli.live;

import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.options.SettingsOptions;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.settings.Settings;

/** Follows the settings file of a running process, for its topics. */
final class SettingsWatch {
    private final SettingsOptions options;
    private final Consumer<String> notices;
    private final Settings first;
    private String readStamp;
    private String seenStamp;
    private volatile Map<String, String> topics;
    private @Nullable TidewatchException problem;

    SettingsWatch(SettingsOptions options, Consumer<String> notices) {
        this.options = options;
        this.notices = notices;
        readStamp = stampOf(options.file());
        seenStamp = readStamp;
        first = options.load();
        topics = first.topics();
    }

    Settings first() {
        return first;
    }

    Map<String, String> lastGoodTopics() {
        return topics;
    }

    /** The file's topics, or why it cannot be used. A change is read once it has stood for one call: it may be half saved. */
    Map<String, String> topics() {
        String stamp = stampOf(options.file());
        if (stamp.equals(seenStamp) && !stamp.equals(readStamp)) {
            readStamp = stamp;
            reload();
        }
        seenStamp = stamp;
        if (problem != null) {
            throw problem;
        }
        return topics;
    }

    private void reload() {
        try {
            Settings now = options.load();
            topics = now.topics();
            problem = null;
            if (!first.equals(new Settings(
                    now.sources(),
                    now.history(),
                    first.topics(),
                    now.zone(),
                    now.languages(),
                    now.places(),
                    now.themes(),
                    now.models(),
                    now.retention(),
                    now.alerts(),
                    now.delivery(),
                    now.cluster(),
                    now.web()))) {
                notices.accept("Only topics change while Tidewatch runs. Restart it for the other changed settings.");
            }
        } catch (TidewatchException e) {
            problem = e;
        }
    }

    private static String stampOf(@Nullable Path file) {
        return file == null
                ? ""
                : file.toFile().lastModified() + " " + file.toFile().length();
    }
}
