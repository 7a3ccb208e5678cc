package org.tidewatch.ingest.archive.tools;

import static org.tidewatch.ingest.archive.Field.AUTHOR;
import static org.tidewatch.ingest.archive.Field.ID;
import static org.tidewatch.ingest.archive.Field.REPOST;
import static org.tidewatch.ingest.archive.Field.TEXT;
import static org.tidewatch.ingest.archive.Field.TIME;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The tools whose exports the usual names would misread. The first that fits a file is used. A tool whose columns
 * only have other names needs no entry: add the names to {@link org.tidewatch.ingest.archive.Field}.
 */
public final class Tools {
    public static final List<Tool> ALL = List.of(
            new Tool("twarc-csv")
                    .knownBy("referenced_tweets.retweeted.id", "referenced_tweets.replied_to.id", "__twarc.version")
                    .escapesLineBreaks(),
            new Tool("Tidewatch")
                    .knownBy("model_decision stratum", "concept score signal")
                    .guardsFormulas(),
            new Tool("twint").knownBy("conversation_id timezone tweet").reads(REPOST, "retweet"),
            new Tool("Telegram")
                    .knownBy("date_unixtime", "from_id from date type", "actor action date type")
                    .reads(TEXT, "text text_entities poll.question")
                    .reads(TIME, "date_unixtime date")
                    .reads(AUTHOR, "from_id from")
                    .repostIf("forwarded_from")
                    .noticeIf("type=service"),
            new Tool("Telethon")
                    .knownBy("peer_id date")
                    .reads(TEXT, "message")
                    .reads(AUTHOR, "from_id.user_id from_id.channel_id sender_id peer_id.channel_id")
                    .repostIf("fwd_from")
                    .noticeIf("action"),
            new Tool("DiscordChatExporter")
                    .knownBy("isPinned type author.id")
                    .noticeIf("type=GuildMemberJoin")
                    .noticeIf("type=ChannelPinnedMessage")
                    .noticeIf("type=ThreadCreated"),
            new Tool("YouTube comment threads")
                    .knownBy("snippet.topLevelComment.id")
                    .under("snippet.topLevelComment.")
                    .reads(ID, "id")
                    .reads(TEXT, "snippet.textOriginal snippet.textDisplay")
                    .reads(TIME, "snippet.publishedAt")
                    .reads(AUTHOR, "snippet.authorChannelId.value snippet.authorDisplayName")
                    .holdsPostsIn("replies.comments")
                    .writesHtml(),
            new Tool("YouTube comments")
                    .knownBy("snippet.textDisplay", "snippet.textOriginal")
                    .under("snippet.")
                    .reads(TEXT, "textOriginal textDisplay")
                    .reads(TIME, "publishedAt")
                    .reads(AUTHOR, "authorChannelId.value authorDisplayName")
                    .writesHtml(),
            new Tool("YouTube Data Tools or tuber")
                    .knownBy("authorChannelId", "authorChannelUrl", "textDisplay")
                    .reads(TEXT, "textOriginal textDisplay text")
                    .reads(AUTHOR, "authorChannelId.value authorChannelId authorName authorDisplayName")
                    .writesHtml(),
            new Tool("youtube-comment-downloader")
                    .knownBy("cid time_parsed")
                    .reads(ID, "cid")
                    .reads(TIME, "time_parsed")
                    .reads(AUTHOR, "channel author"),
            new Tool("CrowdTangle API")
                    .knownBy("platformId account.id", "platformId platform")
                    .reads(TEXT, "message title description imageText")
                    .reads(AUTHOR, "account.id")
                    // It holds the domain of a link.
                    .isNoText("caption"),
            new Tool("CrowdTangle")
                    .knownBy("post_created type", "facebook_id created", "followers_at_posting")
                    .reads(TEXT, "message link_text description title image_text")
                    .reads(TIME, "post_created created")
                    .reads(AUTHOR, "user_name facebook_id page_name group_name account"),
            new Tool("Meltwater")
                    .knownBy("hit_sentence")
                    .reads(TEXT, "hit_sentence opening_text headline title")
                    .reads(AUTHOR, "influencer author_handle twitter_screen_name author_name"),
            new Tool("Crimson Hexagon").knownBy("guid contents").reads(ID, "guid"),
            new Tool("minet")
                    .knownBy("repost_by_user_did")
                    .repostIf("repost_by_user_did")
                    .readsOfReposts(AUTHOR, "repost_by_user_did")
                    .readsOfReposts(TIME, "repost_timestamp_utc"));

    private Tools() {}

    /** The tool that wrote a table, given which columns it has. */
    public static @Nullable Tool ofTable(Predicate<String> hasColumn) {
        return ALL.stream().filter(tool -> tool.wrote(hasColumn)).findFirst().orElse(null);
    }

    /** The tool that wrote a JSON object. Line breaks are escaped only to fit a table. */
    public static @Nullable Tool ofObject(Predicate<String> hasPath) {
        for (Tool tool : ALL) {
            if (!tool.hasEscapedLineBreaks() && tool.wrote(hasPath)) {
                return tool;
            }
        }
        return null;
    }
}
