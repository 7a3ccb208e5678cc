package org.tidewatch.core.post;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Hides what points at a person in a post's text. A change to the result needs new {@code WordRules}. */
public final class Masks {
    public static final String MENTION = "@user";
    public static final String LINK = "https://link";

    private static final Pattern HANDLE_PREFIX = Pattern.compile("^(?:@|/?u/)");

    /** Release 0.1.0 masked an address from its last ASCII letters on, and left a beginning such as "josé.garcí". */
    private static final Pattern HALF_MASKED = Pattern.compile("(?<![.+-]|" + ScriptPatterns.LATIN + ")[.+"
            + ScriptPatterns.LATIN + "-]{1,64}+(?<![\\x00-\\x7F])" + MENTION);

    private Masks() {}

    /**
     * Replaces links, e-mail addresses, decentralized identifiers, and mentions in the styles of X, Bluesky, Mastodon,
     * Reddit and Weibo, in any script. Any part of a link can hold a handle, the host included, so none of it is kept.
     */
    public static String apply(String text) {
        var masked = new StringBuilder();
        int[] copied = {0};
        find(text, (found, mask) -> {
            masked.append(text, copied[0], found.start()).append(mask);
            copied[0] = found.end();
        });
        return copied[0] == 0
                ? text
                : masked.append(text, copied[0], text.length()).toString();
    }

    /** For a text from the store, where an earlier release may have left more than is masked now. */
    public static String renew(String stored) {
        String masked = apply(stored);
        for (int at = masked.indexOf(MENTION, 1); at > 0; at = masked.indexOf(MENTION, at + 1)) {
            if (masked.charAt(at - 1) >= 0x80) {
                return HALF_MASKED.matcher(masked).replaceAll(MENTION);
            }
        }
        return masked;
    }

    /** Where the parts stand that {@link #apply} would replace, in order. */
    public static List<Found> placesIn(String text) {
        var places = new ArrayList<Found>();
        find(text, (found, mask) -> places.add(found));
        return places;
    }

    /** The links that {@link #apply} would replace. */
    public static List<String> linksIn(String text) {
        return replacedBy(LINK, text);
    }

    /** The accounts that {@link #apply} would hide, without their {@code @} or {@code u/}. E-mail addresses are none. */
    public static List<String> handlesIn(String text) {
        return replacedBy(MENTION, text).stream()
                .filter(handle -> HANDLE_PREFIX.matcher(handle).find() && !handle.equalsIgnoreCase(MENTION))
                .map(handle -> HANDLE_PREFIX.matcher(handle).replaceFirst(""))
                .toList();
    }

    private static List<String> replacedBy(String wanted, String text) {
        var replaced = new ArrayList<String>();
        find(text, (found, mask) -> {
            if (mask.equals(wanted)) {
                replaced.add(ScriptPatterns.narrowed(text.substring(found.start(), found.end())));
            }
        });
        return replaced;
    }

    /** The patterns are tried only on words with a telling character inside them, which few words have. */
    private static void find(String text, BiConsumer<Found, String> masks) {
        for (int at = 0; at < text.length() - 1; at++) {
            if (isTelling(text.charAt(at)) && text.charAt(at + 1) != ' ') {
                int start = text.lastIndexOf(' ', at) + 1;
                int space = text.indexOf(' ', at);
                at = space < 0 ? text.length() : space;
                String word = text.substring(start, at);
                String bare = StringUtils.stripEnd(word, ".,:;!?");
                if (isPlain(bare, "https://", "./")) {
                    masks.accept(new Found(start, start + bare.length()), LINK);
                } else if (isPlain(bare, "@", "_")) {
                    masks.accept(new Found(start, start + bare.length()), MENTION);
                } else {
                    // A space after the word tells where a name ends.
                    findIn(ScriptPatterns.narrowed(space < 0 ? word : word + " "), start, masks);
                }
            }
        }
    }

    private static void findIn(String word, int offset, BiConsumer<Found, String> masks) {
        int from = 0;
        for (Found link : LinkFinder.in(word)) {
            findHandlesIn(word.substring(from, link.start()), offset + from, masks);
            masks.accept(new Found(offset + link.start(), offset + link.end()), LINK);
            from = link.end();
        }
        findHandlesIn(word.substring(from), offset + from, masks);
    }

    private static void findHandlesIn(String part, int offset, BiConsumer<Found, String> masks) {
        HandleFinder.in(part)
                .forEach(found -> masks.accept(new Found(offset + found.start(), offset + found.end()), MENTION));
    }

    private static boolean isTelling(char c) {
        return switch (c) {
            case '.', '/', '@', ':', '．', '／', '＠', '：', '﹫' -> true;
            default -> false;
        };
    }

    /** Most links and mentions are a prefix and then ASCII letters and digits, with a few signs between them. */
    private static boolean isPlain(String word, String prefix, String signs) {
        if (!word.startsWith(prefix) || word.length() == prefix.length()) {
            return false;
        }
        for (int at = prefix.length(); at < word.length(); at++) {
            char c = word.charAt(at);
            if (!(c < 0x80 && Character.isLetterOrDigit(c)) && (signs.indexOf(c) < 0 || at == word.length() - 1)) {
                return false;
            }
        }
        return true;
    }
}
