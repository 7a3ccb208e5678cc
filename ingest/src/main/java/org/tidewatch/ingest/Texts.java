package org.tidewatch.ingest;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.post.Masks;
import org.tidewatch.core.signal.Passage;

/** The one way in which a raw text becomes what is matched and scored. */
public final class Texts {
    /** Keeps any post within one Kafka record. */
    public static final int MAX_LENGTH = 100_000;

    private static final Set<String> PLACEHOLDERS =
            Set.of("[deleted]", "[removed]", "[ Removed by Reddit ]", "[deleted by user]");
    // X gives the q and z codes to posts of only links, mentions or hashtags; `na` and `nan` are empty cells.
    private static final Set<String> UNDECLARED =
            Set.of("", "und", "zxx", "qam", "qct", "qht", "qme", "qst", "na", "nan", "null", "none", "unknown");

    private static final Pattern LETTERS = Pattern.compile("\\p{L}{2,20}");

    private Texts() {}

    public static Passage passageOf(String text, @Nullable String language) {
        return new Passage(Masks.apply(unescaped(text)).strip(), language == null ? null : primarySubtag(language));
    }

    /** Whether a platform left this in place of something that was removed. */
    public static boolean isPlaceholder(String text) {
        return text.length() < 30 && PLACEHOLDERS.contains(text.strip());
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

    private static @Nullable String primarySubtag(String language) {
        // Also takes the first of a list, as in ['en', 'de'].
        Matcher letters = LETTERS.matcher(language);
        String primary = letters.find() ? letters.group().toLowerCase(Locale.ROOT) : "";
        if (UNDECLARED.contains(primary)) {
            return null;
        }
        return primary.length() == 2 ? primary : Languages.BY_NAME.getOrDefault(primary, primary);
    }

    /** Loaded only when a file spells its languages out. */
    private static final class Languages {
        static final Map<String, String> BY_NAME = new HashMap<>();

        static {
            for (String code : Locale.getISOLanguages()) {
                Locale locale = Locale.forLanguageTag(code);
                BY_NAME.put(locale.getISO3Language(), code);
                BY_NAME.put(locale.getDisplayLanguage(Locale.ENGLISH).toLowerCase(Locale.ROOT), code);
            }
        }
    }
}
