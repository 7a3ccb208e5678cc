package org.tidewatch.core.settings;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a live source has of the time before its first start.
 *
 * @param files the files and folders that its series are seeded from
 * @param catchUp how far back the source itself is asked
 */
public record SourceHistory(List<Path> files, Duration catchUp) {
    /** Bluesky's past comes before its live posts, and delays them. A Mastodon server's is fetched between them. */
    static SourceHistory of(@Nullable SourceSettings source, Section keys) {
        Duration catchUp = Duration.ZERO;
        if (source instanceof SourceSettings.Bluesky) {
            catchUp = keys.get("catch_up").duration("0m", "36h").orElse(Duration.ofMinutes(30));
        } else if (source instanceof SourceSettings.Mastodon) {
            catchUp = keys.get("catch_up").duration("0m", "20h").orElse(Duration.ofHours(20));
        }
        List<Path> files = keys.get("history").items().stream()
                .filter(item -> item.text().filter(text -> !text.equals("none")).isPresent())
                .flatMap(item -> item.path().stream())
                .toList();
        return new SourceHistory(files, catchUp);
    }
}
