package org.tidewatch.ingest.archive.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.Ties;
import org.tidewatch.ingest.archive.Field;
import org.tidewatch.ingest.archive.Layout;
import org.tidewatch.ingest.archive.ReadOptions;
import org.tidewatch.ingest.archive.Table;
import org.tidewatch.ingest.archive.content.Content;
import org.tidewatch.ingest.archive.content.DecodedText;
import org.tidewatch.ingest.archive.draft.Cells;
import org.tidewatch.ingest.archive.draft.Draft;
import org.tidewatch.ingest.archive.draft.Drafts;
import org.tidewatch.ingest.archive.draft.FileTies;
import org.tidewatch.ingest.archive.draft.Ids;
import org.tidewatch.ingest.archive.draft.RedditPosts;
import org.tidewatch.ingest.archive.time.Timestamps;
import org.tidewatch.ingest.bluesky.JetstreamEvent;
import org.tidewatch.ingest.connect.Unreadable;
import org.tidewatch.ingest.mastodon.Statuses;
import org.tidewatch.ingest.x.Compliance;
import org.tidewatch.ingest.x.Tweet;
import org.tidewatch.ingest.x.WebTweets;

/** Recognises each JSON value by itself: as a platform's post or notice, a page of posts, or a flat post. */
public final class JsonPosts {
    /** Where APIs and collectors put a page of posts. */
    private static final List<String> PAGES = List.of(
            "data",
            "statuses",
            "posts",
            "tweets",
            "results",
            "items",
            "records",
            "comments",
            "submissions",
            "messages");

    private static final Set<String> PLATFORM_KEYS = Stream.of(
                    PAGES,
                    List.of("source_platform", "__import_meta"),
                    Tweet.KEYS,
                    WebTweets.KEYS,
                    Compliance.KEYS,
                    JetstreamEvent.KEYS,
                    Statuses.KEYS,
                    RedditPosts.KEYS,
                    List.of("retweetedTweet"))
            .flatMap(keys -> keys.stream())
            .collect(Collectors.toUnmodifiableSet());
    private static final Map<Field, String> JETSTREAM = Map.of(
            Field.TEXT,
            "record.text",
            Field.TIME,
            "record.createdAt",
            Field.ID,
            "rkey",
            Field.AUTHOR,
            "did",
            Field.LANGUAGE,
            "record.langs");
    private static final Map<Field, String> MASTODON = Map.of(
            Field.TEXT,
            "content",
            Field.TIME,
            "created_at",
            Field.ID,
            "uri",
            Field.AUTHOR,
            "account",
            Field.LANGUAGE,
            "language");

    private final Content content;
    private final JsonSyntax syntax;
    private final ReadOptions options;
    private final Map<Field, String> chosen;
    private final Consumer<Item> items;
    private final Consumer<Layout> layouts;
    private final JsonFields names;
    private final NamedFields named;
    private final Drafts drafts;
    private final Set<String> formats = new HashSet<>();
    /** The user's own text field, such as a translation, overrules a platform's. */
    private final boolean ownText;

    public JsonPosts(
            Content content, JsonSyntax syntax, ReadOptions options, Consumer<Item> items, Consumer<Layout> layouts) {
        this.content = content;
        this.syntax = syntax;
        this.options = options;
        this.chosen = options.columns();
        this.items = items;
        this.layouts = layouts;
        this.names = new JsonFields(options);
        this.named = new NamedFields(content.name(), options);
        this.drafts = new Drafts(content.name(), options, items);
        this.ownText = !Set.of("text", "full_text", "content")
                .contains(Table.columnName(chosen.getOrDefault(Field.TEXT, "text")));
    }

    public void read(DecodedText text) {
        var values = new JsonValues(text, this::reads, this::read, items);
        if (syntax == JsonSyntax.LINES) {
            values.readLines();
        } else {
            drafts.numberByPosition();
            values.readDocuments();
        }
        named.requireFound();
        drafts.finish();
        if (formats.isEmpty()) {
            layouts.accept(content.layout(content.name(), syntax.label(), Map.of()));
        }
    }

    private boolean reads(String key) {
        return PLATFORM_KEYS.contains(key) || names.reads(key) || (options.ties() && FileTies.reads(key));
    }

    private void read(JsonNode value, long line) {
        if (value.isArray()) {
            value.forEach(element -> read(element, line));
            return;
        }
        boolean captured = value.has("source_platform") && value.path("data").isObject();
        read(line, new Tweet(captured ? value.path("data") : value), value, captured ? "Zeeschuimer" : "");
    }

    /** Every value comes through here, whatever wraps it, so that no platform's post is read as a flat one. */
    private void read(long line, Tweet candidate, JsonNode whole, String collector) {
        try {
            decode(line, candidate, whole, collector);
        } catch (Unreadable e) {
            drafts.reject(line, e.reason());
        }
    }

    private void decode(long line, Tweet candidate, JsonNode whole, String collector) throws Unreadable {
        JsonNode json = candidate.json();
        if (JetstreamEvent.recognises(json)) {
            var event = new JetstreamEvent(json);
            announce("Bluesky Jetstream", () -> JETSTREAM);
            pass(event.item(), event.commit(), whole, FileTies::ofBlueskyCommit);
        } else if (!ownText && Statuses.recognises(json)) {
            announce("Mastodon", () -> MASTODON);
            pass(Statuses.decode(json, null), json, whole, FileTies::ofStatus);
        } else if (WebTweets.recognises(json)) {
            String format = json.has("__import_meta") ? "4CAT" : collector.isEmpty() ? "X's web client" : collector;
            if (!add(line, WebTweets.asTweet(json), whole, format)) {
                throw new Unreadable("the tweet has no text");
            }
        } else if (!add(line, candidate, whole, collector)) {
            decodeOther(line, json);
        }
    }

    /** Reads a value that has no text of its own. */
    private void decodeOther(long line, JsonNode json) throws Unreadable {
        List<Item> notices = Compliance.itemsIn(json);
        if (!notices.isEmpty()) {
            announce("Twitter compliance events", Map::of);
            notices.forEach(items);
            return;
        }
        List<Tweet> response = Tweet.inResponse(json);
        Optional<JsonNode> page = pageIn(json, names.of(json));
        if (!response.isEmpty()) {
            for (Tweet tweet : response) {
                boolean needsAuthor = options.ties() || chosen.containsKey(Field.SPLIT);
                read(line, needsAuthor ? tweet.withAuthorFrom(json) : tweet, json, "");
            }
        } else if (page.isPresent()) {
            read(page.get(), line);
        } else if (Compliance.isNotice(json)) {
            items.accept(new Item.Notice());
        } else {
            rejectUnknown(line, json);
        }
    }

    /** A flat post reads as a tweet that has none of a tweet's extras. Returns whether it has a text. */
    private boolean add(long line, Tweet tweet, JsonNode whole, String collector) {
        JsonNode json = tweet.json();
        Map<Field, String> fields = names.of(json);
        String text = fields.get(Field.TEXT);
        if (text == null && fields.containsKey(Field.TIME) && names.hasNullText(json)) {
            text = "";
        }
        if (text == null || pageIn(json, fields).isPresent()) {
            return false;
        }
        boolean reddit = RedditPosts.recognises(json);
        named.note(json);
        announce(collector.isEmpty() ? formatOf(json, reddit) : collector, () -> names.keysOf(json));
        String original = reddit ? RedditPosts.identity(json) : tweet.identity();
        String longest = ownText ? text : tweet.wholeText(text);
        Cells cells = names.cellsOf(json);
        drafts.add(
                new Draft(
                        line,
                        Drafts.filled(longest) == null ? text : longest,
                        fields.get(Field.TIME),
                        fields.get(Field.ID),
                        original == null && Ids.mayBeParents(content.name(), options, cells::isFilled),
                        original,
                        reddit ? RedditPosts.version(json, text) : tweet.version(),
                        fields.get(Field.AUTHOR),
                        fields.get(Field.LANGUAGE),
                        tweet.isRetweet() || json.path("retweetedTweet").isObject(),
                        named.splitOf(json, whole),
                        options.ties() ? FileTies.ofTweet(tweet, cells) : Ties.NONE),
                fields.get(Field.REPOST),
                cells);
        return true;
    }

    /** The list of posts, if this is a page. That may have a title, a time and an id of its own. */
    private Optional<JsonNode> pageIn(JsonNode json, Map<Field, String> fields) {
        boolean timed = fields.containsKey(Field.TIME);
        boolean postLike = timed || fields.containsKey(Field.TEXT);
        boolean identified = postLike && fields.containsKey(Field.ID);
        for (String key : PAGES) {
            JsonNode list = json.path(key);
            // What has comments, and a text or a time, is itself a post.
            boolean listed = list.path(0).isObject() && !(postLike && key.equals("comments"));
            if (listed && (!(timed || identified) || list.valueStream().anyMatch(each -> isDated(each, identified)))) {
                return Optional.of(list);
            }
        }
        return Optional.empty();
    }

    private boolean isDated(JsonNode element, boolean needsText) {
        Map<Field, String> fields = names.of(element);
        return fields.containsKey(Field.TIME) && (!needsText || fields.containsKey(Field.TEXT));
    }

    private void pass(Item item, JsonNode post, JsonNode whole, Function<JsonNode, Ties> ties) throws Unreadable {
        if (item instanceof Item.RawPost raw && raw.time() != null && Timestamps.isPlaceholder(raw.time())) {
            throw new Unreadable(Timestamps.PLACEHOLDER);
        }
        if (item instanceof Item.RawPost raw) {
            Item.RawPost split = raw.withSplit(named.splitOf(post, whole));
            items.accept(options.ties() ? split.withTies(ties.apply(post)) : split);
        } else {
            items.accept(item);
        }
    }

    private void rejectUnknown(long line, JsonNode json) {
        named.note(json);
        drafts.reject(
                line, "not a post of a known format; if it has a text field, name it with " + Field.TEXT.setting());
    }

    private static String formatOf(JsonNode post, boolean reddit) {
        if (reddit) {
            return RedditPosts.isComment(post) ? "Reddit comments" : "Reddit submissions";
        } else if (post.has("id_str")) {
            return "Twitter v1.1";
        }
        return post.has("author_id") && (post.has("conversation_id") || post.has("edit_history_tweet_ids"))
                ? "Twitter v2"
                : "Flat posts";
    }

    private void announce(String format, Supplier<Map<Field, String>> keys) {
        if (formats.add(format)) {
            var columns = new EnumMap<Field, String>(Field.class);
            columns.putAll(keys.get());
            if (chosen.containsKey(Field.SPLIT) && !columns.isEmpty()) {
                columns.put(Field.SPLIT, chosen.get(Field.SPLIT));
            }
            layouts.accept(content.layout(content.name(), format + " (" + syntax.label() + ")", columns));
        }
    }
}
