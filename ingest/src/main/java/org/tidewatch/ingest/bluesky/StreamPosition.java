package org.tidewatch.ingest.bluesky;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Digests;
import org.tidewatch.core.Json;
import org.tidewatch.ingest.connect.Payloads;

/**
 * Where reading resumes. A time works on every host, but a host may start up to an hour before it. The number of the
 * last post is exact, and means something only on the host that gave it.
 */
final class StreamPosition {
    /** Hosts see an event at slightly different times, and not quite in order. */
    private static final long OVERLAP = Duration.ofMinutes(1).toMillis();

    private long time;
    private String host;
    private long sequence;
    private long seen;

    StreamPosition(@Nullable String cursor, long now) {
        JsonNode saved = Payloads.parseOrMissing(cursor);
        time = Math.min(saved.path("time").asLong(), now);
        host = saved.path("host").asText();
        sequence = saved.path("sequence").asLong();
        seen = saved.path("seen").asLong();
    }

    /** An address may hold a credential, so it is not saved. */
    static String idOf(URI host) {
        return Digests.shortId(host.toString());
    }

    /** The time up to which posts were delivered, or 0. */
    long time() {
        return time;
    }

    /** Events from before this were delivered already. */
    long replayFrom() {
        return Math.max(0, time - OVERLAP);
    }

    boolean hasNumberOn(String otherHost) {
        return sequence > 0 && host.equals(otherHost);
    }

    /** Jetstream's parameter: a number or a time in microseconds, and 0 for the present. */
    long cursorOn(String otherHost) {
        return hasNumberOn(otherHost) ? sequence : replayFrom() * 1000;
    }

    /** A host that was rebuilt gives the number to another event, or starts at the present. */
    boolean isResumedBy(long firstSeen) {
        return Math.abs(firstSeen - seen) <= 1000;
    }

    void forgetNumber() {
        sequence = 0;
    }

    void advanceTo(long reached) {
        time = Math.max(time, reached);
    }

    void notePost(String onHost, long number, long seenAt) {
        host = onHost;
        sequence = number;
        seen = seenAt;
    }

    String json() {
        return Json.text(Map.of("time", time, "host", host, "sequence", sequence, "seen", seen));
    }
}
