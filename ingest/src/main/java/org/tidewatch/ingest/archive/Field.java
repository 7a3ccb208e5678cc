package org.tidewatch.ingest.archive;

import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Setting;

/** What a post needs from a table or a JSON object, and the names under which files usually give it, best first. */
public enum Field {
    TEXT("full_text text tweet_text comment_text post_text tweet_content tweet body rawcontent content message sentence"
            + " comment post caption title"),
    TIME("created_at createdat tweet_created created_utc unix_timestamp created created_time create_time createtime"
            + " timestamp datetime date_time published_at publishedat published posted_at tweet_time post_date"
            + " tweet_date date_created date time"),
    ID("id_str comment_id tweet_id tweetid status_id id post_id uri"),
    /** Ids, then handles, then display names, which many accounts share. */
    AUTHOR("author_id user_id_str user_id userid from_user_id author_did user author screen_name user_screen_name"
            + " from_user author_username author_handle handle username user_username account_acct account user_name"
            + " author_name from_user_name name"),
    LANGUAGE("lang language langs tweet_language language_guess"),
    REPOST("is_retweet isretweet is_repost retweeted_status_id retweet_status_id retweet_id"
            + " referenced_tweets_retweeted_id reblog_id"),
    /** Divides the posts into populations. It has no usual name. */
    SPLIT("");

    private final String names;

    Field(String names) {
        this.names = names;
    }

    List<String> names(ReadOptions options) {
        return namesOr(options.columns().get(this));
    }

    /** The name that the user chose, or else the usual ones. */
    public List<String> namesOr(@Nullable String chosen) {
        return chosen == null ? List.of(StringUtils.split(names)) : List.of(Table.columnName(chosen));
    }

    /** The setting with which the user names this field's column. */
    public Setting setting() {
        return new Setting(
                this == SPLIT ? "split-by" : name().toLowerCase(Locale.ROOT).replace('_', '-') + "-column");
    }
}
