package org.tidewatch.core.place;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.place.Meaning.Need;
import org.tidewatch.core.place.Meaning.Role;
import org.tidewatch.core.topic.Words;

/** Finds the longest name at each place in one text, from left to right. */
final class MentionScanner {
    /** In a hashtag with no capitals, such as #prayforboston, a name and the rest must have this many letters. */
    private static final int LEAST_NAME_IN_HASHTAG = 5;

    private static final int LEAST_REST_OF_HASHTAG = 3;

    /** Outside hashtags, a name begins inside a word only in Arabic and the scripts after it. */
    private static final char FIRST_WITH_JOINTS = 0x0600;

    private final Words words;
    private final String text;
    private final int column;

    MentionScanner(Words words, int column) {
        this.words = words;
        this.text = words.folded();
        this.column = column;
    }

    /** A word in lower case is sought in {@code inAnyCase}. The team's {@code own} name wins over one of the same length. */
    List<Mention> scan(NameIndex.Search all, NameIndex.Search inAnyCase, NameIndex.@Nullable Search own) {
        var mentions = new ArrayList<Mention>();
        int taken = 0;
        for (int word = 0, end; word < text.length(); word = end + 1) {
            end = words.endOfWord(word);
            int hashtag = words.isInHashtag(word) && !words.isUnspaced(word) ? word : -1;
            int lastStart = hashtag >= 0 || text.charAt(word) >= FIRST_WITH_JOINTS ? end - 1 : word;
            for (int at = Math.max(word, taken); at <= lastStart; at = Math.max(at + 1, taken)) {
                boolean begins = words.mayBegin(at);
                if (hashtag >= 0 || begins) {
                    boolean plain = !begins || (hashtag < 0 && Character.isLowerCase(words.writtenAt(at)));
                    Mention found = longestAt(at, plain ? inAnyCase : all, hashtag, end);
                    Mention ours = own == null ? null : longestAt(at, own, hashtag, end);
                    found = ours != null && (found == null || ours.end() >= found.end()) ? ours : found;
                    if (found != null) {
                        mentions.add(found);
                        taken = found.end();
                    }
                }
            }
        }
        return mentions;
    }

    /** {@code hashtag} is where the word starts if it is one, or else -1. */
    private @Nullable Mention longestAt(int start, NameIndex.Search index, int hashtag, int wordEnd) {
        if (hashtag < 0 && text.charAt(start) < FIRST_WITH_JOINTS && !index.mayBeginWithWord(text, start, wordEnd)) {
            return null;
        }
        Mention longest = null;
        index.restart();
        for (int end = start + 1; end <= text.length() && index.advance(text.charAt(end - 1)); end++) {
            if (!index.isWhole()) {
                continue;
            }
            boolean whole = words.mayBegin(start)
                    && !followsArticle(start)
                    && words.mayEnd(end)
                    && !cutsKatakana(start)
                    && !cutsKatakana(end);
            boolean part = !whole
                    && hashtag >= 0
                    && (start == hashtag || end == wordEnd)
                    && end - start >= LEAST_NAME_IN_HASHTAG
                    && wordEnd - hashtag - (end - start) >= LEAST_REST_OF_HASHTAG;
            if (whole || part) {
                var meanings = new ArrayList<>(index.meanings());
                int from = start;
                int to = end;
                meanings.removeIf(meaning -> part
                        ? meaning.need(column) != Need.NOTHING
                        : meaning.need(column) == Need.NEVER
                                || (meaning.role() == Role.ABBREVIATION && !isInCapitals(from, to)));
                longest = meanings.isEmpty() ? longest : new Mention(start, end, meanings);
            }
        }
        return longest;
    }

    /** Foreign words in Japanese are runs of katakana, and タイ (Thailand) is no part of タイム (time). */
    private boolean cutsKatakana(int at) {
        return at > 0 && at < text.length() && isKatakana(text.charAt(at - 1)) && isKatakana(text.charAt(at));
    }

    /** A name that takes the Arabic article is listed with it. */
    private boolean followsArticle(int at) {
        return text.startsWith("ال", at - 2);
    }

    private static boolean isKatakana(char c) {
        return c >= 'ァ' && c <= 'ー';
    }

    private boolean isInCapitals(int start, int end) {
        for (int at = start; at < end; at++) {
            if (text.charAt(at) != ' ' && !Character.isUpperCase(words.writtenAt(at))) {
                return false;
            }
        }
        return true;
    }
}
