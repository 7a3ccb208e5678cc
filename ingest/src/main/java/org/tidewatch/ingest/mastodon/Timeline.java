package org.tidewatch.ingest.mastodon;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Json;
import org.tidewatch.core.settings.SourceSettings;
import org.tidewatch.ingest.connect.Http;

/** The public timeline, or one hashtag's, as both the streaming and the REST API name it. */
record Timeline(@Nullable String hashtag, boolean local) {
    static List<Timeline> of(SourceSettings.Mastodon settings) {
        return settings.hashtags().isEmpty()
                ? List.of(new Timeline(null, settings.local()))
                : settings.hashtags().stream()
                        .map(tag -> new Timeline(tag.replaceFirst("^#", ""), settings.local()))
                        .distinct()
                        .toList();
    }

    String subscription() {
        String suffix = local ? ":local" : "";
        return Json.text(
                hashtag == null
                        ? Map.of("type", "subscribe", "stream", "public" + suffix)
                        : Map.of("type", "subscribe", "stream", "hashtag" + suffix, "tag", hashtag));
    }

    /** Ends with a query, to which more can be added. */
    String path() {
        return "/api/v1/timelines/" + (hashtag == null ? "public" : "tag/" + Http.encode(hashtag)) + "?local=" + local;
    }
}
