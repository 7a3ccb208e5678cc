package org.tidewatch.ingest.x;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Set;

/** Tweets as X's web client gets them, and as Zeeschuimer and 4CAT store them: a v1.1 tweet, with some parts beside it. */
public final class WebTweets {
    /** Every key that is read here. */
    public static final Set<String> KEYS = Set.of(
            "legacy",
            "tweet",
            "id_str",
            "rest_id",
            "note_tweet",
            "note_tweet_results",
            "result",
            "text",
            "edit_control",
            "edit_control_initial",
            "edit_tweet_ids",
            "retweeted_status_result",
            "core",
            "user_results",
            "user",
            "edit_info",
            "initial",
            "edit",
            "editControlInitial",
            "editTweetIds");

    private WebTweets() {}

    public static boolean recognises(JsonNode json) {
        return unwrapped(json).path("legacy").has("id_str");
    }

    /** X's archive of an account wraps each v1.1 tweet, and spells its edits in a way of its own. */
    public static boolean isArchived(JsonNode json) {
        return json.path("tweet").has("id_str");
    }

    public static Tweet ofArchive(JsonNode json) {
        ObjectNode tweet = json.path("tweet").deepCopy();
        return new Tweet(
                tweet.set("edit_history_tweet_ids", tweet.path("edit_info").findPath("editTweetIds")));
    }

    public static Tweet asTweet(JsonNode json) {
        ObjectNode tweet = asVersion1(json);
        JsonNode retweeted = tweet.path("retweeted_status_result");
        if (retweeted.isObject()) {
            tweet.set("retweeted_status", asVersion1(retweeted.path("result")));
        }
        return new Tweet(tweet);
    }

    private static ObjectNode asVersion1(JsonNode json) {
        JsonNode outer = unwrapped(json);
        ObjectNode tweet = JsonNodeFactory.instance.objectNode();
        outer.forEachEntry(tweet::set);
        outer.path("legacy").forEachEntry(tweet::set);
        tweet.set("note_tweet", outer.at("/note_tweet/note_tweet_results/result"));
        JsonNode edits = outer.path("edit_control");
        JsonNode first = edits.has("edit_control_initial") ? edits.path("edit_control_initial") : edits;
        tweet.set("edit_history_tweet_ids", first.path("edit_tweet_ids"));
        if (outer.at("/core/user_results/result/legacy") instanceof ObjectNode user) {
            tweet.set("user", user.set("id_str", outer.at("/core/user_results/result/rest_id")));
        }
        return tweet;
    }

    /** A tweet with limited visibility lies one level deeper. */
    private static JsonNode unwrapped(JsonNode json) {
        return json.path("tweet").isObject() ? json.path("tweet") : json;
    }
}
