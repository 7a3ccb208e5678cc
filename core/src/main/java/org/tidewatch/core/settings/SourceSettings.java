package org.tidewatch.core.settings;

import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.Reach;

/** Where one source's posts come from. */
public sealed interface SourceSettings {
    Reach reach();

    /** How long the source may give no sign of life before its connection counts as dead. */
    Duration silence();

    /** The field of its posts whose values each get series of their own. */
    default @Nullable String splitBy() {
        return null;
    }

    /**
     * Jetstream.
     *
     * @param hosts WebSocket addresses in order of preference; a path ending in {@code /subscribe} speaks v1
     * @param profiles the API at which the wishes of accounts are looked up
     */
    record Bluesky(List<URI> hosts, URI profiles, boolean compress, Duration silence) implements SourceSettings {
        @Override
        public Reach reach() {
            return Reach.WHOLE;
        }
    }

    /** One server's public timeline, its local timeline, or some hashtags. */
    record Mastodon(URI server, Secret token, boolean local, List<String> hashtags, Duration silence)
            implements SourceSettings {
        @Override
        public Reach reach() {
            return hashtags.isEmpty() ? Reach.TIMELINE : Reach.FILTERED;
        }
    }

    /**
     * X's filtered stream.
     *
     * @param backfillMinutes up to 5 on an Enterprise plan, otherwise 0
     * @param monthlyPosts how many posts may be read, and paid for, in a calendar month
     * @param postsPerSecond the most that the plan delivers
     */
    record X(URI api, Secret token, int backfillMinutes, int monthlyPosts, int postsPerSecond, Duration silence)
            implements SourceSettings {
        @Override
        public Reach reach() {
            return Reach.TOPICS;
        }
    }

    /** An HTTP endpoint to which the user's own collector sends posts. */
    record Push(
            String address,
            int port,
            Secret token,
            Reach reach,
            Duration silence,
            @Nullable String splitBy) implements SourceSettings {}

    /**
     * A topic on the user's own cluster.
     *
     * @param client settings for Kafka's consumer, any of which may be a credential
     */
    record Kafka(
            String servers,
            String topic,
            Map<String, Secret> client,
            Reach reach,
            Duration silence,
            @Nullable String splitBy)
            implements SourceSettings {}
}
