package org.tidewatch.ingest.archive;

import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Setting;

/** What a post needs from a table or a JSON object, and the names under which files usually give it, best first. */
public enum Field {
    TEXT("full_text text tweet_text comment_text post_text tweet_content tweet body rawcontent content message sentence"
            + " comment post caption title contents fulltext tweettext commenttext posttext video_description"),
    TIME("created_at createdat tweet_created created_utc unix_timestamp created created_time create_time createtime"
            + " timestamp datetime date_time published_at publishedat published posted_at tweet_time post_date"
            + " tweet_date date_created date time creation_time timestamp_utc date_utc tweet_created_at"
            + " created_time_utc createtimeiso created_date creation_date createddate publish_date published_date"
            + " publication_date pubdate date_posted postedat comment_date taken_at taken_at_timestamp"),
    ID("id_str comment_id tweet_id tweetid status_id id post_id uri"),
    /** Ids, then handles, then display names, which many accounts share. */
    AUTHOR(
            "author_id user_id_str user_id userid from_user_id author_did user author screen_name user_screen_name"
                    + " from_user author_username author_handle handle username user_username account_acct account"
                    + " user_did authorid account_id owner_id post_owner_id profile_id sender_id from_id author_channel_id post_owner"
                    + " user_handle screenname ownerusername owner_username post_owner_username authorusername owner"
                    + " user_name author_name from_user_name name"
                    + " authorname authordisplayname author_display_name post_owner_name sender sender_name posted_by nickname from"),
    LANGUAGE("lang language langs tweet_language language_guess"),
    REPOST("is_retweet isretweet is_repost retweeted_status_id retweet_status_id retweet_id"
            + " referenced_tweets_retweeted_id reblog_id retweeted_id isrepost"),
    /** Divides the posts into populations. It has no usual name. */
    SPLIT(""),
    /** Several columns may tell the origin together, so {@code OriginParts} has the usual names of these three. */
    ORIGIN(""),
    LATITUDE(""),
    LONGITUDE("");

    private final String names;

    Field(String names) {
        this.names = names;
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
