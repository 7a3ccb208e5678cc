package org.tidewatch.core.post;

import java.util.regex.Pattern;

/** The masks of release 0.1.0, which knew only Latin names. Its manifests need them to give their results. */
final class FirstMasks {
    private static final Pattern LINKS =
            Pattern.compile("(?:(?i:https?://)|pic\\.twitter\\.com/|(?<![\\w.@-])(?:(?i:www)\\."
                    + "|(?![\\w.-]{0,80}pic\\.twitter)(?:[a-zA-Z0-9-]{1,63}+\\.){1,5}[a-z]{2,12}/))[^\\s\\p{Z}]++");
    private static final Pattern HANDLES =
            Pattern.compile("(?<![\\w.+-])\\w[\\w.+-]{0,63}+@[\\w-]++(?:\\.[a-zA-Z][\\w-]*+){1,8}+"
                    + "|(?:(?<!\\w)|(?<=\\bRT))[@＠][\\w\\p{IsLatin}]++"
                    + "(?:(?:-\\w++){0,8}+(?:\\.[a-z][a-z0-9-]++){1,8}+)?+(?:@[\\w.-]*\\w)?"
                    + "|(?<![\\w/])/?u/[\\w-]{3,}+");

    private FirstMasks() {}

    static String apply(String text) {
        return HANDLES.matcher(LINKS.matcher(text).replaceAll(Masks.LINK)).replaceAll(Masks.MENTION);
    }
}
