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

    private final Words words;
    private final String text;
    private final int column;

    MentionScanner(Words words, int column) {
        this.words = words;
        this.text = words.folded();
        this.column = column;
    }

    /** Of two names of one length, that of the earlier index wins. */
    List<Mention> scan(List<NameIndex.Search> indexes) {
        var mentions = new ArrayList<Mention>();
        int taken = 0;
        for (int word = 0, end; word < text.length(); word = end + 1) {
            end = words.endOfWord(word);
            boolean hashtag = words.isInHashtag(word) && !words.isUnspaced(word);
            for (int at = Math.max(word, taken); at < end; at = Math.max(at + 1, taken)) {
                if (hashtag || words.mayBegin(at)) {
                    Mention longest = null;
                    for (NameIndex.Search index : indexes) {
                        Mention found = longestAt(at, index, hashtag ? word : -1, end);
                        longest = found != null && (longest == null || found.end() > longest.end()) ? found : longest;
                    }
                    if (longest != null) {
                        mentions.add(longest);
                        taken = longest.end();
                    }
                }
            }
        }
        return mentions;
    }

    /** {@code hashtag} is where the word starts if it is one, or else -1. */
    private @Nullable Mention longestAt(int start, NameIndex.Search index, int hashtag, int wordEnd) {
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
