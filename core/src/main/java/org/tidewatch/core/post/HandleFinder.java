package org.tidewatch.core.post;

import static org.tidewatch.core.post.ScriptPatterns.LATIN;
import static org.tidewatch.core.post.ScriptPatterns.SPACED;
import static org.tidewatch.core.post.ScriptPatterns.UNSPACED;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds what names an account in a word: a mention, an e-mail address, a Reddit user or a decentralized identifier. */
final class HandleFinder {
    static final String UNSPACED_DOMAINS = "(?:中[国國]|日本|台[湾灣]|香港|公司|网络|みんな|コム|한국|ไทย)";

    private static final String INVISIBLE = "\\p{Cf}{0,4}+";
    private static final String LABEL = "[-" + SPACED + "]{1,63}+";
    private static final String DOMAIN = "(?:" + LABEL + "|" + UNSPACED + "{1,30}+)" + "(?:\\.(?:(?=\\p{L})" + LABEL
            + "|" + UNSPACED_DOMAINS + "|\\w{1,63}+(?=\\.\\p{Alpha}))){1,8}+";

    /** Where a sentence has no spaces, only a short run before the sign is taken for a name. 回复 means "reply to". */
    private static final String MAILBOX = "(?:(?<![.+%'-]|" + SPACED + ")[.+%'-]{0,3}+(?<mailbox>" + SPACED + "[.+%'"
            + SPACED + "-]{0,63}+)" + "|(?<![" + UNSPACED + "&&[^\\p{IsHiragana}]])(?!回[复覆])[" + UNSPACED
            + "&&[^\\p{IsHiragana}]]{1,4}+)";

    private static final Pattern START = Pattern.compile(MAILBOX + "@(?![\\w-]{1,63}+\\.bsky\\.)" + DOMAIN
            + "|(?<![\\w/])/?u/[\\w-]{3,}+"
            + "|(?<![a-zA-Z])(?i:did:(?:plc|web|key)):[\\w.:%-]*\\w"
            + "|(?<![\\w.-])[\\w-]{1,63}+\\.bsky\\.social(?!\\w)"
            + "|nostr:n(?:pub|profile)1\\w++"
            + "|(?<sign>@)" + INVISIBLE);

    /** A sign inside a Latin word, as in amig@s, mentions nobody. */
    private static final Pattern INSIDE_WORD =
            Pattern.compile("(?<=\\w)(?<!\\bRT)@(?![\\w-]{1,63}+\\.bsky\\.)|(?<=\\p{IsLatin})@s\\b");

    /** A Latin handle ends where another script begins, unless an underscore ties the two. */
    private static final Pattern SPACED_NAME = Pattern.compile(
            "(?:(?=[\\d_]{0,30}+[a-zA-Z\\p{IsLatin}])" + LATIN + "++(?:(?<=_)" + SPACED + "++)?+|" + SPACED + "++)"
                    + "(?:[\\u00AD\\u200B-\\u200D\\u2060]" + SPACED + "++){0,8}+"
                    + "(?:(?:-" + SPACED + "++){0,8}+(?:\\.[\\p{Ll}][-\\p{Ll}\\p{M}\\d]++){1,8}+)?+");

    /** Weibo ends the name in a reply or a chain of reposts with a colon, so it may mix scripts. */
    private static final Pattern QUOTED_NAME = Pattern.compile("(?<=//@|回[复覆]@)[-\\p{L}\\p{M}\\p{N}_·]{1,30}+(?=[:：])");

    private static final Pattern SERVER = Pattern.compile("@" + DOMAIN);

    private final String word;

    private HandleFinder(String word) {
        this.word = word;
    }

    static List<Found> in(String word) {
        // Every start has one of these, and the pattern is slow.
        boolean possible = word.indexOf('@') >= 0
                || word.contains("u/")
                || word.contains(".bsky.")
                || word.contains("nostr:")
                || (word.indexOf(':') >= 0 && word.toLowerCase(Locale.ROOT).contains("did:"));
        return possible ? new HandleFinder(word).all() : List.of();
    }

    private List<Found> all() {
        var found = new ArrayList<Found>();
        Matcher start = START.matcher(word);
        int lastEnd = -1;
        for (int from = 0; from < word.length() && start.find(from); ) {
            from = start.end();
            if (start.group("sign") == null) {
                found.add(new Found(Math.max(start.start(), start.start("mailbox")), from));
                lastEnd = from;
            } else if (start.start() == lastEnd || endOf(INSIDE_WORD, start.start()) == start.start()) {
                int name = endOfName(from);
                if (name > from) {
                    from = endOf(SERVER, name);
                    found.add(new Found(start.start(), from));
                    lastEnd = from;
                }
            }
        }
        return found;
    }

    private int endOfName(int from) {
        int quoted = endOf(QUOTED_NAME, from);
        if (quoted > from) {
            return quoted;
        }
        int spaced = endOf(SPACED_NAME, from);
        return spaced > from ? spaced : UnspacedNames.endOf(word, from);
    }

    /** The same position where the pattern does not match there. */
    private int endOf(Pattern pattern, int from) {
        Matcher matcher = pattern.matcher(word).useTransparentBounds(true).region(from, word.length());
        return matcher.lookingAt() ? matcher.end() : from;
    }
}
