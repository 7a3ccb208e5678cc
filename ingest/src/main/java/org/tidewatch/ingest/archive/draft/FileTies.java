package org.tidewatch.ingest.archive.draft;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.ingest.Ties;
import org.tidewatch.ingest.Ties.Account;
import org.tidewatch.ingest.archive.Table;
import org.tidewatch.ingest.bluesky.PostViews;
import org.tidewatch.ingest.x.Tweet;

/** Finds a post's {@link Ties} in each format. Mentions that are only in the text are not looked for here. */
public final class FileTies {
    /** The usual names of the two columns of one account. */
    public record Columns(List<String> ids, List<String> handles) {
        Columns(String ids, String handles) {
            this(List.of(ids.split(" ")), List.of(handles.split(" ")));
        }

        public Account in(Cells cells) {
            return new Account(first(ids, cells), first(handles, cells));
        }
    }

    public static final Columns AUTHOR = new Columns(
            "author_id user_id_str user_id userid from_user_id author_did user_did",
            "screen_name user_screen_name author_username author_handle handle username user_username from_user account_acct user_handle");

    private static final Columns ANSWERED = new Columns(
            "in_reply_to_user_id_str in_reply_to_user_id in_reply_to_userid reply_to_user_id",
            "in_reply_to_screen_name in_reply_to_username reply_to_screen_name");
    private static final Columns REPOSTED = new Columns(
            "retweeted_user_id retweet_user_id retweet_userid",
            "retweeted_screen_name retweeted_username retweet_screen_name");
    private static final List<String> POSTS = List.of("""
            parent_id in_reply_to_status_id_str in_reply_to_status_id in_reply_to_tweet_id in_reply_to_id reply_to_status_id
            referenced_tweets_replied_to_id retweeted_status_id retweet_status_id retweet_id referenced_tweets_retweeted_id
            reblog_id""".split("\\s+"));

    /** Every column that is read here. */
    public static final List<String> NAMES = Stream.concat(
                    Stream.of(AUTHOR, ANSWERED, REPOSTED)
                            .flatMap(columns -> Stream.concat(columns.ids().stream(), columns.handles().stream())),
                    POSTS.stream())
            .toList();

    private static final Set<String> KEYS = Set.of(
            "entities", "user_mentions", "mentions", "mentionedUsers", "inReplyToUser", "acct", "reply", "parent");
    private static final List<String> MENTIONS = List.of(
            "/entities/user_mentions",
            "/extended_tweet/entities/user_mentions",
            "/entities/mentions",
            "/mentionedUsers");

    private FileTies() {}

    /** Whether a JSON key is needed here, beyond those that any reading needs. */
    public static boolean reads(String key) {
        return KEYS.contains(key) || NAMES.contains(Table.columnName(key));
    }

    public static Ties ofRow(Cells cells) {
        var posts = new ArrayList<String>();
        POSTS.forEach(name -> addIfKnown(cells.get(name), posts));
        return new Ties(AUTHOR.in(cells), List.of(ANSWERED.in(cells), REPOSTED.in(cells)), posts);
    }

    /** Also of a flat post, and of Reddit's. The mentions in a retweet are not those of the account that retweets. */
    public static Ties ofTweet(Tweet tweet, Cells cells) {
        JsonNode json = tweet.json();
        Ties flat = ofRow(cells);
        var accounts = new ArrayList<>(flat.accounts());
        var posts = new ArrayList<>(flat.posts());
        accounts.add(accountOf(json.path("inReplyToUser")));
        accounts.add(authorOf(json.path("retweeted_status")));
        accounts.add(authorOf(json.path("retweetedTweet")));
        for (JsonNode reference : json.path(json.has("referenced_posts") ? "referenced_posts" : "referenced_tweets")) {
            if (!reference.path("type").asText().equals("quoted")) {
                addIfKnown(reference.path("id").asText(), posts);
                accounts.add(authorOf(reference));
                tweet.included()
                        .valueStream()
                        .filter(included -> included.path("id").equals(reference.path("id")))
                        .forEach(included -> accounts.add(authorOf(included)));
            }
        }
        if (!tweet.isRetweet() && !json.path("retweetedTweet").isObject()) {
            MENTIONS.forEach(place -> json.at(place).forEach(mention -> accounts.add(accountOf(mention))));
        }
        Account nested = authorOf(json);
        return new Ties(nested.handle() == null ? flat.author() : nested, accounts, posts);
    }

    /** An account's address is the one name that is the same on every server. A reply mentions whom it answers. */
    public static Ties ofStatus(JsonNode status) {
        Function<JsonNode, Account> address = account -> new Account(valueOf(account, "url"), null);
        JsonNode author = status.path("account");
        return new Ties(
                new Account(valueOf(author, "url"), valueOf(author, "acct")),
                status.hasNonNull("reblog")
                        ? List.of(address.apply(status.at("/reblog/account")))
                        : status.path("mentions").valueStream().map(address).toList(),
                List.of());
    }

    /** A post's address, {@code at://ACCOUNT/...}, holds its account. */
    public static Ties ofBlueskyCommit(JsonNode commit) {
        return ofBlueskyRecord(commit.path("record"), Account.UNKNOWN);
    }

    public static Ties ofBlueskyView(JsonNode json) {
        Function<JsonNode, Account> names = account -> new Account(valueOf(account, "did"), valueOf(account, "handle"));
        JsonNode view = PostViews.viewIn(json);
        Account author = names.apply(view.path("author"));
        JsonNode reposter = json.at("/reason/by");
        return reposter.isObject()
                ? new Ties(names.apply(reposter), List.of(author), List.of())
                : ofBlueskyRecord(PostViews.recordOf(view), author);
    }

    public static Ties ofActivity(JsonNode activity) {
        List<Account> mentioned = activity.at(activity.has("object") ? "/object/tag" : "/tag")
                .valueStream()
                .filter(tag -> tag.path("type").asText().equals("Mention"))
                .map(tag -> new Account(valueOf(tag, "href"), null))
                .toList();
        return new Ties(Account.UNKNOWN, mentioned, List.of());
    }

    private static Ties ofBlueskyRecord(JsonNode record, Account author) {
        Stream<String> addressed = Stream.of(record.at("/reply/parent/uri"), record.at("/subject/uri"))
                .map(uri -> StringUtils.substringBetween(uri.asText(), "at://", "/"));
        return new Ties(
                author,
                Stream.concat(addressed, record.path("facets").findValuesAsText("did").stream())
                        .map(did -> new Account(did, null))
                        .toList(),
                List.of());
    }

    private static Account authorOf(JsonNode tweet) {
        Account nested = accountOf(tweet.path(tweet.has("author") ? "author" : "user"));
        String handle = valueOf(tweet.at("/core/user_results/result/core"), "screen_name");
        return new Account(
                nested.id() == null ? valueOf(tweet, "author_id", "user_id_str") : nested.id(),
                nested.handle() == null ? handle : nested.handle());
    }

    private static Account accountOf(JsonNode account) {
        return new Account(valueOf(account, "id_str", "id"), valueOf(account, "screen_name", "username", "handle"));
    }

    private static @Nullable String valueOf(JsonNode object, String... keys) {
        return first(List.of(keys), key -> object.path(key).asText(""));
    }

    private static @Nullable String first(List<String> names, Cells cells) {
        for (String name : names) {
            String value = Drafts.authorOf(cells.get(name));
            if (value != null) {
                return value;
            }
        }
        return null;
    }

    private static void addIfKnown(@Nullable String cell, List<String> ids) {
        String id = Drafts.authorOf(cell);
        if (id != null) {
            ids.add(id);
        }
    }
}
