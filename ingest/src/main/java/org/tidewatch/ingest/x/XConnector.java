package org.tidewatch.ingest.x;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Json;
import org.tidewatch.core.settings.SourceSettings;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.archive.json.JsonOrigins;
import org.tidewatch.ingest.connect.Delivery;
import org.tidewatch.ingest.connect.Http;
import org.tidewatch.ingest.connect.Inbox;
import org.tidewatch.ingest.connect.Message;
import org.tidewatch.ingest.connect.Payloads;
import org.tidewatch.ingest.connect.Reconnection;
import org.tidewatch.ingest.connect.SourceFault;
import org.tidewatch.ingest.connect.Timing;
import org.tidewatch.ingest.connect.Unreadable;
import org.tidewatch.ingest.connect.Watchdog;
import org.tidewatch.ingest.live.Connector;
import org.tidewatch.ingest.live.Feed;

/** Reads X's filtered stream. Time is covered only while it is connected with the rules of the current topics. */
public final class XConnector implements Connector {
    static final String STREAM = "/2/tweets/search/stream";

    private static final String FIELDS =
            "?tweet.fields=created_at,lang,author_id,note_tweet,referenced_tweets,entities,geo"
                    + "&expansions=referenced_tweets.id,geo.place_id&place.fields=country_code,geo,place_type";
    /** Anyone with the token can remove a rule, and the stream would not show it. */
    private static final Duration RULE_CHECK_INTERVAL = Duration.ofMinutes(5);

    private final String name;
    private final SourceSettings.X settings;
    private final Http http;
    private final JsonOrigins origins = new JsonOrigins(Map.of());
    private final Timing timing;
    private volatile Map<String, String> topics = Map.of();
    /** Whether the rules at X are this installation's to change: it has made them, or has held the app's one connection. */
    private volatile boolean ownsRules;

    public XConnector(String name, SourceSettings.X settings, Http http, Timing timing) {
        this.name = name;
        this.settings = settings;
        this.http = http;
        this.timing = timing;
    }

    @Override
    public void follow(Map<String, String> topics) {
        this.topics = Map.copyOf(topics);
    }

    @Override
    public void run(@Nullable String cursor, Feed feed) throws InterruptedException {
        var delivery = new Delivery(feed, settings.silence());
        var reading = new Reading(delivery, Payloads.parseOrMissing(cursor));
        Reconnection.forever(reading::connect, delivery, new XBackoff(), timing);
    }

    /** Leaves the stream alone: its posts cost money, and X allows one connection. */
    @Override
    public void check() throws InterruptedException {
        try {
            new RuleBook(name, settings, http).validate(Rules.of(topics));
        } catch (SourceFault fault) {
            throw advised(fault).forUser();
        }
    }

    /** Rules that stayed would bring posts, and their cost, to whoever next connects with the app. */
    @Override
    public void leave() throws InterruptedException {
        if (!ownsRules) {
            return;
        }
        try {
            new RuleBook(name, settings, http).install(Set.of());
        } catch (SourceFault fault) {
            throw advised(fault)
                    .advising("the rules tagged tidewatch:" + name + " are still at X")
                    .forUser();
        }
    }

    private static SourceFault advised(SourceFault fault) {
        return switch (fault.status()) {
            case 401 -> fault.advising("check the app's bearer token");
            case 402 -> fault.advising("the account has no credit left");
            case 403 -> fault.advising("the app's plan must include the filtered stream, and Enterprise for backfill");
            case 429 -> fault.advising("another program may hold the app's one connection, or a usage cap is reached");
            default -> fault;
        };
    }

    private final class Reading {
        private final Delivery delivery;
        private final RuleBook book = new RuleBook(name, settings, http);
        private final Spending spending;
        private final RateCap cap;
        private Map<String, String> followed = Map.of();
        private long rulesChecked;
        private long latestPost;
        /** The time up to which the present rules' posts were delivered, or 0. */
        private long position;

        Reading(Delivery delivery, JsonNode saved) {
            this.delivery = delivery;
            this.position = saved.path("time").asLong();
            this.spending = new Spending(saved, settings.monthlyPosts(), timing);
            this.cap = new RateCap(settings.postsPerSecond(), delivery.feed());
        }

        void connect() throws SourceFault, InterruptedException {
            cap.endOldAlarm(timing.now());
            spending.requireRoom();
            try {
                // X refuses a second connection, so connecting first keeps the rules of an installation that is
                // reading.
                boolean connectFirst = !ownsRules && book.differsFromTidewatchs(Rules.of(topics));
                if (connectFirst) {
                    position = 0;
                } else if (installRules()) {
                    ownsRules = true;
                }
                long minutes = position == 0
                        ? 0
                        : Math.min(
                                settings.backfillMinutes(),
                                Duration.ofMillis(timing.now() - position).toMinutes() + 1);
                String backfill = minutes > 0 ? "&backfill_minutes=" + minutes : "";
                try (Inbox stream =
                        http.openLines(Http.below(settings.api(), STREAM + FIELDS + backfill), settings.token())) {
                    ownsRules = true;
                    if (connectFirst) {
                        installRules();
                    }
                    long now = timing.now();
                    read(
                            stream,
                            minutes > 0
                                    ? Math.max(
                                            position,
                                            now - Duration.ofMinutes(minutes).toMillis())
                                    : now,
                            minutes > 0);
                }
            } catch (SourceFault fault) {
                throw advised(fault);
            }
        }

        /** Says whether a rule had to be added, which leaves the time before it incomplete. */
        private boolean installRules() throws SourceFault, InterruptedException {
            Map<String, String> wanted = topics;
            long resumable = position;
            // If this fails halfway, nobody knows which rules a backfill would follow.
            position = wanted.equals(followed) ? position : 0;
            boolean added = book.install(Rules.of(wanted));
            moveTo(added ? 0 : resumable);
            followed = wanted;
            rulesChecked = timing.now();
            return added;
        }

        private void read(Inbox stream, long start, boolean backfilling) throws SourceFault, InterruptedException {
            delivery.startAt(start);
            Watchdog alive = stream.watchdog(settings.silence());
            // A backfill is known to be over only at the first keep-alive, or at the first post of the present.
            long opened = timing.now();
            boolean first = true;
            while (true) {
                Message message = stream.poll();
                // Read first, since the feed may block while more posts wait.
                long received = timing.now();
                if (message != null) {
                    alive.reset();
                    deliver(message);
                }
                spending.requireRoom();
                cap.endOldAlarm(received);
                boolean live = message != null
                        && stream.caughtUp()
                        && (message.isKeepAlive() || !first || !backfilling || latestPost >= opened);
                if (!topics.equals(followed) || received - rulesChecked > RULE_CHECK_INTERVAL.toMillis()) {
                    if (installRules()) {
                        delivery.breakOff();
                    }
                } else if (cap.cuts(received)) {
                    delivery.breakOff();
                    // A backfill would be cut too, and must not cover this time.
                    if (position != 0) {
                        moveTo(0);
                    }
                } else if (live) {
                    advance(received, first);
                    first = false;
                }
                alive.require("nothing, not even a keep-alive,");
            }
        }

        /** The first step may span a whole backfill. */
        private void advance(long time, boolean first) {
            if (first) {
                delivery.advanceTo(time);
            } else {
                delivery.signOfLifeAt(time);
            }
            moveTo(time);
        }

        private void moveTo(long time) {
            position = time;
            var cursor = new HashMap<>(spending.saved());
            cursor.put("time", position);
            delivery.feed().cursor(Json.text(cursor));
        }

        private void deliver(Message message) throws SourceFault {
            if (message.isKeepAlive()) {
                return;
            }
            String text = "";
            try {
                text = message.text();
                JsonNode json = Payloads.parse(text);
                spending.add(json);
                moveTo(position);
                if (!json.has("data") && (json.has("errors") || json.has("connection_issue"))) {
                    throw disconnection(json.has("errors") ? json.path("errors").path(0) : json);
                }
                List<Tweet> tweets = Tweet.inResponse(json);
                if (tweets.isEmpty()) {
                    throw new Unreadable("'data' is missing");
                }
                for (Tweet tweet : tweets) {
                    // The text has only t.co addresses, which differ from one tweet to the next.
                    Item.RawPost post = tweet.post()
                            .withLinks(tweet.json().at("/entities/urls").findValuesAsText("expanded_url"))
                            .from(origins.of(tweet.json(), json));
                    latestPost = Objects.requireNonNull(post.time()).toEpochMilli();
                    cap.note(latestPost, timing.now());
                    delivery.accept(book.isForOthers(json) ? new Item.Filtered() : post);
                }
            } catch (Unreadable cause) {
                delivery.reject(cause, text);
            }
        }

        private SourceFault disconnection(JsonNode error) {
            boolean crowded = error.path("connection_issue").asText().equals("TooManyConnections");
            return new SourceFault(
                    crowded ? SourceFault.Kind.REFUSED : SourceFault.Kind.NETWORK,
                    "X ended the stream with " + Payloads.errorName(error.path(crowded ? "connection_issue" : "title")),
                    crowded ? 429 : 0,
                    Duration.ZERO);
        }
    }
}
