package org.tidewatch.ingest.bluesky;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Json;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.settings.SourceSettings;
import org.tidewatch.ingest.connect.Backoff;
import org.tidewatch.ingest.connect.Delivery;
import org.tidewatch.ingest.connect.Http;
import org.tidewatch.ingest.connect.Message;
import org.tidewatch.ingest.connect.Payloads;
import org.tidewatch.ingest.connect.Reconnection;
import org.tidewatch.ingest.connect.SourceFault;
import org.tidewatch.ingest.connect.Timing;
import org.tidewatch.ingest.connect.Unreadable;
import org.tidewatch.ingest.connect.Watchdog;
import org.tidewatch.ingest.live.Connector;
import org.tidewatch.ingest.live.Feed;

/**
 * Reads all of Bluesky's posts and reposts. The cursor is a time, which every host of either protocol understands;
 * sequence numbers differ between hosts.
 */
public final class BlueskyConnector implements Connector {
    /** Hosts see an event at slightly different times, and not quite in order. */
    private static final Duration OVERLAP = Duration.ofMinutes(1);
    /** While posts are missing the cursor waits for a host that has them, but only for this many silences. */
    private static final int SILENCES_TO_WAIT = 5;

    private static final Duration LONG_SERVICE = Duration.ofMinutes(10);

    private final SourceSettings.Bluesky settings;
    private final Http http;
    private final Timing timing;

    public BlueskyConnector(SourceSettings.Bluesky settings, Http http, Timing timing) {
        this.settings = settings;
        this.http = http;
        this.timing = timing;
    }

    @Override
    public void run(@Nullable String cursor, Feed feed) throws InterruptedException {
        var delivery = new Delivery(feed, settings.silence());
        var reading = new Reading(
                delivery, Payloads.parseOrMissing(cursor).path("time").asLong());
        Reconnection.forever(reading::fromNextHost, delivery, Backoff.USUAL, timing);
    }

    @Override
    public void check() throws InterruptedException {
        var causes = new ArrayList<String>();
        for (URI host : settings.hosts()) {
            try {
                Jetstream.open(http, host, settings.compress(), 0).close();
                return;
            } catch (SourceFault fault) {
                causes.add(fault.getMessage());
            }
        }
        throw new TidewatchException(String.join("\n", causes));
    }

    private final class Reading {
        private final Delivery delivery;
        private long position;
        private long savedPosition;
        private int attempts;

        Reading(Delivery delivery, long position) {
            this.delivery = delivery;
            this.position = Math.min(position, timing.now());
        }

        /** Coverage starts at the first post that comes, so a cursor that the host moved forward leaves a gap. */
        void fromNextHost() throws SourceFault, InterruptedException {
            URI host = settings.hosts()
                    .get(Math.floorMod(attempts++, settings.hosts().size()));
            long start = timing.now();
            try (var stream = Jetstream.open(http, host, settings.compress(), position - OVERLAP.toMillis())) {
                Watchdog posts = stream.inbox().watchdog(settings.silence());
                while (true) {
                    Message message = stream.inbox().poll();
                    if (message != null && !message.isKeepAlive()) {
                        read(stream, message, posts, host);
                    }
                    posts.require("no post");
                }
            } catch (SourceFault fault) {
                // A long connection that simply ends says nothing against any host.
                if (fault.kind() == SourceFault.Kind.NETWORK && timing.now() - start > LONG_SERVICE.toMillis()) {
                    attempts = 0;
                }
                throw fault;
            }
        }

        private void read(Jetstream stream, Message message, Watchdog posts, URI host) throws SourceFault {
            String text = "";
            try {
                text = stream.textOf(message);
                JsonNode frame = Payloads.parse(text);
                if (frame.path("$type").asText().equals("error")) {
                    throw new SourceFault(
                            SourceFault.Kind.NETWORK,
                            host.getHost() + " ended the stream with " + Payloads.errorName(frame.path("error")));
                }
                var event = new JetstreamEvent(frame);
                if (!event.hasTime() && !event.writesPost()) {
                    delivery.accept(event.item());
                    return;
                }
                long time = Math.min(event.time().toEpochMilli(), timing.now());
                deliver(event, text);
                if (event.writesPost()) {
                    posts.reset();
                    delivery.signOfLifeAt(time);
                    moveTo(time);
                } else {
                    moveTo(time - SILENCES_TO_WAIT * settings.silence().toMillis());
                }
            } catch (Unreadable cause) {
                delivery.reject(cause, text);
            }
        }

        private void deliver(JetstreamEvent event, String text) {
            try {
                delivery.accept(event.item());
            } catch (Unreadable cause) {
                delivery.reject(cause, text);
            }
        }

        private void moveTo(long time) {
            position = Math.max(position, time);
            if (position - savedPosition >= 1000) {
                savedPosition = position;
                delivery.feed().cursor(Json.text(Map.of("time", position)));
            }
        }
    }
}
