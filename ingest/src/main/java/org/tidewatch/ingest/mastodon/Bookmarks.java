package org.tidewatch.ingest.mastodon;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Json;
import org.tidewatch.ingest.connect.Payloads;

/** How far each timeline has been read without a hole, and until when that was all there was. */
final class Bookmarks {
    /** Ids are opaque, but a longer one is later. */
    static final Comparator<String> ID_ORDER =
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

    private final String server;
    private final Map<Timeline, String> ids = new HashMap<>();
    private long time;

    /** Keeps nothing of a cursor that was saved for another server or lacks one of the timelines. */
    Bookmarks(String server, List<Timeline> timelines, @Nullable String cursor) {
        this.server = server;
        JsonNode saved = Payloads.parseOrMissing(cursor);
        JsonNode savedIds = saved.path("ids");
        if (saved.path("server").asText().equals(server)
                && timelines.stream().allMatch(timeline -> savedIds.has(timeline.path()))) {
            timelines.forEach(
                    timeline -> ids.put(timeline, savedIds.path(timeline.path()).asText()));
            time = saved.path("time").asLong();
        }
    }

    /** 0 if there is nothing to resume. */
    long time() {
        return time;
    }

    void completeUntil(long now) {
        time = now;
    }

    String idOf(Timeline timeline) {
        return ids.getOrDefault(timeline, "0");
    }

    void advance(Timeline timeline, String id) {
        ids.merge(timeline, id, (one, other) -> ID_ORDER.compare(one, other) > 0 ? one : other);
    }

    String cursor() {
        var byPath = new TreeMap<String, String>();
        ids.forEach((timeline, id) -> byPath.put(timeline.path(), id));
        return Json.text(Map.of("server", server, "time", time, "ids", byPath));
    }
}
