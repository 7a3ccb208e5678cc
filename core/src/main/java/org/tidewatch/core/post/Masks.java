package org.tidewatch.core.post;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Hides what points at a person in a post's text. */
public final class Masks {
    public static final String MENTION = "@user";
    public static final String LINK = "https://link";

    private static final String TO_SPACE = "[^\\s\\p{Z}]++";
    /** Latin only: other scripts follow a handle with no space between. */
    private static final String LETTER = "[\\w\\p{IsLatin}]";

    // Any part of a link can hold a handle, the host included, so none of it is kept.
    private static final Pattern LINKS =
            Pattern.compile("(?:(?i:https?://)|pic\\.twitter\\.com/|(?<![\\w.@-])(?:(?i:www)\\."
                    + "|(?![\\w.-]{0,80}pic\\.twitter)(?:[a-zA-Z0-9-]{1,63}+\\.){1,5}[a-z]{2,12}/))" + TO_SPACE);
    private static final Pattern HANDLES =
            Pattern.compile("(?<![\\w.+-])\\w[\\w.+-]{0,63}+@[\\w-]++(?:\\.[a-zA-Z][\\w-]*+){1,8}+"
                    + "|(?:(?<!\\w)|(?<=\\bRT))[@＠]" + LETTER
                    + "++(?:(?:-\\w++){0,8}+(?:\\.[a-z][a-z0-9-]++){1,8}+)?+(?:@[\\w.-]*\\w)?"
                    + "|(?<![\\w/])/?u/[\\w-]{3,}+");
    private static final Pattern HANDLE_PREFIX = Pattern.compile("[@＠]|/?u/");

    private Masks() {}

    /** Replaces links, and mentions in the styles of X, Bluesky, Mastodon, Reddit and e-mail. */
    public static String apply(String text) {
        var masked = new StringBuilder();
        int copied = 0;
        // The patterns are tried only on words with a telling character inside them, which few words have.
        for (int at = 0; at < text.length() - 1; at++) {
            char c = text.charAt(at);
            if ((c == '.' || c == '/' || c == '@' || c == '＠') && text.charAt(at + 1) != ' ') {
                int wordStart = text.lastIndexOf(' ', at) + 1;
                int space = text.indexOf(' ', at);
                int wordEnd = space < 0 ? text.length() : space;
                masked.append(text, copied, wordStart).append(maskWord(text.substring(wordStart, wordEnd)));
                copied = wordEnd;
                at = wordEnd - 1;
            }
        }
        return copied == 0 ? text : masked.append(text, copied, text.length()).toString();
    }

    /** The links that {@link #apply} would replace. */
    public static List<String> linksIn(String text) {
        if (text.indexOf('/') < 0 && !text.contains("www.")) {
            return List.of();
        }
        return LINKS.matcher(text).results().map(MatchResult::group).toList();
    }

    /** The accounts that {@link #apply} would hide, without their {@code @} or {@code u/}. E-mail addresses are none. */
    public static List<String> handlesIn(String text) {
        if (!mayNameAccount(text)) {
            return List.of();
        }
        var handles = new ArrayList<String>();
        for (String word : StringUtils.split(text)) {
            if (mayNameAccount(word)) {
                for (var found = HANDLES.matcher(withoutLinks(word)); found.find(); ) {
                    var prefix = HANDLE_PREFIX.matcher(found.group());
                    if (prefix.lookingAt() && !found.group().equalsIgnoreCase(MENTION)) {
                        handles.add(found.group().substring(prefix.end()));
                    }
                }
            }
        }
        return handles;
    }

    private static boolean mayNameAccount(String text) {
        return text.indexOf('@') >= 0 || text.indexOf('＠') >= 0 || text.contains("u/");
    }

    private static String maskWord(String word) {
        if (word.startsWith("https://") && word.length() > 8 && word.chars().allMatch(c -> c > ' ' && c < 0x7F)) {
            return LINK;
        }
        return HANDLES.matcher(withoutLinks(word)).replaceAll(MENTION);
    }

    private static String withoutLinks(String word) {
        return word.indexOf('/') < 0 && word.indexOf('.') < 0
                ? word
                : LINKS.matcher(word).replaceAll(LINK);
    }
}
