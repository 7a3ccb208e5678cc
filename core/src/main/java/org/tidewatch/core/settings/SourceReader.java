package org.tidewatch.core.settings;

import java.net.URI;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.series.Reach;

/** Reads the keys of one source. */
record SourceReader(Section keys, Secrets secrets) {
    static final List<String> TYPES = List.of("bluesky", "mastodon", "x", "push", "kafka");
    static final int USUAL_MONTHLY_POSTS = 20_000;

    private static final List<URI> JETSTREAMS = Stream.of(
                    "jetstream.us-east.bsky.network",
                    "jetstream.us-west.bsky.network",
                    "jetstream1.us-east.bsky.network/subscribe",
                    "jetstream2.us-east.bsky.network/subscribe",
                    "jetstream1.us-west.bsky.network/subscribe",
                    "jetstream2.us-west.bsky.network/subscribe")
            .map(Addresses::jetstream)
            .toList();
    private static final int SHORTEST_PUSH_TOKEN = 16;

    /** Empty if the type is unknown. */
    Optional<SourceSettings> read(String name) {
        Value type = keys.get("type");
        if (type.isAbsent() && !TYPES.contains(name)) {
            type.refuse("is missing, and the source's name is not a type; " + Spelling.advice(name, TYPES));
        }
        SourceSettings source =
                switch (type.isAbsent() ? name : type.oneOf(TYPES).orElse("")) {
                    case "bluesky" -> bluesky();
                    case "mastodon" -> mastodon();
                    case "x" -> x();
                    case "push" -> push();
                    case "kafka" -> kafka();
                    default -> {
                        keys.acceptAnyKey();
                        yield null;
                    }
                };
        return Optional.ofNullable(source);
    }

    private SourceSettings bluesky() {
        List<URI> hosts = keys.get("hosts").each(Addresses::jetstream);
        return new SourceSettings.Bluesky(
                hosts.isEmpty() ? JETSTREAMS : hosts,
                keys.get("profiles").as(Addresses::api).orElseGet(() -> profilesFor(hosts)),
                keys.get("compress").flag().orElse(true),
                silence(Duration.ofSeconds(60)));
    }

    /** Settings that name only this computer reach no other. */
    private static URI profilesFor(List<URI> hosts) {
        return !hosts.isEmpty() && hosts.stream().map(URI::getHost).allMatch(Addresses::isLoopback)
                ? URI.create(hosts.get(0).getScheme().replace("ws", "http") + "://"
                        + hosts.get(0).getRawAuthority())
                : URI.create("https://public.api.bsky.app");
    }

    private SourceSettings mastodon() {
        return new SourceSettings.Mastodon(
                keys.get("server")
                        .required("server: https://mastodon.example")
                        .as(Addresses::api)
                        .orElse(URI.create("")),
                secrets.token(keys.get("token"), "MASTODON_TOKEN", 1),
                keys.get("local").flag().orElse(false),
                hashtags(keys.get("hashtags")),
                silence(Duration.ofMinutes(5)));
    }

    private SourceSettings x() {
        Value backfillKey = keys.get("backfill");
        Duration backfill = backfillKey.duration("0m", "5m").orElse(Duration.ZERO);
        if (!backfill.equals(Duration.ofMinutes(backfill.toMinutes()))) {
            backfillKey.refuse("X takes whole minutes only");
        }
        return new SourceSettings.X(
                keys.get("api").as(Addresses::api).orElse(URI.create("https://api.x.com")),
                secrets.token(keys.get("token"), "X_BEARER_TOKEN", 1),
                (int) backfill.toMinutes(),
                keys.get("monthly_posts").integer(1, Integer.MAX_VALUE).orElse(USUAL_MONTHLY_POSTS),
                keys.get("posts_per_second").integer(1, Integer.MAX_VALUE).orElse(250),
                silence(Duration.ofSeconds(45)));
    }

    private SourceSettings push() {
        return new SourceSettings.Push(
                keys.get("address").as(Addresses::listener).orElse("127.0.0.1"),
                keys.get("port").integer(1, Addresses.LAST_PORT).orElse(8481),
                secrets.token(keys.get("token"), "PUSH_TOKEN", SHORTEST_PUSH_TOKEN),
                reach(),
                silence(Duration.ofMinutes(5)),
                splitBy());
    }

    private SourceSettings kafka() {

        return new SourceSettings.Kafka(
                Addresses.brokers(keys.get("servers")),
                keys.get("topic")
                        .required("topic: posts")
                        .as(SourceReader::kafkaTopic)
                        .orElse(""),
                client(keys.get("client")),
                reach(),
                silence(Duration.ofMinutes(5)),
                splitBy());
    }

    private Map<String, Secret> client(Value value) {
        var client = new TreeMap<String, Secret>();
        Section.entriesOf(value).forEach((key, entry) -> client.put(key, secrets.literalOrReferenced(entry)));
        return Collections.unmodifiableMap(client);
    }

    /** Only the user can vouch that nothing was left out upstream. */
    private Reach reach() {
        return keys.get("reach")
                .oneOf(List.of("filtered", "whole"))
                .map(reach -> Reach.valueOf(reach.toUpperCase(Locale.ROOT)))
                .orElse(Reach.FILTERED);
    }

    private @Nullable String splitBy() {
        return keys.get("split_by").as(String::strip).orElse(null);
    }

    private Duration silence(Duration usual) {
        return keys.get("silence").duration("1s", "1d").orElse(usual);
    }

    private static List<String> hashtags(Value value) {
        Stream.concat(Stream.of(value), value.items().stream())
                .filter(Value::losesHashtag)
                .forEach(item -> item.refuse("# starts a comment; write hashtags without it, as in [flood, heat]"));
        return value.each(text -> {
            if (!text.matches("#?[\\p{L}\\p{M}\\p{N}_\\u00B7\\u30FB\\u200C]+")) {
                throw new TidewatchException("'" + text + "' is not one hashtag; write several as [flood, heat]");
            }
            return text.replace("#", "");
        });
    }

    static String kafkaTopic(String text) {
        if (!text.matches("[\\w.-]{1,249}")) {
            throw new TidewatchException("'" + text + "' is not a Kafka topic's name: letters, digits, '.', '_', '-'");
        }
        return text;
    }
}
