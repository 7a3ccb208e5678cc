package org.tidewatch.ingest.archive.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Suppliers;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.Ties;
import org.tidewatch.ingest.archive.Field;
import org.tidewatch.ingest.archive.Findings;
import org.tidewatch.ingest.archive.ReadOptions;
import org.tidewatch.ingest.archive.content.Content;
import org.tidewatch.ingest.archive.content.DecodedText;
import org.tidewatch.ingest.archive.content.Neighbours;
import org.tidewatch.ingest.archive.draft.Cells;
import org.tidewatch.ingest.archive.draft.Draft;
import org.tidewatch.ingest.archive.draft.Drafts;
import org.tidewatch.ingest.archive.draft.FileTies;
import org.tidewatch.ingest.archive.draft.FlatRows;
import org.tidewatch.ingest.archive.draft.Ids;
import org.tidewatch.ingest.archive.draft.RedditPosts;
import org.tidewatch.ingest.archive.time.Timestamps;
import org.tidewatch.ingest.archive.tools.Tool;
import org.tidewatch.ingest.archive.tools.Tools;
import org.tidewatch.ingest.bluesky.PostViews;
import org.tidewatch.ingest.connect.Unreadable;
import org.tidewatch.ingest.x.Compliance;
import org.tidewatch.ingest.x.Tweet;
import org.tidewatch.ingest.x.WebTweets;

/** Recognises each JSON value by itself: as a platform's post or notice, a page of posts, or a flat post. */
public final class JsonPosts implements JsonValues.Receiver {
    private static final String FLAT = "Flat posts";
    private static final Set<String> PLATFORM_KEYS = Stream.concat(
                    Platform.ALL.stream().map(Platform::keys),
                    Stream.of(
                            JsonPages.KEYS,
                            Set.of("source_platform", "__import_meta"),
                            Tweet.KEYS,
                            WebTweets.KEYS,
                            Compliance.KEYS,
                            RedditPosts.KEYS))
            .flatMap(keys -> keys.stream())
            .collect(Collectors.toUnmodifiableSet());

    private final Content content;
    private final JsonSyntax syntax;
    private final ReadOptions options;
    private final Map<Field, String> chosen;
    private final Consumer<Item> items;
    private final Findings findings;
    private final JsonFields names;
    private final NamedFields named;
    private final KeptFields kept;
    private final JsonOrigins origins;
    private final Drafts drafts;
    private final Set<String> formats = new HashSet<>();
    private final FlatRows rows;
    private final JsonPages pages;
    private final Supplier<XArchive> xArchive;

    public JsonPosts(
            Content content,
            Neighbours neighbours,
            JsonSyntax syntax,
            ReadOptions options,
            Consumer<Item> items,
            Findings findings) {
        this.content = content;
        this.syntax = syntax;
        this.options = options;
        this.chosen = options.columns();
        this.items = items;
        this.findings = findings;
        this.names = new JsonFields(options);
        this.named = new NamedFields(content.name(), options);
        this.kept = new KeptFields(findings.kept());
        this.origins = new JsonOrigins(chosen);
        this.drafts = new Drafts(content.name(), options, items, findings);
        this.rows = new FlatRows(drafts, options, items, false);
        this.pages = new JsonPages(names);
        this.xArchive = Suppliers.memoize(() -> new XArchive(neighbours, items));
    }

    public void read(DecodedText text) {
        var values = new JsonValues(text, this, items);
        if (syntax == JsonSyntax.LINES) {
            values.readLines();
        } else {
            drafts.numberByPosition();
            values.readDocuments();
        }
        named.requireFound();
        drafts.finish();
        if (formats.isEmpty()) {
            findings.layout(content.layout(content.name(), syntax.label(), Map.of()));
        }
    }

    @Override
    public boolean wants(String key) {
        return PLATFORM_KEYS.contains(key)
                || names.reads(key)
                || kept.needsEveryKey()
                || JsonOrigins.reads(key)
                || (options.ties() && FileTies.reads(key));
    }

    @Override
    public boolean isLongList(JsonNode before, String key) {
        return pages.isLongList(before, key);
    }

    @Override
    public void element(JsonNode element, JsonNode page, long line) {
        if (JsonPages.isPrivate(page)) {
            items.accept(new Item.Filtered());
        } else {
            value(element, line);
        }
    }

    @Override
    public void value(JsonNode value, long line) {
        if (value.isArray()) {
            value.forEach(element -> value(element, line));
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
        for (Platform platform : Platform.ALL) {
            if (platform.recognises().test(json) && !(platform.yieldsToOwnText() && options.namesOwnText())) {
                announce(platform.name(), platform::fields);
                pass(platform, json, whole);
                return;
            }
        }
        if (WebTweets.isArchived(json) && !options.namesOwnText()) {
            Tweet tweet = WebTweets.ofArchive(json);
            xArchive.get().complete((ObjectNode) tweet.json());
            if (!add(line, tweet, whole, "X archive")) {
                throw new Unreadable("the tweet has no text");
            }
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
        Optional<JsonNode> page = pages.listIn(json, names.of(json));
        List<JsonNode> nested = JsonPages.nestedListsIn(json);
        if (!response.isEmpty()) {
            for (Tweet tweet : response) {
                boolean needsAuthor = options.ties() || chosen.containsKey(Field.SPLIT);
                read(line, needsAuthor ? tweet.withAuthorFrom(json) : tweet, json, "");
            }
        } else if (page.isPresent()) {
            page.get().forEach(element -> element(element, json, line));
        } else if (!nested.isEmpty()) {
            nested.forEach(list -> value(list, line));
        } else if (json.path("thread").isObject()) {
            PostViews.inThread(json.path("thread")).forEach(post -> value(post, line));
        } else if (Compliance.isNotice(json) || (pages.isEmpty(json) && !pages.wasGiven(json))) {
            items.accept(new Item.Notice());
        } else if (!pages.wasGiven(json)) {
            rejectUnknown(line, json);
        }
    }

    /** Reads a tweet, a post of Reddit or a flat post. Returns whether it is one. */
    private boolean add(long line, Tweet tweet, JsonNode whole, String collector) {
        JsonNode json = tweet.json();
        Map<Field, String> fields = names.of(json);
        boolean reddit = RedditPosts.recognises(json);
        String kind = formatOf(json, reddit);
        Tool tool =
                kind.equals(FLAT) ? Tools.ofObject(path -> !names.at(json, path).isMissingNode()) : null;
        boolean hasText = fields.containsKey(Field.TEXT) || (fields.containsKey(Field.TIME) && names.hasNullText(json));
        if ((!hasText && tool == null) || pages.listIn(json, fields).isPresent()) {
            return false;
        }
        named.note(json);
        kept.note(json, whole);
        Cells cells = names.cellsOf(json);
        announce(!collector.isEmpty() ? collector : tool == null ? kind : tool.name(), () -> keysOf(json, tool));
        String text = fields.getOrDefault(Field.TEXT, "");
        String longest = options.namesOwnText() ? text : tweet.wholeText(text);
        fields.put(Field.TEXT, Drafts.filled(longest) == null ? text : longest);
        fields.compute(Field.SPLIT, (field, unused) -> named.splitOf(json, whole));
        String original = reddit ? RedditPosts.identity(json) : tweet.identity();
        var draft = new Draft(
                line,
                fields,
                original == null && Ids.mayBeParents(content.name(), options, cells::isFilled),
                original,
                reddit ? RedditPosts.version(json, text) : tweet.version(),
                tweet.isRetweet() || json.path("retweetedTweet").isObject(),
                options.ties() ? FileTies.ofTweet(tweet, cells) : Ties.NONE,
                origins.of(json, whole),
                json.has("entities") ? tweet.card() : names.cardOf(json));
        if (reddit || json.has("id_str") || tweet.isRetweet()) {
            rows.addAsItIs(draft);
        } else {
            rows.add(draft, cells, tool);
        }
        if (tool != null) {
            tool.innerLists().forEach(path -> names.at(json, path).forEach(inner -> value(inner, line)));
        }
        return true;
    }

    private Map<Field, String> keysOf(JsonNode post, @Nullable Tool tool) {
        Map<Field, String> keys = names.keysOf(post);
        for (Field field : Field.values()) {
            if (tool != null
                    && !chosen.containsKey(field)
                    && !tool.pathsOf(field).isEmpty()) {
                keys.put(field, String.join(" or ", tool.pathsOf(field)));
            }
        }
        // A tweet's fields for an origin differ from post to post, and are no choice of the user's.
        List<String> usual =
                formatOf(post, RedditPosts.recognises(post)).equals(FLAT) ? origins.usualPathsIn(post) : List.of();
        if (!usual.isEmpty()) {
            keys.put(Field.ORIGIN, String.join(", ", usual));
        }
        return keys;
    }

    private void pass(Platform platform, JsonNode json, JsonNode whole) throws Unreadable {
        Item item = platform.decoder().decode(json);
        if (item instanceof Item.RawPost raw) {
            if (raw.time() != null && Timestamps.isPlaceholder(raw.time())) {
                throw new Unreadable(Timestamps.PLACEHOLDER);
            }
            kept.note(platform.post().apply(json), whole);
            Item.RawPost split = raw.withSplit(named.splitOf(platform.post().apply(json), whole));
            if (options.namesOrigin()) {
                split = split.from(origins.of(platform.post().apply(json), whole));
            }
            item = options.ties() ? split.withTies(platform.ties().apply(json)) : split;
        }
        items.accept(item);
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
                : FLAT;
    }

    private void announce(String format, Supplier<Map<Field, String>> keys) {
        if (formats.add(format)) {
            var columns = new EnumMap<Field, String>(Field.class);
            columns.putAll(keys.get());
            if (chosen.containsKey(Field.SPLIT) && !columns.isEmpty()) {
                columns.put(Field.SPLIT, chosen.get(Field.SPLIT));
            }
            findings.layout(content.layout(content.name(), format + " (" + syntax.label() + ")", columns));
        }
    }
}
