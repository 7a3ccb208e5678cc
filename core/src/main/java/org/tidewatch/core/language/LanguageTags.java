package org.tidewatch.core.language;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the language that a post declares, however its source spells it. */
public final class LanguageTags {
    /** Stands for a language that is not known. */
    public static final String UNDETERMINED = "und";

    // X gives the q and z codes to posts of only links, mentions or hashtags; `na` and `nan` are empty cells.
    private static final Set<String> UNDECLARED =
            Set.of("", UNDETERMINED, "zxx", "qam", "qct", "qht", "qme", "qst", "na", "nan", "null", "none", "unknown");

    private static final Pattern LETTERS = Pattern.compile("\\p{L}{2,20}");

    private LanguageTags() {}

    /** The lower-case primary subtag, or null if it names no language. */
    public static @Nullable String primary(@Nullable String tag) {
        if (tag == null) {
            return null;
        }
        // Also takes the first of a list, as in ['en', 'de'].
        Matcher letters = LETTERS.matcher(tag);
        String primary = letters.find() ? letters.group().toLowerCase(Locale.ROOT) : "";
        if (UNDECLARED.contains(primary)) {
            return null;
        }
        return primary.length() == 2 ? primary : Names.CODES.getOrDefault(primary, primary);
    }

    /** Whether posts can have this tag: two letters, or three for a language that has no shorter code. */
    public static boolean isPrimary(String tag) {
        return tag.length() == 2 ? Names.CODES.containsValue(tag) : tag.matches("[a-z]{3}") && tag.equals(primary(tag));
    }

    public static String orUndetermined(@Nullable String language) {
        return Objects.requireNonNullElse(language, UNDETERMINED);
    }

    /** The language's name in English, or else its code. */
    public static String nameOf(String language) {
        String name = Locale.forLanguageTag(language).getDisplayLanguage(Locale.ENGLISH);
        return name.isEmpty() ? language : name;
    }

    /** Loaded only when a file spells its languages out. */
    private static final class Names {
        static final Map<String, String> CODES = new HashMap<>();

        static {
            for (String code : Locale.getISOLanguages()) {
                Locale locale = Locale.forLanguageTag(code);
                CODES.put(locale.getISO3Language(), code);
                CODES.put(locale.getDisplayLanguage(Locale.ENGLISH).toLowerCase(Locale.ROOT), code);
            }
        }
    }
}
