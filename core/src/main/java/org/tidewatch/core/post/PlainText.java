package org.tidewatch.core.post;

import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.tidewatch.core.topic.WordRules;

/** Turns a raw text into what is matched and scored: entities decoded, and mentions and links masked. */
public final class PlainText {
    private PlainText() {}

    public static String of(String raw) {
        return of(raw, WordRules.PRESENT);
    }

    public static String of(String raw, WordRules rules) {
        String text = unescaped(raw);
        return (rules == WordRules.FIRST ? FirstMasks.apply(text) : Masks.apply(text)).strip();
    }

    private static String unescaped(String text) {
        // Nearly every entity is this one, and the general translator is slow for each character.
        if (StringUtils.countMatches(text, "&") == StringUtils.countMatches(text, "&amp;")) {
            return text.replace("&amp;", "&");
        }
        try {
            return StringEscapeUtils.unescapeHtml3(text);
        } catch (IllegalArgumentException e) {
            // A number that is no character, as in &#1114112;
            return text;
        }
    }
}
