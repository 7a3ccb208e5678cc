package org.tidewatch.core.post;

import static org.tidewatch.core.post.ScriptPatterns.UNSPACED;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.util.ULocale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Judges where a mention ends in a script with no spaces, in which the sentence may follow the name directly. */
final class UnspacedNames {
    private static final Pattern RUN = Pattern.compile(UNSPACED + "[-\\w·・" + UNSPACED + "]{0,39}");
    private static final Pattern LATIN_REST = Pattern.compile("\\w++");
    private static final Pattern DELIMITER = Pattern.compile("[\\s\\p{Z}:：@]");
    private static final Pattern HONORIFIC = Pattern.compile("さん|さま|くん|ちゃん|様|先生|님|씨");

    /** After a Japanese name, hiragana are grammar, unless a few that are no particle end the run, as a given name does. */
    private static final Pattern GRAMMAR =
            Pattern.compile("(?<!\\p{IsHiragana})(?![^はがのをにともへで]\\p{IsHiragana}{1,2}$)\\p{IsHiragana}");

    /** Weibo's limit. It asks for a space or a colon after a name. */
    private static final int LONGEST_DELIMITED = 15;

    private static final int LONGEST_WITH_HIRAGANA = 8;
    private static final int LONGEST_UNDELIMITED = 6;
    private static final int SHORTEST_FULL_NAME = 3;

    private UnspacedNames() {}

    /** Returns {@code from} if no such name begins there. */
    static int endOf(String word, int from) {
        Matcher found = RUN.matcher(word).region(from, word.length());
        if (!found.lookingAt()) {
            return from;
        }
        String run = found.group();
        boolean delimited =
                DELIMITER.matcher(word).region(found.end(), word.length()).lookingAt();
        Matcher honorific = HONORIFIC.matcher(run).region(1, run.length());
        Matcher grammar = GRAMMAR.matcher(run).useTransparentBounds(true).region(1, run.length());
        int length = run.length();
        if (honorific.find() && honorific.start() <= LONGEST_WITH_HIRAGANA) {
            length = honorific.start();
        } else if (!(delimited && length <= LONGEST_WITH_HIRAGANA) && grammar.find()) {
            length = grammar.start();
        }
        boolean ended = delimited || length < run.length();
        return from + (length <= (ended ? LONGEST_DELIMITED : LONGEST_UNDELIMITED) ? length : fullNameIn(run));
    }

    /** The first words by ICU's dictionaries, and any Latin letters that follow them. */
    private static int fullNameIn(String run) {
        BreakIterator words = BreakIterator.getWordInstance(ULocale.ROOT);
        words.setText(run);
        int end = words.following(SHORTEST_FULL_NAME - 1);
        Matcher latin = LATIN_REST.matcher(run).region(end, run.length());
        return latin.lookingAt() ? latin.end() : end;
    }
}
