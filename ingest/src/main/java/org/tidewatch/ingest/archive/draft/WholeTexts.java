package org.tidewatch.ingest.archive.draft;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Twitter cuts retweets and long tweets short. Many exports have the whole text in another column. */
public final class WholeTexts {
    private static final List<String> OF_LONG_POSTS = List.of("note_tweet.text", "extended_tweet.full_text");
    private static final List<String> OF_ORIGINALS = List.of("""
            retweeted_status.extended_tweet.full_text retweeted_status.full_text retweeted_status.text
            retweetedTweet.rawContent retweetedTweet.content retweeted_tweet.text referenced_tweets.retweeted.text
            sourcetweet_text retweet_full_text retweet_text retweeted_text rt_text""".split("\\s+"));
    /** A data frame prints the whole original into one of these cells. */
    private static final List<String> PRINTED_ORIGINALS = List.of("retweeted_status", "retweetedTweet");

    private static final List<String> PRINTED_TEXTS = List.of("full_text", "rawContent", "text", "content");

    /** Every path that is read here. */
    public static final List<String> PATHS = Stream.of(OF_LONG_POSTS, OF_ORIGINALS, PRINTED_ORIGINALS)
            .flatMap(List::stream)
            .toList();

    private WholeTexts() {}

    /** Null if the row has no text but its own. */
    static @Nullable String in(Cells cells, boolean repost) {
        String whole = Drafts.filled(cells.firstFilled(repost ? OF_ORIGINALS : OF_LONG_POSTS));
        if (whole != null || !repost) {
            return whole;
        }
        String printed = cells.firstFilled(PRINTED_ORIGINALS);
        return printed != null && PrintedObjects.recognises(printed)
                ? PrintedObjects.valueIn(printed, PRINTED_TEXTS)
                : null;
    }
}
