package org.tidewatch.core.post;

import static org.tidewatch.core.post.ScriptPatterns.LATIN;
import static org.tidewatch.core.post.ScriptPatterns.SPACED;
import static org.tidewatch.core.post.ScriptPatterns.UNSPACED;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the links in a word, and where the sentence goes on after each. */
final class LinkFinder {
    private static final String BARE_HOST = "(?:[-" + SPACED + "]{1,63}+\\.){1,5}(?:[a-z]{2,12}|рф)/";
    private static final Pattern START = Pattern.compile("(?i:https?://)|pic\\.twitter\\.com/|(?<![a-zA-Z])at://"
            + "|(?<![\\w.@-])(?:(?i:www)\\.|(?<!" + SPACED + ")(?![\\w.-]{0,80}pic\\.twitter)" + BARE_HOST + ")");

    /** The letters of another script belong to the link only where they begin a part of it. */
    private static final Pattern LETTERS = Pattern.compile(LATIN + "++|(?<![a-zA-Z0-9])" + SPACED + "++");

    /** Unspaced letters are the sentence's, unless they are a host, a value or a named page, or the address goes on. */
    private static final Pattern UNSPACED_PART =
            Pattern.compile("(?<=://|[=@]|/(?:wiki|item|n|u|users?|tags?|hashtag)/)" + UNSPACED + "++"
                    + "|(?<=[/._-])" + UNSPACED + "{1,63}+(?=/|\\.[a-z]{2}|\\?\\w{1,30}=)"
                    + "|(?<=" + UNSPACED + "\\.)" + HandleFinder.UNSPACED_DOMAINS);

    private static final String PUNCTUATION = "-._~:/?#@!$&'*+,;=%|\\^";
    private static final String NEVER_LAST = ".,;:!?'*|";

    private LinkFinder() {}

    static List<Found> in(String word) {
        // Every start has one of these, and the pattern is slow.
        if (word.indexOf('/') < 0 && !word.toLowerCase(Locale.ROOT).contains("www.")) {
            return List.of();
        }
        var links = new ArrayList<Found>();
        Matcher start = START.matcher(word);
        for (int from = 0; from < word.length() && start.find(from); ) {
            from = endOf(word, start.end());
            if (from > start.end() || (from < word.length() && start.group().matches("[^:]+/"))) {
                links.add(new Found(start.start(), from));
            }
        }
        return links;
    }

    private static int endOf(String word, int from) {
        Matcher letters = LETTERS.matcher(word).useTransparentBounds(true);
        Matcher unspaced = UNSPACED_PART.matcher(word).useTransparentBounds(true);
        int end = from;
        int open = 0;
        for (int at = from; at < word.length(); ) {
            char c = word.charAt(at);
            if (c == '(' || c == '[') {
                open++;
                at++;
            } else if ((c == ')' || c == ']') && open > 0) {
                open--;
                end = ++at;
            } else if (PUNCTUATION.indexOf(c) >= 0) {
                at++;
                end = NEVER_LAST.indexOf(c) < 0 ? at : end;
            } else if (letters.region(at, word.length()).lookingAt()) {
                at = letters.end();
                end = at;
            } else if (unspaced.region(at, word.length()).lookingAt()) {
                at = unspaced.end();
                end = at;
            } else {
                break;
            }
        }
        return end;
    }
}
