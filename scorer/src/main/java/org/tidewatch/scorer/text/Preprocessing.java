package org.tidewatch.scorer.text;

import java.util.Locale;
import java.util.regex.Pattern;
import org.tidewatch.core.post.Masks;

/** How a model's training texts were rewritten before they were tokenized. */
public enum Preprocessing {
    NONE,
    /** Cardiff NLP's models know a mention as {@code @user} and a link as {@code http}. */
    CARDIFF,
    BERTWEET,
    /** The described steps of the suicide-content study: lower case, {@code http}, split hashtags, short repeats. */
    METZLER;

    /** These steps take all up to the next space for a part of a mention or link, so they are given that space. */
    private static final Pattern GLUED_MASK =
            Pattern.compile("(?:" + Masks.MENTION + "|" + Masks.LINK + ")(?!\\w)[\\p{Punct}&&[^#@]]*+(?=[^ ])");

    private static final Pattern MENTION_WORD = Pattern.compile("(?<![^ ])@[^ ]+");
    private static final Pattern LINK_WORD = Pattern.compile("(?<![^ ])http[^ ]*");
    private static final Pattern LINK = Pattern.compile("https?://\\S+");
    private static final Pattern HASHTAG = Pattern.compile("#([\\p{L}\\p{N}]+)");
    private static final Pattern WORD_START = Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})");
    private static final Pattern LONG_REPEAT = Pattern.compile("([\\p{L}!?.])\\1{3,}");

    public String apply(String masked) {
        String text = this == NONE ? masked : GLUED_MASK.matcher(masked).replaceAll("$0 ");
        return switch (this) {
            case NONE -> text;
            case CARDIFF ->
                LINK_WORD
                        .matcher(MENTION_WORD.matcher(text).replaceAll("@user"))
                        .replaceAll("http");
            case BERTWEET -> TweetWords.normalize(text);
            case METZLER -> metzler(text);
        };
    }

    /** The study also spaces punctuation, as BERT's tokenizer does anyway. */
    private static String metzler(String text) {
        String split = HASHTAG.matcher(LINK.matcher(text).replaceAll("http"))
                .replaceAll(tag -> " " + WORD_START.matcher(tag.group(1)).replaceAll(" "));
        return LONG_REPEAT.matcher(split.toLowerCase(Locale.ROOT)).replaceAll("$1$1$1");
    }
}
