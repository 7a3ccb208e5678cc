package org.tidewatch.ingest.x;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.LinkCard;
import org.tidewatch.ingest.Ties;
import org.tidewatch.ingest.connect.Payloads;
import org.tidewatch.ingest.connect.Unreadable;

/**
 * A tweet of API v1.1 or v2, under either spelling of v2's field names.
 *
 * @param included the tweets that came with it, among which may be the one that it retweets
 */
public record Tweet(JsonNode json, JsonNode included) {
    /** Every key that is read here. */
    public static final Set<String> KEYS = Set.of("""
            data includes users tweets posts id id_str author_id conversation_id created_at lang text full_text note_tweet
            note_post extended_tweet retweeted_status referenced_tweets referenced_posts type edit_history
            edit_tweet_ids edit_history_tweet_ids edit_history_post_ids entities urls expanded_url unwound_url
            unwound url title""".split("\\s+"));

    private static final List<JsonPointer> LONG_TEXTS = Stream.of(
                    "/note_tweet/text", "/note_post/text", "/extended_tweet/full_text", "/full_text")
            .map(JsonPointer::compile)
            .toList();

    public Tweet(JsonNode json) {
        this(json, MissingNode.getInstance());
    }

    /** The tweets of a v2 response: one from a stream, or a page of them. */
    public static List<Tweet> inResponse(JsonNode response) {
        JsonNode data = response.path("data");
        JsonNode included = either(response.path("includes"), "tweets", "posts");
        return (data.isArray() ? data.valueStream() : Stream.of(data))
                .filter(JsonNode::isObject)
                .map(tweet -> new Tweet(tweet, included))
                .toList();
    }

    /** With its account under {@code author}, as twarc has it once a page is flattened. */
    public Tweet withAuthorFrom(JsonNode response) {
        for (JsonNode user : response.path("includes").path("users")) {
            if (user.has("id") && user.path("id").equals(json.path("author_id"))) {
                return new Tweet(json.<ObjectNode>deepCopy().set("author", user), included);
            }
        }
        return this;
    }

    /** The id of the first version, since each edit gets an id of its own. Null if nothing shows this to be a tweet. */
    public @Nullable String identity() {
        String first = history().path(0).asText("");
        String id = first.isBlank() ? json.path("id_str").asText("") : first;
        return id.isBlank() ? null : id;
    }

    public int version() {
        int version = 0;
        while (version < history().size() && !history().path(version).asText().equals(id())) {
            version++;
        }
        return version;
    }

    public boolean isRetweet() {
        return !retweeted().isMissingNode();
    }

    /** The plain text field of a retweet or of a long tweet is cut short. */
    public String wholeText(String plain) {
        JsonNode original = retweeted();
        JsonNode shown = original.has("text") || original.has("full_text") ? original : json;
        for (JsonPointer place : LONG_TEXTS) {
            if (shown.at(place).isTextual()) {
                return shown.at(place).asText();
            }
        }
        return original.path("text").asText(plain);
    }

    /** Of the first link that has a title, or else of the first link. Version 1.1 has the title under "unwound". */
    public LinkCard card() {
        LinkCard first = LinkCard.NONE;
        for (JsonNode link : json.path("entities").path("urls")) {
            JsonNode unwound = link.path("unwound");
            var card = new LinkCard(
                    unwound.path("url")
                            .asText(either(link, "unwound_url", "expanded_url").asText("")),
                    unwound.path("title").asText(link.path("title").asText("")));
            if (!card.headline().isEmpty()) {
                return card;
            }
            first = first.equals(LinkCard.NONE) ? card : first;
        }
        return first;
    }

    /** Reads a tweet that has all the fields asked of the stream. */
    Item.RawPost post() throws Unreadable {
        String id = Payloads.id(json, "id");
        return new Item.RawPost(
                        id,
                        Objects.requireNonNullElse(identity(), id),
                        version(),
                        Payloads.id(json, "author_id"),
                        Payloads.time(json, "created_at"),
                        Payloads.postText(wholeText(Payloads.string(json, "text"))),
                        json.path("lang").textValue(),
                        isRetweet(),
                        null,
                        // A retweet holds its original's text, which goes when that account is erased.
                        retweeted().path("author_id").textValue(),
                        null,
                        List.of(),
                        Ties.NONE)
                .with(card());
    }

    private String id() {
        return either(json, "id_str", "id").asText();
    }

    private JsonNode history() {
        return json.has("edit_history")
                ? json.path("edit_history").path("edit_tweet_ids")
                : either(json, "edit_history_tweet_ids", "edit_history_post_ids");
    }

    /** The original, or only the reference to it if it was not included. */
    private JsonNode retweeted() {
        if (json.hasNonNull("retweeted_status")) {
            return json.path("retweeted_status");
        }
        for (JsonNode reference : either(json, "referenced_tweets", "referenced_posts")) {
            if (Set.of("retweeted", "reposted").contains(reference.path("type").asText())) {
                return included.valueStream()
                        .filter(tweet -> tweet.path("id").equals(reference.path("id")))
                        .findFirst()
                        .orElse(reference);
            }
        }
        return MissingNode.getInstance();
    }

    private static JsonNode either(JsonNode parent, String name, String otherName) {
        return parent.path(parent.hasNonNull(name) ? name : otherName);
    }
}
