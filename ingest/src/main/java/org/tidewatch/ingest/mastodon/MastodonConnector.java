package org.tidewatch.ingest.mastodon;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.settings.SourceSettings;
import org.tidewatch.ingest.connect.Backoff;
import org.tidewatch.ingest.connect.Delivery;
import org.tidewatch.ingest.connect.Http;
import org.tidewatch.ingest.connect.Inbox;
import org.tidewatch.ingest.connect.Reconnection;
import org.tidewatch.ingest.connect.SourceFault;
import org.tidewatch.ingest.connect.Timing;
import org.tidewatch.ingest.live.Connector;
import org.tidewatch.ingest.live.Feed;

/** Reads one Mastodon server's public timeline, its local timeline, or some hashtags. */
public final class MastodonConnector implements Connector {
    /** Less than a reconnection fills, so that one during the walk goes on with it. */
    private static final Duration FIRST_FILL = Duration.ofHours(20);

    private static final int TIME_SHIFT = 16;

    private final SourceSettings.Mastodon settings;
    private final List<Timeline> timelines;
    private final Http http;
    private final Timing timing;
    private Duration reach = Duration.ZERO;

    public MastodonConnector(SourceSettings.Mastodon settings, Http http, Timing timing) {
        this.settings = settings;
        this.timelines = Timeline.of(settings);
        this.http = http;
        this.timing = timing;
    }

    @Override
    public void run(@Nullable String cursor, Feed feed) throws InterruptedException {
        var server = new Server(settings, http, timing);
        var bookmarks = new Bookmarks(server.host(), timelines, cursor);
        var delivery = new Delivery(feed, settings.silence());
        Reconnection.forever(() -> read(server, bookmarks, delivery), delivery, Backoff.USUAL, timing);
    }

    @Override
    public void reachBack(Duration most) {
        reach = ObjectUtils.min(most, FIRST_FILL);
    }

    @Override
    public void check() throws InterruptedException {
        var server = new Server(settings, http, timing);
        try {
            server.subscribe(timelines).close();
            server.page(timelines.get(0), null);
        } catch (SourceFault fault) {
            throw advised(fault).forUser();
        }
    }

    private void read(Server server, Bookmarks bookmarks, Delivery delivery) throws SourceFault, InterruptedException {
        try (Inbox socket = server.subscribe(timelines)) {
            if (bookmarks.time() == 0 && !reach.isZero()) {
                beginAt(timing.now() - reach.toMillis(), server, bookmarks);
            }
            new Subscription(server, timelines, bookmarks, delivery, socket, settings.silence(), timing).read();
        } catch (SourceFault fault) {
            throw advised(fault);
        }
    }

    /**
     * Mastodon's own ids hold their time, in milliseconds, above their lowest 16 bits. Other servers' do not, and those
     * are read from the present.
     */
    private void beginAt(long time, Server server, Bookmarks bookmarks) throws SourceFault, InterruptedException {
        var newest = new ArrayList<JsonNode>();
        for (Timeline timeline : timelines) {
            server.page(timeline, null).forEach(newest::add);
        }
        if (!newest.isEmpty() && newest.stream().allMatch(MastodonConnector::holdsItsTime)) {
            timelines.forEach(timeline -> bookmarks.advance(timeline, Long.toString(time << TIME_SHIFT)));
            bookmarks.completeUntil(time);
        }
    }

    /** A post from another server may be given its id when it arrives. */
    private static boolean holdsItsTime(JsonNode status) {
        try {
            long ofId = Long.parseLong(status.path("id").asText()) >> TIME_SHIFT;
            return Math.abs(ofId
                            - Instant.parse(status.path("created_at").asText()).toEpochMilli())
                    < Duration.ofDays(30).toMillis();
        } catch (NumberFormatException | DateTimeParseException e) {
            return false;
        }
    }

    private static SourceFault advised(SourceFault fault) {
        return Set.of(401, 403, 422).contains(fault.status())
                ? fault.advising("the token must be a user's, not an app's, with the scope read:statuses")
                : fault;
    }
}
