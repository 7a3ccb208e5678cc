package org.tidewatch.ingest.archive.draft;

import java.util.List;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.tidewatch.core.SettingFault;
import org.tidewatch.ingest.archive.Field;
import org.tidewatch.ingest.archive.ReadOptions;

/** Decides whether an id by itself names one post. Where it may not, time and author must agree too. */
public final class Ids {
    /** In a table of comments or replies, these name what was answered. */
    private static final List<String> OF_PARENTS = List.of("comment_id", "tweet_id", "tweetid", "status_id", "post_id");

    private static final List<String> OF_ROWS = List.of("id", "reply_id");
    /** Shorter numbers may count rows, and start again in each file. */
    private static final int GLOBAL_LENGTH = 10;

    private static final int MAX_COUNTER_DIGITS = 8;
    private static final int MIN_REDDIT_LENGTH = 6;
    private static final int MAX_REDDIT_LENGTH = 7;
    private static final String SEPARATORS = "_-.# ";

    private Ids() {}

    /** Whether the id that the usual names find may be a thread's. Fails if two columns could be the row's own. */
    public static boolean mayBeParents(String source, ReadOptions options, Predicate<String> has) {
        if (options.columns().containsKey(Field.ID) || !options.timed() || has.test("id_str")) {
            return false;
        }
        for (String own : OF_ROWS) {
            if (has.test(own)) {
                OF_PARENTS.stream().filter(has).findFirst().ifPresent(other -> {
                    throw new SettingFault(
                            Field.ID.setting(),
                            "%s: both %s and %s could identify a row; choose with %s"
                                    .formatted(source, own, other, Field.ID.setting()));
                });
                return false;
            }
        }
        if (has.test("comment_id")) {
            return false;
        }
        // A tweet's id must stay bare for deletions to find it, so it is doubted only beside a comment's text.
        boolean tweets = has.test("tweet_id") || has.test("tweetid") || has.test("status_id");
        return tweets ? RowTexts.COMMENTS.stream().anyMatch(has) : has.test("post_id");
    }

    /** Whether a platform could have issued the id, as against a row number, a label with a counter, or a word. */
    static boolean isGlobal(String id) {
        int stem = id.length();
        while (stem > 0 && Character.isDigit(id.charAt(stem - 1))) {
            stem--;
        }
        if (stem == 0) {
            return id.length() >= GLOBAL_LENGTH;
        }
        int counter = id.length() - stem;
        boolean wordy = true;
        for (int at = 0; wordy && at < stem; at++) {
            wordy = !Character.isDigit(id.charAt(at)) && id.charAt(at) != '/';
        }
        if (counter == 0 && wordy) {
            return id.length() >= MIN_REDDIT_LENGTH
                    && id.length() <= MAX_REDDIT_LENGTH
                    && StringUtils.isAllLowerCase(id);
        }
        if (counter > 0 && counter <= MAX_COUNTER_DIGITS && (wordy || SEPARATORS.indexOf(id.charAt(stem - 1)) >= 0)) {
            return false;
        }
        return id.length() >= GLOBAL_LENGTH
                || (id.length() >= MIN_REDDIT_LENGTH
                        && StringUtils.containsOnly(id, "abcdefghijklmnopqrstuvwxyz0123456789_"));
    }
}
