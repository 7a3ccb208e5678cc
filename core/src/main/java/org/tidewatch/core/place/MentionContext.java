package org.tidewatch.core.place;

import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.place.Meaning.Need;
import org.tidewatch.core.place.Meaning.Role;
import org.tidewatch.core.topic.Words;

/** What the capitals, punctuation and words around a mention say about it, in one text. */
final class MentionContext {
    /** A cue has up to this many words, or letters in a script with no spaces. */
    private static final int LONGEST_CUE = 2;

    private static final int GERMAN = Meaning.columnOf("de");
    private static final Pattern AFTER_TITLE = Pattern.compile("\\.? ");
    private static final Pattern AFTER_CUE = Pattern.compile("\\.? +#?|['’_]");

    private final Words words;
    private final String text;
    private final int column;
    private final NameIndex.Search context;
    private @Nullable Boolean headline;

    // The word that was last asked about. A hashtag, or a text with no spaces, may hold thousands of mentions.
    private int wordStart;
    private int wordEnd = -1;

    MentionContext(Words words, int column, NameIndex.Search context) {
        this.words = words;
        this.text = words.folded();
        this.column = column;
        this.context = context;
    }

    /** Hashtags and scripts with no case count as having one. */
    boolean hasCapital(Mention mention) {
        return isHashtag(mention)
                || (!isLowerCase(mention.start()) && !isLowerCase(startOfWordBefore(mention.end(), mention.start())));
    }

    boolean hasCue(Mention mention) {
        int from = mention.start();
        int before = from > 0 && text.charAt(from - 1) == ' ' ? from - 1 : from;
        for (int length = 0; length < LONGEST_CUE && from > 0; length++) {
            from = boundaryBefore(from);
            if (is(Role.BEFORE, from, before) && (before == mention.start() || isOnlySpaceAt(before))) {
                return true;
            }
        }
        int next = nextStart(mention);
        return next >= 0 && is(Role.AFTER, next, words.nextBoundary(next));
    }

    /** Whether it is a whole hashtag, and neither an ordinary word nor a given name. */
    boolean isNameAsHashtag(Mention mention) {
        return isWholeHashtag(mention) && !isWordOrGivenName(mention);
    }

    boolean isWordOrGivenName(Mention mention) {
        return is(Role.ORDINARY, mention.start(), mention.end()) || is(Role.GIVEN, mention.start(), mention.end());
    }

    /** As in Michael Jordan, Hurricane Florence and Oxford Street. */
    boolean isPartOfAnotherName(Mention mention) {
        int next = nextStart(mention);
        if (next >= 0
                && Character.isUpperCase(words.writtenAt(next))
                && is(Role.STREET, next, words.nextBoundary(next))) {
            return true;
        }
        int end = mention.start() - 1;
        if (end <= 0 || text.charAt(end) != ' ' || endOfWord(mention.start()) < mention.end() || isHashtag(mention)) {
            return false;
        }
        int start = boundaryBefore(mention.start());
        return Character.isUpperCase(words.writtenAt(start))
                && ((is(Role.TITLE, start, end) && AFTER_TITLE.matcher(gap(end)).matches())
                        || (gap(end).equals(" ") && is(Role.GIVEN, start, end)));
    }

    /** As in Paris Hilton: a given name, and then a capitalised word that the language does not have. */
    boolean mayBeginAPerson(Mention mention) {
        int next = nextStart(mention);
        return next >= 0
                && Character.isUpperCase(words.writtenAt(next))
                && is(Role.GIVEN, mention.start(), mention.end())
                && !is(Role.ORDINARY, next, words.nextBoundary(next));
    }

    /** As in the Atlanta Falcons and Air Canada. A headline's capitals, and those of German nouns, tell nothing. */
    boolean mayBeInAnOrganisation(Mention mention) {
        if (column == GERMAN || isHashtag(mention)) {
            return false;
        }
        int next = nextStart(mention);
        boolean followed = next >= 0 && isCapitalised(next) && !is(Role.ORDINARY, next, endOfWord(next));
        int before = mention.start() > 1 && gap(mention.start() - 1).equals(" ") ? boundaryBefore(mention.start()) : 0;
        // A sentence's first word has a capital anyway.
        boolean preceded = before > 0 && gap(before - 1).equals(" ") && isCapitalised(before);
        return (followed || preceded) && !isHeadline();
    }

    private boolean isCapitalised(int start) {
        return endOfWord(start) - start > 2 && Character.isUpperCase(words.writtenAt(start)) && isLowerCase(start + 1);
    }

    private boolean isHeadline() {
        if (headline == null) {
            int[] capitalsLessOthers = {0};
            words.forEach((start, end) -> capitalsLessOthers[0] += end - start < 4 ? 0 : isLowerCase(start) ? -3 : 1);
            headline = capitalsLessOthers[0] > 0;
        }
        return headline;
    }

    /** Whether a neighbouring word is in capitals too, as in JOIN US. */
    boolean isAmongCapitals(Mention mention) {
        int next = nextStart(mention);
        return (next >= 0 && isShouted(next))
                || (mention.start() > 1
                        && gap(mention.start() - 1).equals(" ")
                        && isShouted(boundaryBefore(mention.start())));
    }

    /** What stands between two mentions with no word between them, without spaces and hashtag signs. */
    @Nullable
    String between(Mention first, Mention second) {
        return second.start() == first.end()
                ? ""
                : second.start() == first.end() + 1 ? StringUtils.replaceChars(gap(first.end()), " #", "") : null;
    }

    /** Whether only punctuation, or nothing, stands on both sides. */
    boolean standsAlone(Mention mention) {
        return (mention.start() == 0 || !gap(mention.start() - 1).isBlank())
                && (mention.end() == text.length() || !gap(mention.end()).isBlank());
    }

    /** As Boston is in #BostonStrong. Short words there are too often the names of small places. */
    boolean isPartOfHashtag(Mention mention) {
        return isHashtag(mention) && !words.isUnspaced(startOfWord(mention.start())) && !isWholeHashtag(mention);
    }

    private boolean isWholeHashtag(Mention mention) {
        return words.beginsHashtag(mention.start())
                && endOfWord(mention.end()) == mention.end()
                && !words.isTied(mention.start());
    }

    private boolean isHashtag(Mention mention) {
        return words.isInHashtag(startOfWord(mention.start()));
    }

    private boolean isLowerCase(int at) {
        return Character.isLowerCase(words.writtenAt(at));
    }

    private boolean isShouted(int start) {
        int end = endOfWord(start);
        return end - start > 1 && Character.isUpperCase(words.writtenAt(end - 1)) && is(Role.ORDINARY, start, end);
    }

    /** Where the next word starts if it follows with no punctuation, or else -1. */
    private int nextStart(Mention mention) {
        int end = mention.end();
        return end == text.length()
                ? -1
                : text.charAt(end) != ' ' ? (words.mayBegin(end) ? end : -1) : gap(end).equals(" ") ? end + 1 : -1;
    }

    private int startOfWordBefore(int end, int earliest) {
        return Math.max(earliest, startOfWord(end - 1));
    }

    private int startOfWord(int at) {
        moveToWord(at);
        return wordStart;
    }

    private int endOfWord(int at) {
        moveToWord(at);
        return wordEnd;
    }

    private void moveToWord(int at) {
        if (at < wordStart || at > wordEnd) {
            wordStart = text.lastIndexOf(' ', at - 1) + 1;
            wordEnd = words.endOfWord(at);
        }
    }

    private int boundaryBefore(int at) {
        int start = at - 1;
        while (start > 0 && (text.charAt(start) == ' ' || !words.mayBegin(start))) {
            start--;
        }
        return start;
    }

    private boolean isOnlySpaceAt(int space) {
        return AFTER_CUE.matcher(gap(space)).matches();
    }

    /** What the author wrote where the folded text has a space. */
    private String gap(int space) {
        return text.charAt(space) == ' ' ? words.spelling(space, space + 1) : "";
    }

    private boolean is(Role role, int start, int end) {
        for (Meaning meaning : context.meaningsOf(text, start, end)) {
            if (meaning.role() == role && meaning.need(column) != Need.NEVER) {
                return true;
            }
        }
        return false;
    }
}
