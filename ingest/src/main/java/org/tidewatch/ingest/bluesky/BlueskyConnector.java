package org.tidewatch.ingest.bluesky;

import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.settings.SourceSettings;
import org.tidewatch.ingest.connect.Backoff;
import org.tidewatch.ingest.connect.Delivery;
import org.tidewatch.ingest.connect.Http;
import org.tidewatch.ingest.connect.Reconnection;
import org.tidewatch.ingest.connect.SourceFault;
import org.tidewatch.ingest.connect.Timing;
import org.tidewatch.ingest.live.Connector;
import org.tidewatch.ingest.live.Feed;

/** Reads all of Bluesky's posts and reposts from one host after another, and looks up their authors' wishes. */
public final class BlueskyConnector implements Connector {
    /** Bluesky's own account. */
    private static final String KNOWN_ACCOUNT = "did:plc:z72i7hdynmk6r22z27h6tvur";

    private static final Duration KEPT_BY_HOSTS = Duration.ofHours(36);
    private static final Duration LONG_SERVICE = Duration.ofMinutes(10);

    private final SourceSettings.Bluesky settings;
    private final Http http;
    private final Timing timing;
    private Duration reach = Duration.ZERO;

    public BlueskyConnector(SourceSettings.Bluesky settings, Http http, Timing timing) {
        this.settings = settings;
        this.http = http;
        this.timing = timing;
    }

    @Override
    public void run(@Nullable String cursor, Feed feed) throws InterruptedException {
        var delivery = new Delivery(feed, settings.silence());
        var wishes = new Wishes(timing);
        var position = new StreamPosition(cursor, timing.now());
        if (cursor == null && !reach.isZero()) {
            position.advanceTo(timing.now() - reach.toMillis());
        }
        try (var lookups = new WishLookups(wishes, new Profiles(settings.profiles(), http), feed, timing)) {
            var reading = new Reading(delivery, position, wishes, lookups);
            Reconnection.forever(reading::fromNextHost, delivery, Backoff.USUAL, timing);
        }
    }

    @Override
    public void reachBack(Duration most) {
        reach = ObjectUtils.min(most, KEPT_BY_HOSTS);
    }

    @Override
    public void check() throws InterruptedException {
        requireHost();
        try {
            new Profiles(settings.profiles(), http).wishesOf(List.of(KNOWN_ACCOUNT));
        } catch (SourceFault fault) {
            throw fault.advising("without 'profiles', posts are counted but no text is kept")
                    .forUser();
        }
    }

    private void requireHost() throws InterruptedException {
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
        private final StreamPosition position;
        private final Wishes wishes;
        private final WishLookups lookups;
        private int attempts;

        Reading(Delivery delivery, StreamPosition position, Wishes wishes, WishLookups lookups) {
            this.delivery = delivery;
            this.position = position;
            this.wishes = wishes;
            this.lookups = lookups;
        }

        void fromNextHost() throws SourceFault, InterruptedException {
            URI host = settings.hosts()
                    .get(Math.floorMod(attempts++, settings.hosts().size()));
            long start = timing.now();
            try {
                while (true) {
                    untilNumberIsRefused(host);
                    position.forgetNumber();
                }
            } catch (SourceFault fault) {
                // A long connection that simply ends says nothing against any host.
                if (fault.kind() == SourceFault.Kind.NETWORK && timing.now() - start > LONG_SERVICE.toMillis()) {
                    attempts = 0;
                }
                throw fault;
            }
        }

        private void untilNumberIsRefused(URI host) throws SourceFault, InterruptedException {
            String id = StreamPosition.idOf(host);
            try (var stream = Jetstream.open(http, host, settings.compress(), position.cursorOn(id))) {
                new HostReading(host, position, wishes, delivery, settings.silence(), timing)
                        .read(stream, lookups::requireRunning);
            } catch (SourceFault fault) {
                // 400: the host no longer has the event with that number.
                if (fault.status() != 400 || !position.hasNumberOn(id)) {
                    throw fault;
                }
            }
        }
    }
}
